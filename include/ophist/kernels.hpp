// Whether an op can run: a definition may allow a dtype for which a device has no kernel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "ophist/dtype_mask.hpp"
#include "ophist/store.hpp"
#include "ophist/value.hpp"

namespace ophist {

inline constexpr Device kDevices[] = {Device::kCpu, Device::kGpu};

/// "cpu" or "gpu".
[[nodiscard]] std::string_view to_string(Device device) noexcept;
/// Reads `cpu` or `gpu`, in any case.
[[nodiscard]] std::optional<Device> parse_device(std::string_view name) noexcept;

enum class HasKernel {
  kNo,
  kYes,
  kOnlyWithOneDnn,  ///< The node is placed, but runs only where oneDNN is on and suits the CPU.
  kNotKnown,        ///< Kernels::is_known() is false, or the release would try XLA instead.
};

/// The value of one attr of a node: `{"T", DType::kHalf}`, `{"data_format", "NCHW"}`. It refers to
/// the strings that it is given. For a list, give one for each item, all with the same name.
struct AttrSetting {
  AttrSetting(std::string_view attr, DType dtype) noexcept
      : name(attr), kind(ValueKind::kType), number(static_cast<std::int64_t>(dtype)) {}
  AttrSetting(std::string_view attr, std::string_view string) noexcept
      : name(attr), kind(ValueKind::kString), text(string) {}
  AttrSetting(std::string_view attr, const char* string) noexcept
      : AttrSetting(attr, std::string_view(string)) {}
  AttrSetting(std::string_view attr, std::int64_t integer) noexcept
      : name(attr), kind(ValueKind::kInt), number(integer) {}
  AttrSetting(std::string_view attr, int integer) noexcept
      : AttrSetting(attr, std::int64_t{integer}) {}
  AttrSetting(std::string_view attr, bool flag) noexcept
      : name(attr), kind(ValueKind::kBool), number(flag ? 1 : 0) {}

  std::string_view name;
  ValueKind kind;
  std::int64_t number = 0;  ///< A dtype, an int or a bool.
  std::string_view text;
};

/// The allowed dtypes of one attr, input or output, split by whether they have a kernel.
struct KernelDTypes {
  DTypeMask with_kernel;
  DTypeMask only_with_onednn;
  DTypeMask without_kernel;

  /// Those with which a node is placed on the device.
  [[nodiscard]] DTypeMask registered() const noexcept { return with_kernel | only_with_onednn; }
};

/// The kernels of one op on one device in one release, with those registered for every device.
/// No call allocates. It is a view, valid while its store lives.
class Kernels {
 public:
  Kernels() = default;
  Kernels(History history, Release release, Device device) noexcept;

  /// False if the release lacks the op, or its kernels for the device are not in the store.
  [[nodiscard]] bool is_known() const noexcept { return set_ != 0; }

  /// Whether a kernel takes a node with these attrs, and has the label in its `_kernel` attr.
  /// An attr that is left out has its default. One with no default may have any allowed value.
  /// Whether the op's definition allows the values that are given is not asked here.
  [[nodiscard]] HasKernel find(std::initializer_list<AttrSetting> settings) const noexcept {
    return find({}, settings.begin(), settings.size());
  }
  /// The same for the attrs of a model's node, of which `settings` replace or add some.
  [[nodiscard]] HasKernel find(List<NamedValue> attrs, const AttrSetting* settings = nullptr,
                               std::size_t setting_count = 0) const noexcept;

  /// As find(), but every attr that is left out may have any allowed value.
  [[nodiscard]] HasKernel any(std::initializer_list<AttrSetting> settings = {}) const noexcept;

  /// For the type attr, input or output `name`: which of its allowed dtypes have a kernel for some
  /// allowed choice of the op's other attrs. All empty unless is_known() and `name` has dtypes.
  [[nodiscard]] KernelDTypes dtypes(std::string_view name) const noexcept;

  /// Whether both give the same answers, because they have one definition and one set of kernels.
  /// That lets a caller judge a node once for a run of releases.
  [[nodiscard]] bool same_as(const Kernels& other) const noexcept;

 private:
  History history_;
  Release release_;
  std::uint32_t set_ = 0;
};

/// The same as `Kernels(store.history(op), release, device).find(settings)`.
[[nodiscard]] HasKernel has_kernel(const Store& store, std::string_view op, Release release,
                                   Device device,
                                   std::initializer_list<AttrSetting> settings) noexcept;

/// `release` if its kernels for `device` are known. Otherwise the nearest of `releases` whose
/// kernels are, the older of two that are as near; or an absent one.
[[nodiscard]] Release nearest_with_kernels(List<Release> releases, Release release,
                                           Device device) noexcept;

}  // namespace ophist
