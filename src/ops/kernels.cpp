// TensorFlow's kernel look-up, over the records of store_schema.hpp.
#include "ophist/kernels.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "ops/access.hpp"
#include "ops/kernel_records.hpp"

namespace ophist {
namespace detail {
namespace {

constexpr std::string_view kKernelLabelAttr = "_kernel";

template <class T>
bool lists_value(List<T> items, T wanted) {
  return std::find(items.begin(), items.end(), wanted) != items.end();
}

template <class T>
bool lists_values(List<T> items, List<T> wanted) {
  return std::all_of(wanted.begin(), wanted.end(), [&](T one) { return lists_value(items, one); });
}

// What a kernel asks of one attr.
class KernelConstraint {
 public:
  explicit KernelConstraint(Blob record) : record_(record) {}

  [[nodiscard]] std::string_view attr() const {
    return record_.child(OPHIST_SLOT(kConstraint, attr)).text();
  }
  [[nodiscard]] DTypeMask dtypes() const {
    return read_mask(record_, OPHIST_SLOT(kConstraint, dtypes_low));
  }

  [[nodiscard]] OPHIST_INLINE bool takes(const AttrSetting& setting) const {
    if (setting.kind == ValueKind::kType) return dtypes().has(static_cast<DType>(setting.number));
    return takes_other(setting);
  }

  [[nodiscard]] bool takes(Value value) const {
    switch (value.kind()) {
      case ValueKind::kType:
        return dtypes().has(value.type().code());
      case ValueKind::kString:
        return lists_value(others().strings(), value.s());
      case ValueKind::kInt:
        return lists_value(others().ints(), value.i());
      case ValueKind::kBool:
        return lists_value(others().bools(), value.b());
      case ValueKind::kList:
        return takes(value.list());
      default:
        return false;
    }
  }

  [[nodiscard]] bool takes_some_value_of(Attr declared) const {
    if (const DTypeSet allowed = declared.allowed_dtypes()) {
      return !(DTypeMask::of(allowed) & dtypes()).empty();
    }
    if (!declared.allowed_values()) return static_cast<bool>(declared);
    const List<std::string_view> allowed = declared.allowed_values().list().strings();
    return std::any_of(allowed.begin(), allowed.end(),
                       [&](std::string_view one) { return lists_value(others().strings(), one); });
  }

 private:
  [[nodiscard]] ListValue others() const {
    return Access::view<ListValue>(record_.child(OPHIST_SLOT(kConstraint, others)));
  }

  [[nodiscard]] OPHIST_COLD bool takes_other(const AttrSetting& setting) const {
    if (setting.kind == ValueKind::kString) return lists_value(others().strings(), setting.text);
    if (setting.kind == ValueKind::kInt) return lists_value(others().ints(), setting.number);
    return lists_value(others().bools(), setting.number != 0);
  }

  [[nodiscard]] bool takes(ListValue list) const {
    const List<DTypeValue> types = list.types();
    return std::all_of(types.begin(), types.end(),
                       [&](DTypeValue dtype) { return dtypes().has(dtype.code()); }) &&
           lists_values(others().strings(), list.strings()) &&
           lists_values(others().ints(), list.ints()) &&
           lists_values(others().bools(), list.bools());
  }

  Blob record_;
};

// A node, as far as it is given.
struct KernelQuery {
  History history;
  Release release;
  List<NamedValue> attrs;
  const AttrSetting* settings;
  std::size_t setting_count;
  bool fills_in_defaults;

  [[nodiscard]] Value given(std::string_view name) const {
    for (const NamedValue attr : attrs) {
      if (attr.name() == name) return attr.value();
    }
    return {};
  }

  [[nodiscard]] OPHIST_INLINE std::string_view label() const {
    for (std::size_t i = 0; i < setting_count; ++i) {
      if (settings[i].name == kKernelLabelAttr) return settings[i].text;
    }
    return attrs.empty() ? std::string_view() : given(kKernelLabelAttr).s();
  }

  [[nodiscard]] OPHIST_INLINE bool meets(KernelConstraint constraint) const {
    const std::string_view name = constraint.attr();
    bool is_set = false;
    for (std::size_t i = 0; i < setting_count; ++i) {
      if (!same_bytes(settings[i].name, name)) continue;
      if (!constraint.takes(settings[i])) return false;
      is_set = true;
    }
    return is_set || meets_without_setting(constraint);
  }

  // A placeholder is filled in by whoever calls the function, so it counts as any allowed value.
  [[nodiscard]] OPHIST_NOINLINE bool meets_without_setting(KernelConstraint constraint) const {
    const Value value = given(constraint.attr());
    if (value && value.kind() != ValueKind::kPlaceholder) return constraint.takes(value);
    const Attr declared = history.in(release).attr(constraint.attr());
    if (!value && fills_in_defaults && declared.default_value()) {
      return constraint.takes(declared.default_value());
    }
    return constraint.takes_some_value_of(declared);
  }

