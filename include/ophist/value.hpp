// Views of an AttrValue and the messages inside it. Accessors are named after TensorFlow's fields;
// view.hpp says what an absent one returns.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "ophist/dtype.hpp"
#include "ophist/view.hpp"

namespace ophist {

class Tensor;
class Value;

class Dim : public detail::View {
 public:
  /// -1 where it is unknown.
  [[nodiscard]] std::int64_t size() const noexcept;
  [[nodiscard]] std::string_view name() const noexcept;
};

class Shape : public detail::View {
 public:
  [[nodiscard]] List<Dim> dims() const noexcept;
  [[nodiscard]] bool unknown_rank() const noexcept;
};

class DTypeAndShape : public detail::View {
 public:
  [[nodiscard]] DTypeValue dtype() const noexcept;
  [[nodiscard]] Shape shape() const noexcept;
};

class ResourceHandle : public detail::View {
 public:
  [[nodiscard]] std::string_view device() const noexcept;
  [[nodiscard]] std::string_view container() const noexcept;
  [[nodiscard]] std::string_view name() const noexcept;
  [[nodiscard]] std::uint64_t hash_code() const noexcept;
  [[nodiscard]] std::string_view maybe_type_name() const noexcept;
  [[nodiscard]] List<DTypeAndShape> dtypes_and_shapes() const noexcept;
};

class VariantData : public detail::View {
 public:
  [[nodiscard]] std::string_view type_name() const noexcept;
  [[nodiscard]] std::string_view metadata() const noexcept;
  [[nodiscard]] List<Tensor> tensors() const noexcept;
};

class Tensor : public detail::View {
 public:
  [[nodiscard]] DTypeValue dtype() const noexcept;
  [[nodiscard]] Shape shape() const noexcept;
  [[nodiscard]] std::int32_t version_number() const noexcept;
  [[nodiscard]] std::string_view tensor_content() const noexcept;
  [[nodiscard]] List<float> float_val() const noexcept;
  [[nodiscard]] List<double> double_val() const noexcept;
  [[nodiscard]] List<std::int32_t> int_val() const noexcept;
  [[nodiscard]] List<std::string_view> string_val() const noexcept;
  [[nodiscard]] List<float> scomplex_val() const noexcept;
  [[nodiscard]] List<std::int64_t> int64_val() const noexcept;
  [[nodiscard]] List<bool> bool_val() const noexcept;
  [[nodiscard]] List<double> dcomplex_val() const noexcept;
  [[nodiscard]] List<std::int32_t> half_val() const noexcept;
  [[nodiscard]] List<ResourceHandle> resource_handle_val() const noexcept;
  [[nodiscard]] List<VariantData> variant_val() const noexcept;
  [[nodiscard]] List<std::uint32_t> uint32_val() const noexcept;
  [[nodiscard]] List<std::uint64_t> uint64_val() const noexcept;
  [[nodiscard]] std::string_view float8_val() const noexcept;
  /// It is one of a model's weights, so only its dtype and shape were read.
  [[nodiscard]] bool is_skipped() const noexcept;
};

/// One entry of a map from attr names to values.
class NamedValue : public detail::View {
 public:
  [[nodiscard]] std::string_view name() const noexcept;
  [[nodiscard]] Value value() const noexcept;
};

class Func : public detail::View {
 public:
  [[nodiscard]] std::string_view name() const noexcept;
  /// Sorted by name, each name once.
  [[nodiscard]] List<NamedValue> attrs() const noexcept;
};

class ListValue : public detail::View {
 public:
  [[nodiscard]] List<std::string_view> strings() const noexcept;
  [[nodiscard]] List<std::int64_t> ints() const noexcept;
  [[nodiscard]] List<float> floats() const noexcept;
  [[nodiscard]] List<bool> bools() const noexcept;
  [[nodiscard]] List<DTypeValue> types() const noexcept;
  [[nodiscard]] List<Shape> shapes() const noexcept;
  [[nodiscard]] List<Tensor> tensors() const noexcept;
  [[nodiscard]] List<Func> funcs() const noexcept;
};

/// Numbered as the fields of AttrValue.
enum class ValueKind : std::uint8_t {
  kUnset,
  kList,
  kString,
  kInt,
  kFloat,
  kBool,
  kType,
  kShape,
  kTensor,
  kPlaceholder,
  kFunc,
};

/// An AttrValue. Every accessor but the one for kind() answers as for an absent field.
class Value : public detail::View {
 public:
  [[nodiscard]] ValueKind kind() const noexcept;
  [[nodiscard]] ListValue list() const noexcept;
  [[nodiscard]] std::string_view s() const noexcept;
  [[nodiscard]] std::int64_t i() const noexcept;
  [[nodiscard]] float f() const noexcept;
  [[nodiscard]] bool b() const noexcept;
  [[nodiscard]] DTypeValue type() const noexcept;
  [[nodiscard]] Shape shape() const noexcept;
  [[nodiscard]] Tensor tensor() const noexcept;
  [[nodiscard]] std::string_view placeholder() const noexcept;
  [[nodiscard]] Func func() const noexcept;

  /// Empty for a value of another kind, where the accessors above would give a zero.
  [[nodiscard]] std::optional<std::string_view> as_string() const noexcept {
    return only_if(ValueKind::kString, s());
  }
  [[nodiscard]] std::optional<std::int64_t> as_int() const noexcept {
    return only_if(ValueKind::kInt, i());
  }
  [[nodiscard]] std::optional<float> as_float() const noexcept {
    return only_if(ValueKind::kFloat, f());
  }
  [[nodiscard]] std::optional<bool> as_bool() const noexcept {
    return only_if(ValueKind::kBool, b());
  }
  [[nodiscard]] std::optional<DTypeValue> as_dtype() const noexcept {
    return only_if(ValueKind::kType, type());
  }

 private:
  template <class T>
  [[nodiscard]] std::optional<T> only_if(ValueKind wanted, T value) const noexcept {
    return kind() == wanted ? std::optional<T>(value) : std::nullopt;
  }
};

}  // namespace ophist
