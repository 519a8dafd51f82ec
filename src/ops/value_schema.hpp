// TensorFlow's AttrValue and the messages inside it. schema.hpp says how these may change.
#pragma once

#include "message/schema.hpp"
#include "ops/enums.hpp"

namespace ophist::detail::schema {

inline constexpr Label kSingle = Label::kSingle;
inline constexpr Label kRepeated = Label::kRepeated;
inline constexpr Label kMap = Label::kMap;
inline constexpr Label kOneof = Label::kOneof;

/// As in libprotobuf, a map entry that names no value has an empty one.
Ref give_entry_a_value(Builder& builder, Cell* slots);

// These hold messages that hold them.
extern const Message kTensor;
extern const Message kValue;

inline constexpr auto kDimFields = with_slots({
    {"size", 1, Type::kInt64},
    {"name", 2, Type::kString, kSingle, kRare},
    kUnknownFields,
});
inline constexpr Message kDim = describe("Dim", 23, kDimFields, kGenerated);

inline constexpr auto kShapeFields = with_slots({
    {"dim", 2, kDim, kRepeated},
    {"unknown_rank", 3, Type::kBool},
    kUnknownFields,
});
inline constexpr Message kShape = describe("TensorShapeProto", 22, kShapeFields, kGenerated);

inline constexpr auto kDTypeAndShapeFields = with_slots({
    {"dtype", 1, kDataType},
    {"shape", 2, kShape},
    kUnknownFields,
});
inline constexpr Message kDTypeAndShape = describe("DtypeAndShape", 18, kDTypeAndShapeFields);

inline constexpr auto kResourceHandleFields = with_slots({
    {"device", 1, Type::kString},
    {"container", 2, Type::kString},
    {"name", 3, Type::kString},
    {"hash_code", 4, Type::kUint64},
    {"maybe_type_name", 5, Type::kString},
    {"dtypes_and_shapes", 6, kDTypeAndShape, kRepeated, kObserved},
    kUnknownFields,
});
inline constexpr Message kResourceHandle =
    describe("ResourceHandleProto", 25, kResourceHandleFields);

inline constexpr auto kVariantDataFields = with_slots({
    {"type_name", 1, Type::kString},
    {"metadata", 2, Type::kBytes},
    {"tensors", 3, kTensor, kRepeated},
    kUnknownFields,
});
inline constexpr Message kVariantData = describe("VariantTensorDataProto", 26, kVariantDataFields);

inline constexpr auto kTensorFields = with_slots({
    {"dtype", 1, kDataType},
    {"tensor_shape", 2, kShape},
    {"int_val", 7, Type::kInt32, kRepeated, kBulk},
    {"float_val", 5, Type::kFloat, kRepeated, kBulk},
    {"tensor_content", 4, Type::kBytes, kSingle, kBulk},
    {"string_val", 8, Type::kBytes, kRepeated, kBulk},
    {"int64_val", 10, Type::kInt64, kRepeated, kBulk},
    {"bool_val", 11, Type::kBool, kRepeated, kBulk},
    {"double_val", 6, Type::kDouble, kRepeated, kBulk},
    {"half_val", 13, Type::kInt32, kRepeated, kBulk},
    {"version_number", 3, Type::kInt32},
    {"scomplex_val", 9, Type::kFloat, kRepeated, kBulk},
    {"dcomplex_val", 12, Type::kDouble, kRepeated, kBulk},
    {"resource_handle_val", 14, kResourceHandle, kRepeated, kBulk},
    {"variant_val", 15, kVariantData, kRepeated, kBulk | kObserved},
    {"uint32_val", 16, Type::kUint32, kRepeated, kBulk | kObserved},
    {"uint64_val", 17, Type::kUint64, kRepeated, kBulk | kObserved},
    {"float8_val", 18, Type::kBytes, kSingle, kBulk | kObserved},
    kUnknownFields,
    kSkippedBulk,  // It stands for a model's weights, which were not read.
});
inline constexpr Message kTensor = describe("TensorProto", 24, kTensorFields);

inline constexpr auto kNamedValueFields = with_slots({
    {"key", 1, Type::kString},
    {"value", 2, kValue, kSingle, kDerived},
    kUnknownFields,
});
inline constexpr Message kNamedValue =
    describe("AttrEntry", 28, kNamedValueFields, kGenerated, give_entry_a_value);

inline constexpr auto kFuncFields = with_slots({
    {"name", 1, Type::kString},
    {"attr", 2, kNamedValue, kMap},
    kUnknownFields,
});
inline constexpr Message kFunc = describe("NameAttrList", 27, kFuncFields);

inline constexpr auto kListValueFields = with_slots({
    {"type", 6, kDataType, kRepeated},
    {"s", 2, Type::kBytes, kRepeated},
    {"i", 3, Type::kInt64, kRepeated},
    {"shape", 7, kShape, kRepeated},
    {"f", 4, Type::kFloat, kRepeated},
    {"b", 5, Type::kBool, kRepeated, kRare},
    {"tensor", 8, kTensor, kRepeated, kRare},
    {"func", 9, kFunc, kRepeated, kRare},
    kUnknownFields,
});
inline constexpr Message kListValue = describe("ListValue", 21, kListValueFields, kGenerated);

inline constexpr auto kValueFields = with_slots({
    {"list", 1, kListValue, kOneof},
    {"type", 6, kDataType, kOneof},
    {"s", 2, Type::kBytes, kOneof},
    {"b", 5, Type::kBool, kOneof},
    {"i", 3, Type::kInt64, kOneof},
    {"f", 4, Type::kFloat, kOneof},
    {"shape", 7, kShape, kOneof},
    {"tensor", 8, kTensor, kOneof},
    {"func", 10, kFunc, kOneof},
    {"placeholder", 9, Type::kString, kOneof, kRare},
    kUnknownFields,
});
inline constexpr Message kValue = describe("AttrValue", 20, kValueFields, kGenerated);

}  // namespace ophist::detail::schema