  [[nodiscard]] OPHIST_INLINE bool meets_all(Blob kernel) const {
    const Blob constraints = kernel.child(OPHIST_SLOT(kKernel, constraints));
    for (std::size_t i = 0, size = constraints.size(); i < size; ++i) {
      if (!meets(KernelConstraint(constraints.at(constraints.item(i))))) return false;
    }
    return true;
  }

  [[nodiscard]] OPHIST_INLINE HasKernel answer(Blob set) const {
    if (set.ref == 0) return HasKernel::kNotKnown;
    const std::string_view wanted = label();
    const Blob kernels = set.child(OPHIST_SLOT(kKernelSet, kernels));
    for (std::size_t i = 0, size = kernels.size(); i < size; ++i) {
      const Blob kernel = kernels.at(kernels.item(i));
      if (kernel.child(OPHIST_SLOT(kKernel, label)).text() != wanted || !meets_all(kernel))
        continue;
      return is_placeholder(kernel) ? HasKernel::kOnlyWithOneDnn : HasKernel::kYes;
    }
    const bool tries_xla = Access::blob(release)[OPHIST_SLOT(kRelease, falls_back_to_xla)] != 0;
    return tries_xla ? HasKernel::kNotKnown : HasKernel::kNo;
  }
};

// Those of `allowed` that `kernel` takes for the attr `name`, if the other attrs can suit it.
DTypeMask dtypes_taken(Blob kernel, std::string_view name, DTypeMask allowed, Op op) {
  if (kernel[OPHIST_SLOT(kKernel, label)] != 0) return {};
  const Blob constraints = kernel.child(OPHIST_SLOT(kKernel, constraints));
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    const KernelConstraint constraint(constraints.child(i));
    if (constraint.attr() == name) {
      allowed = allowed & constraint.dtypes();
    } else if (!constraint.takes_some_value_of(op.attr(constraint.attr()))) {
      return {};
    }
  }
  return allowed;
}

// The attr that decides the dtype of the attr, input or output `name`. Empty if that is fixed.
std::string_view deciding_attr(Op op, std::string_view name) {
  if (op.attr(name)) return name;
  const Arg arg = op.input(name) ? op.input(name) : op.output(name);
  if (arg.type() != DType::kInvalid) return {};
  return arg.type_attr().empty() ? arg.type_list_attr() : arg.type_attr();
}

}  // namespace
}  // namespace detail

using detail::Access;

std::string_view to_string(Device device) noexcept {
  return device == Device::kCpu ? "cpu" : "gpu";
}

std::optional<Device> parse_device(std::string_view name) noexcept {
  for (const Device device : kDevices) {
    if (detail::equal_ignoring_case(name, to_string(device))) return device;
  }
  return std::nullopt;
}

Kernels::Kernels(History history, Release release, Device device) noexcept
    : history_(history),
      release_(release),
      set_(detail::kernel_set(history, release, device).ref) {}

HasKernel Kernels::find(List<NamedValue> attrs, const AttrSetting* settings,
                        std::size_t setting_count) const noexcept {
  return detail::KernelQuery{history_, release_, attrs, settings, setting_count, true}.answer(
      Access::blob(history_).at(set_));
}

HasKernel Kernels::any(std::initializer_list<AttrSetting> settings) const noexcept {
  return detail::KernelQuery{history_, release_, {}, settings.begin(), settings.size(), false}
      .answer(Access::blob(history_).at(set_));
}

KernelDTypes Kernels::dtypes(std::string_view name) const noexcept {
  if (!is_known()) return {};
  const Op op = history_.in(release_);
  const DTypeMask allowed = DTypeMask::of(op.allowed_dtypes(name));
  const std::string_view attr = detail::deciding_attr(op, name);
  const detail::Blob kernels =
      Access::blob(history_).at(set_).child(OPHIST_SLOT(kKernelSet, kernels));
  DTypeMask real;
  DTypeMask registered;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    const DTypeMask taken = detail::dtypes_taken(kernels.child(i), attr, allowed, op);
    registered = registered | taken;
    if (!detail::is_placeholder(kernels.child(i))) real = real | taken;
  }
  return {real, registered - real, allowed - registered};
}

bool Kernels::same_as(const Kernels& other) const noexcept {
  if (!is_known() || !other.is_known()) return is_known() == other.is_known();
  const detail::Blob op = Access::blob(history_.in(release_));
  const detail::Blob other_op = Access::blob(other.history_.in(other.release_));
  const ReleaseTraits traits = release_.traits();
  const ReleaseTraits other_traits = other.release_.traits();
  return op.block == other_op.block && op.ref == other_op.ref && set_ == other.set_ &&
         traits.falls_back_to_xla == other_traits.falls_back_to_xla &&
         traits.dtypes == other_traits.dtypes;
}

HasKernel has_kernel(const Store& store, std::string_view op, Release release, Device device,
                     std::initializer_list<AttrSetting> settings) noexcept {
  const History history = store.history(op);
  return detail::KernelQuery{history, release, {}, settings.begin(), settings.size(), true}.answer(
      detail::kernel_set(history, release, device));
}

}  // namespace ophist
