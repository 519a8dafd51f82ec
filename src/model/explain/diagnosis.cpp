#include "model/explain/diagnosis.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"

namespace ophist::detail {
namespace {

std::vector<std::string> allowed_as_text(Attr attr) {
  const ListValue list = attr.allowed_values().list();
  std::vector<std::string> values(list.strings().begin(), list.strings().end());
  for (const DTypeValue dtype : list.types()) values.push_back(dtype.name());
  return values;
}

// Whether some definition of the op could have caused the message.
bool could_cause(History history, const Logged& logged) {
  const auto any_version = [&](const auto& test) {
    return std::any_of(history.begin(), history.end(), test);
  };
  if (logged.attr.empty()) return true;
  if (logged.rule == Rule::kUnknownAttr) {
    return any_version([&](Op op) { return static_cast<bool>(op.attr(logged.attr)); }) &&
           any_version([&](Op op) { return !op.attr(logged.attr); });
  }
  return any_version([&](Op op) {
    const Attr attr = attr_or_type_of_input(op, logged.attr);
    return attr && (!logged.allowed || lists_allowed_values(*logged.allowed, attr));
  });
}

// Unless it is told otherwise, TensorFlow names a node after its op: `layer/MatMul_1`.
bool is_named_after(std::string_view node, std::string_view op) {
  node.remove_prefix(node.rfind('/') + 1);
  const std::size_t underscore = node.rfind('_');
  if (underscore != std::string_view::npos && is_number(node.substr(underscore + 1))) {
    node = node.substr(0, underscore);
  }
  return equal_ignoring_case(node, op);
}

void add_attr_setting(std::vector<AttrSetting>& settings, Attr attr, const std::string& value) {
  switch (attr.element_kind()) {
    case ValueKind::kType:
      if (const auto dtype = parse_dtype(value)) settings.emplace_back(attr.name(), *dtype);
      break;
    case ValueKind::kString:
      settings.emplace_back(attr.name(), std::string_view(value));
      break;
    case ValueKind::kBool:
      settings.emplace_back(attr.name(), value == "true");
      break;
    case ValueKind::kInt:
      if (const auto number = logged_number(value)) settings.emplace_back(attr.name(), *number);
      break;
    default:
      break;
  }
}

// From worst to best, for a node that may go to any of several devices.
int kernel_rank(HasKernel answer) {
  constexpr HasKernel kOrder[] = {HasKernel::kNo, HasKernel::kNotKnown, HasKernel::kOnlyWithOneDnn,
                                  HasKernel::kYes};
  return static_cast<int>(std::find(std::begin(kOrder), std::end(kOrder), answer) - kOrder);
}

}  // namespace

Attr attr_or_type_of_input(Op op, std::string_view name) {
  const Attr attr = op.attr(name);
  return attr ? attr : op.attr(op.input(name).type_attr());
}

bool lists_allowed_values(const LoggedList& logged, Attr attr) {
  const std::vector<std::string> values = allowed_as_text(attr);
  const std::size_t shown = logged.front.size() + logged.back.size();
  if (values.size() < shown ||
      !std::equal(logged.front.begin(), logged.front.end(), values.begin())) {
    return false;
  }
  if (!logged.is_closed) return true;
  if (!logged.is_elided) return values.size() == shown;
  return std::equal(logged.back.rbegin(), logged.back.rend(), values.rbegin());
}

DTypeMask logged_kernel_dtypes(const Logged& logged, std::string_view device,
                               std::string_view attr) {
  DTypeMask dtypes;
  for (const LoggedKernel& kernel : logged.kernels) {
    if (!equal_ignoring_case(kernel.device, device) && kernel.device != "DEFAULT") continue;
    DTypeMask taken = DTypeMask::named();
    for (const LoggedSetting& constraint : kernel.constraints) {
      if (constraint.attr != attr) continue;
      DTypeMask listed;
      for (const std::string& value : constraint.values) {
        listed = listed | DTypeMask{parse_dtype(value).value_or(DType::kInvalid)};
      }
      taken = taken & listed;
    }
    dtypes = dtypes | taken;
  }
  return dtypes;
}

Diagnosis::Diagnosis(Logged logged, const Store& store)
    : logged_(std::move(logged)), store_(&store) {
  identify_op();
  history_ = logged_.is_op_cut ? History() : store.history(logged_.op);
  can_judge_ = history_ && (logged_.rule != Rule::kValue || !logged_.attr.empty());
  if (logged_.rule != Rule::kNoKernel) return;
  can_judge_ = can_judge_ && !devices().empty() && shows_enough_settings();
  blame_dtype();
}

void Diagnosis::identify_op() {
  if (!logged_.op.empty() && !logged_.is_op_cut) return;
  if (logged_.op.empty() && logged_.attr.empty()) return;
  std::vector<std::string_view> fitting;
  for (const History history : store_->histories()) {
    const std::string_view name = history.name();
    const bool is_hidden = history.is_test_op() || (logged_.op.empty() && starts_with(name, "_"));
    if (is_hidden || !starts_with(name, logged_.op) || !could_cause(history, logged_)) continue;
    // A message that ends with a whole name is more likely to have lost only what follows it.
    if (name == logged_.op || is_named_after(logged_.node, name)) {
      fitting = {name};
      break;
    }
    fitting.push_back(name);
  }
  if (fitting.size() != 1) return;
  logged_.op = fitting[0];
  logged_.is_op_cut = false;
}

// Finds the attr whose dtype no kernel takes, by the logged kernels or else by those of the store.
void Diagnosis::blame_dtype() {
  const std::vector<Device> known = devices();
  if (known.empty()) return;
  const auto lacks = [&](const std::string& attr, DType dtype) {
    if (!logged_.kernels.empty()) {
      return !logged_kernel_dtypes(logged_, to_string(known[0]), attr).has(dtype);
    }
    const List<Release> releases = store_->releases();
    return std::any_of(releases.begin(), releases.end(), [&](Release release) {
      const DTypeMask registered = Kernels(history_, release, known[0]).dtypes(attr).registered();
      return !registered.empty() && !registered.has(dtype);
    });
  };
  for (const LoggedSetting& setting : logged_.settings) {
    for (const std::string& value : setting.values) {
      const auto dtype = logged_dtype(value);
      if (!dtype || !lacks(setting.attr, *dtype)) continue;
      logged_.attr = setting.attr;
      logged_.value = value;
      return;
    }
  }
}

// A message that was cut short may have lost the very dtype that has no kernel.
bool Diagnosis::shows_enough_settings() const {
  const auto is_shown = [&](Attr attr) {
    return attr.element_kind() != ValueKind::kType ||
           std::any_of(logged_.settings.begin(), logged_.settings.end(), [&](const auto& setting) {
             return setting.attr == attr.name() && (attr.is_list() || !setting.values.empty());
           });
  };
  const auto is_all_shown = [&](Op op) {
    return std::all_of(op.attrs().begin(), op.attrs().end(), is_shown);
  };
  if (std::any_of(history_.begin(), history_.end(), is_all_shown)) return true;
  const auto explains_failure = [&](Release release) {
    return kernel_in(release) == HasKernel::kNo;
  };
  return std::any_of(store_->releases().begin(), store_->releases().end(), explains_failure);
}

std::vector<Device> Diagnosis::devices() const {
  if (logged_.devices.empty()) return {Device::kCpu};
  std::vector<Device> known;
  for (const Device device : kDevices) {
    const auto is_it = [&](const std::string& name) { return parse_device(name) == device; };
    if (std::any_of(logged_.devices.begin(), logged_.devices.end(), is_it)) known.push_back(device);
  }
  return known;
}

HasKernel Diagnosis::kernel_in(Release release, std::optional<DType> dtype) const {
  const Op op = history_.in(release);
  const Attr refused = attr_or_type_of_input(op, logged_.attr);
  if (!dtype && logged_.rule == Rule::kValue) dtype = this->dtype();
  std::vector<AttrSetting> settings;
  if (dtype) settings.emplace_back(refused.name(), *dtype);
  for (const LoggedSetting& setting : logged_.settings) {
    if (dtype && setting.attr == refused.name()) continue;
    for (const std::string& value : setting.values) {
      add_attr_setting(settings, op.attr(setting.attr), value);
    }
  }
  HasKernel best = HasKernel::kNo;
  for (const Device device : devices()) {
    const HasKernel answer =
        Kernels(history_, release, device).find({}, settings.data(), settings.size());
    if (kernel_rank(answer) > kernel_rank(best)) best = answer;
  }
  return best;
}

bool Diagnosis::lacks_kernel_in(Release release, std::optional<DType> dtype) const {
  const std::vector<Device> known = devices();
  return std::all_of(known.begin(), known.end(),
                     [&](Device device) { return release.knows_kernels(device); }) &&
         kernel_in(release, dtype) != HasKernel::kYes;
}

bool Diagnosis::allows_value(Op op, Release release) const {
  const Attr attr = attr_or_type_of_input(op, logged_.attr);
  if (!attr) return false;
  if (logged_.fault == LoggedFault::kWrongKind) return attr.type() == logged_.value;
  if (logged_.fault != LoggedFault::kNotAllowed) {
    const auto number = logged_number(logged_.value);
    return !attr.has_minimum() || (number && *number >= attr.minimum());
  }
  if (attr.element_kind() == ValueKind::kType) {
    const auto refused = dtype();
    return refused && release.has_dtype(*refused) &&
           attr.allowed_dtypes().allows(*refused) == Answer::kYes;
  }
  const std::vector<std::string> values = allowed_as_text(attr);
  return !attr.allowed_values() || std::count(values.begin(), values.end(), logged_.value) != 0;
}

bool Diagnosis::allows_settings(Op op) const {
  for (const LoggedSetting& setting : logged_.settings) {
    const DTypeSet allowed = op.attr(setting.attr).allowed_dtypes();
    for (const std::string& value : setting.values) {
      const auto dtype = allowed ? parse_dtype(value) : std::nullopt;
      if (dtype && allowed.allows(*dtype) == Answer::kNo) return false;
    }
  }
  return true;
}

bool Diagnosis::accepts(Release release) const {
  const Op op = history_.in(release);
  if (!op || !can_judge_) return false;
  switch (logged_.rule) {
    case Rule::kUnknownAttr:
      return static_cast<bool>(op.attr(logged_.attr));
    case Rule::kMissingAttr:
      return !op.attr(logged_.attr) || op.attr(logged_.attr).default_value();
    case Rule::kValue:
      return allows_value(op, release);
    case Rule::kNoKernel:
      return allows_settings(op) && kernel_in(release) == HasKernel::kYes;
    case Rule::kDeprecated:
      return !op.deprecation() ||
             (logged_.producer && *logged_.producer < op.deprecation().version());
    default:
      return true;
  }
}

}  // namespace ophist::detail
