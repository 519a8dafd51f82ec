// Views of one op definition. Accessors are named after TensorFlow's fields; view.hpp says what an
// absent one returns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "ophist/dtype.hpp"
#include "ophist/value.hpp"
#include "ophist/view.hpp"

namespace ophist {

class FullType : public detail::View {
 public:
  /// The enum name, such as "TFT_TENSOR", known or not. Empty for a number that has no name.
  [[nodiscard]] std::string_view type_name() const noexcept;
  /// -1 for a name that this build does not know.
  [[nodiscard]] std::int32_t type_id() const noexcept;
  [[nodiscard]] List<FullType> args() const noexcept;
  [[nodiscard]] std::string_view s() const noexcept;
  [[nodiscard]] std::int64_t i() const noexcept;
};

/// An input or an output.
class Arg : public detail::View {
 public:
  [[nodiscard]] std::string_view name() const noexcept;
  [[nodiscard]] std::string_view description() const noexcept;
  /// DType::kInvalid unless the dtype is fixed.
  [[nodiscard]] DTypeValue type() const noexcept;
  [[nodiscard]] std::string_view type_attr() const noexcept;
  [[nodiscard]] std::string_view number_attr() const noexcept;
  [[nodiscard]] std::string_view type_list_attr() const noexcept;
  [[nodiscard]] List<DTypeAndShape> handle_data() const noexcept;
  [[nodiscard]] bool is_ref() const noexcept;
  [[nodiscard]] FullType full_type() const noexcept;
};

class Attr : public detail::View {
 public:
  [[nodiscard]] std::string_view name() const noexcept;
  /// As written, such as "list(int)".
  [[nodiscard]] std::string_view type() const noexcept;
  /// kInt for both "int" and "list(int)", and so on. kUnset if type() is not a valid attr type.
  [[nodiscard]] ValueKind element_kind() const noexcept;
  [[nodiscard]] bool is_list() const noexcept;
  /// Absent if the attr is required.
  [[nodiscard]] Value default_value() const noexcept;
  [[nodiscard]] std::string_view description() const noexcept;
  [[nodiscard]] bool has_minimum() const noexcept;
  [[nodiscard]] std::int64_t minimum() const noexcept;
  /// Absent if every value is allowed. It is as written, whatever dtypes its release has.
  [[nodiscard]] Value allowed_values() const noexcept;
  /// kNotDType unless the attr is a `type` or a `list(type)`.
  [[nodiscard]] DTypeSet allowed_dtypes() const noexcept;

 private:
  friend detail::Access;
  std::uint32_t release_ = 0;  // As in its Op.
};

class Deprecation : public detail::View {
 public:
  /// The first GraphDef producer version that may not use the op.
  [[nodiscard]] std::int32_t version() const noexcept;
  [[nodiscard]] std::string_view explanation() const noexcept;
};

/// One definition of an op.
class Op : public detail::View {
 public:
  /// Its place in its History, from 1. 0 if it came from an OpList.
  [[nodiscard]] std::size_t version() const noexcept { return *this ? version_ : 0; }

  [[nodiscard]] std::string_view name() const noexcept;
  [[nodiscard]] List<Arg> inputs() const noexcept;
  [[nodiscard]] List<Arg> outputs() const noexcept;
  [[nodiscard]] List<Attr> attrs() const noexcept;
  [[nodiscard]] List<std::string_view> control_outputs() const noexcept;
  [[nodiscard]] std::string_view summary() const noexcept;
  [[nodiscard]] std::string_view description() const noexcept;
  [[nodiscard]] Deprecation deprecation() const noexcept;
  [[nodiscard]] bool is_aggregate() const noexcept;
  [[nodiscard]] bool is_stateful() const noexcept;
  [[nodiscard]] bool is_commutative() const noexcept;
  [[nodiscard]] bool allows_uninitialized_input() const noexcept;
  [[nodiscard]] bool is_distributed_communication() const noexcept;

  /// The first with that name, or an absent view. Each is a linear search.
  [[nodiscard]] Arg input(std::string_view name) const noexcept;
  [[nodiscard]] Arg output(std::string_view name) const noexcept;
  [[nodiscard]] Attr attr(std::string_view name) const noexcept;

  /// The dtypes allowed for the `type` or `list(type)` attr, the input or the output called `name`.
  [[nodiscard]] DTypeSet allowed_dtypes(std::string_view name) const noexcept;

 private:
  friend detail::Access;
  // In an absent Op: 1 if the op exists and only this version of it does not.
  std::uint32_t version_ = 0;
  std::uint32_t release_ = 0;  // The record of the release in which it was looked up, if any.
};

/// Which documentation counts, when printing or comparing.
enum class Docs {
  kAll,
  kDeprecationOnly,  ///< No summaries or descriptions, but the explanation of a deprecation.
  kNone,             ///< As in a history file.
};

/// Whether both print the same, field for field. They may come from different stores.
[[nodiscard]] bool identical(Op a, Op b, Docs docs = Docs::kAll) noexcept;
[[nodiscard]] bool identical(Arg a, Arg b, Docs docs = Docs::kAll) noexcept;
[[nodiscard]] bool identical(Attr a, Attr b, Docs docs = Docs::kAll) noexcept;
[[nodiscard]] bool identical(FullType a, FullType b) noexcept;
[[nodiscard]] bool identical(Value a, Value b) noexcept;

}  // namespace ophist
