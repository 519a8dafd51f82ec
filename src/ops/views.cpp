// The accessors that are just a field. Look-ups by name and dtype sets are in lookup.cpp.
#include "ophist/op.hpp"
#include "ophist/store.hpp"
#include "ophist/value.hpp"
#include "ops/access.hpp"
#include "ops/attr_kind.hpp"

#define OPHIST_READ(type, field) detail::read_slot(*this, OPHIST_SLOT(type, field))

namespace ophist {
namespace {

detail::SlotValue member(const Value& value, ValueKind kind) {
  return detail::read_oneof(value, static_cast<detail::Cell>(kind));
}

}  // namespace

template class List<bool>;
template class List<float>;
template class List<double>;
template class List<std::int32_t>;
template class List<std::int64_t>;
template class List<std::uint32_t>;
template class List<std::uint64_t>;
template class List<std::string_view>;
template class List<Arg>;
template class List<Attr>;
template class List<Dim>;
template class List<DTypeAndShape>;
template class List<DTypeValue>;
template class List<FullType>;
template class List<Func>;
template class List<History>;
template class List<NamedValue>;
template class List<Release>;
template class List<ResourceHandle>;
template class List<Shape>;
template class List<Tensor>;
template class List<VariantData>;

std::string_view Op::name() const noexcept { return OPHIST_READ(kOp, name); }
List<Arg> Op::inputs() const noexcept { return OPHIST_READ(kOp, input_arg); }
List<Arg> Op::outputs() const noexcept { return OPHIST_READ(kOp, output_arg); }
List<Attr> Op::attrs() const noexcept {
  const List<Attr> attrs = OPHIST_READ(kOp, attr);
  return detail::Access::in_release(attrs, detail::Access::release(*this));
}
List<std::string_view> Op::control_outputs() const noexcept {
  return OPHIST_READ(kOp, control_output);
}
std::string_view Op::summary() const noexcept { return OPHIST_READ(kOp, summary); }
std::string_view Op::description() const noexcept { return OPHIST_READ(kOp, description); }
Deprecation Op::deprecation() const noexcept { return OPHIST_READ(kOp, deprecation); }
bool Op::is_aggregate() const noexcept { return OPHIST_READ(kOp, is_aggregate); }
bool Op::is_stateful() const noexcept { return OPHIST_READ(kOp, is_stateful); }
bool Op::is_commutative() const noexcept { return OPHIST_READ(kOp, is_commutative); }
bool Op::allows_uninitialized_input() const noexcept {
  return OPHIST_READ(kOp, allows_uninitialized_input);
}
bool Op::is_distributed_communication() const noexcept {
  return OPHIST_READ(kOp, is_distributed_communication);
}

std::string_view Arg::name() const noexcept { return OPHIST_READ(kArg, name); }
std::string_view Arg::description() const noexcept { return OPHIST_READ(kArg, description); }
DTypeValue Arg::type() const noexcept { return OPHIST_READ(kArg, type); }
std::string_view Arg::type_attr() const noexcept { return OPHIST_READ(kArg, type_attr); }
std::string_view Arg::number_attr() const noexcept { return OPHIST_READ(kArg, number_attr); }
std::string_view Arg::type_list_attr() const noexcept { return OPHIST_READ(kArg, type_list_attr); }
List<DTypeAndShape> Arg::handle_data() const noexcept { return OPHIST_READ(kArg, handle_data); }
bool Arg::is_ref() const noexcept { return OPHIST_READ(kArg, is_ref); }
FullType Arg::full_type() const noexcept { return OPHIST_READ(kArg, experimental_full_type); }

std::string_view Attr::name() const noexcept { return OPHIST_READ(kAttr, name); }
std::string_view Attr::type() const noexcept { return OPHIST_READ(kAttr, type); }
Value Attr::default_value() const noexcept { return OPHIST_READ(kAttr, default_value); }
std::string_view Attr::description() const noexcept { return OPHIST_READ(kAttr, description); }
bool Attr::has_minimum() const noexcept { return OPHIST_READ(kAttr, has_minimum); }
std::int64_t Attr::minimum() const noexcept { return OPHIST_READ(kAttr, minimum); }
Value Attr::allowed_values() const noexcept { return OPHIST_READ(kAttr, allowed_values); }

ValueKind Attr::element_kind() const noexcept {
  return detail::element_kind(OPHIST_READ(kAttr, kind));
}

bool Attr::is_list() const noexcept {
  const detail::Cell kind = OPHIST_READ(kAttr, kind);
  return (kind & detail::kListOf) != 0;
}

std::int32_t Deprecation::version() const noexcept { return OPHIST_READ(kDeprecation, version); }
std::string_view Deprecation::explanation() const noexcept {
  return OPHIST_READ(kDeprecation, explanation);
}

std::string_view FullType::type_name() const noexcept {
  return enum_text(detail::schema::kFullTypeId, OPHIST_READ(kFullType, type_id).value);
}

std::int32_t FullType::type_id() const noexcept {
  const detail::Cell id = OPHIST_READ(kFullType, type_id);
  return id < detail::kSpelt ? static_cast<std::int32_t>(id) : -1;
}

List<FullType> FullType::args() const noexcept { return OPHIST_READ(kFullType, args); }

std::string_view FullType::s() const noexcept {
  constexpr detail::Cell kNumber = field_of(detail::schema::kFullType, "s").number;
  return detail::read_oneof(*this, kNumber);
}

std::int64_t FullType::i() const noexcept {
  constexpr detail::Cell kNumber = field_of(detail::schema::kFullType, "i").number;
  return detail::read_oneof(*this, kNumber);
}

ValueKind Value::kind() const noexcept {
  return static_cast<ValueKind>(detail::Access::blob(*this)[detail::kOneofCase]);
}

ListValue Value::list() const noexcept { return member(*this, ValueKind::kList); }
std::string_view Value::s() const noexcept { return member(*this, ValueKind::kString); }
std::int64_t Value::i() const noexcept { return member(*this, ValueKind::kInt); }
float Value::f() const noexcept { return member(*this, ValueKind::kFloat); }
bool Value::b() const noexcept { return member(*this, ValueKind::kBool); }
DTypeValue Value::type() const noexcept { return member(*this, ValueKind::kType); }
Shape Value::shape() const noexcept { return member(*this, ValueKind::kShape); }
Tensor Value::tensor() const noexcept { return member(*this, ValueKind::kTensor); }
std::string_view Value::placeholder() const noexcept {
  return member(*this, ValueKind::kPlaceholder);
}
Func Value::func() const noexcept { return member(*this, ValueKind::kFunc); }

List<std::string_view> ListValue::strings() const noexcept { return OPHIST_READ(kListValue, s); }
List<std::int64_t> ListValue::ints() const noexcept { return OPHIST_READ(kListValue, i); }
List<float> ListValue::floats() const noexcept { return OPHIST_READ(kListValue, f); }
List<bool> ListValue::bools() const noexcept { return OPHIST_READ(kListValue, b); }
List<DTypeValue> ListValue::types() const noexcept { return OPHIST_READ(kListValue, type); }
List<Shape> ListValue::shapes() const noexcept { return OPHIST_READ(kListValue, shape); }
List<Tensor> ListValue::tensors() const noexcept { return OPHIST_READ(kListValue, tensor); }
List<Func> ListValue::funcs() const noexcept { return OPHIST_READ(kListValue, func); }

std::string_view Func::name() const noexcept { return OPHIST_READ(kFunc, name); }
List<NamedValue> Func::attrs() const noexcept { return OPHIST_READ(kFunc, attr); }

std::string_view NamedValue::name() const noexcept { return OPHIST_READ(kNamedValue, key); }
Value NamedValue::value() const noexcept { return OPHIST_READ(kNamedValue, value); }

List<Dim> Shape::dims() const noexcept { return OPHIST_READ(kShape, dim); }
bool Shape::unknown_rank() const noexcept { return OPHIST_READ(kShape, unknown_rank); }

std::int64_t Dim::size() const noexcept { return OPHIST_READ(kDim, size); }
std::string_view Dim::name() const noexcept { return OPHIST_READ(kDim, name); }

DTypeValue DTypeAndShape::dtype() const noexcept { return OPHIST_READ(kDTypeAndShape, dtype); }
Shape DTypeAndShape::shape() const noexcept { return OPHIST_READ(kDTypeAndShape, shape); }

DTypeValue Tensor::dtype() const noexcept { return OPHIST_READ(kTensor, dtype); }
Shape Tensor::shape() const noexcept { return OPHIST_READ(kTensor, tensor_shape); }
std::int32_t Tensor::version_number() const noexcept {
  return OPHIST_READ(kTensor, version_number);
}
std::string_view Tensor::tensor_content() const noexcept {
  return OPHIST_READ(kTensor, tensor_content);
}
List<float> Tensor::float_val() const noexcept { return OPHIST_READ(kTensor, float_val); }
List<double> Tensor::double_val() const noexcept { return OPHIST_READ(kTensor, double_val); }
List<std::int32_t> Tensor::int_val() const noexcept { return OPHIST_READ(kTensor, int_val); }
List<std::string_view> Tensor::string_val() const noexcept {
  return OPHIST_READ(kTensor, string_val);
}
List<float> Tensor::scomplex_val() const noexcept { return OPHIST_READ(kTensor, scomplex_val); }
List<std::int64_t> Tensor::int64_val() const noexcept { return OPHIST_READ(kTensor, int64_val); }
List<bool> Tensor::bool_val() const noexcept { return OPHIST_READ(kTensor, bool_val); }
List<double> Tensor::dcomplex_val() const noexcept { return OPHIST_READ(kTensor, dcomplex_val); }
List<std::int32_t> Tensor::half_val() const noexcept { return OPHIST_READ(kTensor, half_val); }
List<ResourceHandle> Tensor::resource_handle_val() const noexcept {
  return OPHIST_READ(kTensor, resource_handle_val);
}
List<VariantData> Tensor::variant_val() const noexcept { return OPHIST_READ(kTensor, variant_val); }
List<std::uint32_t> Tensor::uint32_val() const noexcept { return OPHIST_READ(kTensor, uint32_val); }
List<std::uint64_t> Tensor::uint64_val() const noexcept { return OPHIST_READ(kTensor, uint64_val); }
std::string_view Tensor::float8_val() const noexcept { return OPHIST_READ(kTensor, float8_val); }

bool Tensor::is_skipped() const noexcept { return OPHIST_READ(kTensor, is_skipped); }

std::string_view ResourceHandle::device() const noexcept {
  return OPHIST_READ(kResourceHandle, device);
}
std::string_view ResourceHandle::container() const noexcept {
  return OPHIST_READ(kResourceHandle, container);
}
std::string_view ResourceHandle::name() const noexcept {
  return OPHIST_READ(kResourceHandle, name);
}
std::uint64_t ResourceHandle::hash_code() const noexcept {
  return OPHIST_READ(kResourceHandle, hash_code);
}
std::string_view ResourceHandle::maybe_type_name() const noexcept {
  return OPHIST_READ(kResourceHandle, maybe_type_name);
}
List<DTypeAndShape> ResourceHandle::dtypes_and_shapes() const noexcept {
  return OPHIST_READ(kResourceHandle, dtypes_and_shapes);
}

std::string_view VariantData::type_name() const noexcept {
  return OPHIST_READ(kVariantData, type_name);
}
std::string_view VariantData::metadata() const noexcept {
  return OPHIST_READ(kVariantData, metadata);
}
List<Tensor> VariantData::tensors() const noexcept { return OPHIST_READ(kVariantData, tensors); }

}  // namespace ophist

#undef OPHIST_READ
