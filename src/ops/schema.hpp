// TensorFlow's OpList and the messages inside it.
//
// Snapshots depend on each message's tag and on the order of its fields. So a new field goes at the
// end of its message, after kUnknownFields, and a new message takes a tag that no other has.
#pragma once

#include "message/schema.hpp"
#include "ops/value_schema.hpp"

namespace ophist::detail::schema {

/// The traits of documentation, which history files leave out.
inline constexpr FieldTraits kDescription = kFirstClientTrait;
inline constexpr FieldTraits kExplanation = kFirstClientTrait << 1;

/// Works out an attr's kind and its mask of dtypes.
Ref derive_attr_slots(Builder& builder, Cell* slots);

extern const Message kFullType;  // It holds itself.

inline constexpr auto kFullTypeFields = with_slots({
    {"type_id", 1, kFullTypeId},
    {"args", 2, kFullType, kRepeated},
    {"s", 3, Type::kString, kOneof},
    {"i", 4, Type::kInt64, kOneof, kObserved},
    kUnknownFields,
});
inline constexpr Message kFullType = describe("FullTypeDef", 19, kFullTypeFields);

inline constexpr auto kArgFields = with_slots({
    {"name", 1, Type::kString},
    {"type_attr", 4, Type::kString},
    {"type", 3, kDataType},
    {"number_attr", 5, Type::kString},
    {"type_list_attr", 6, Type::kString},
    {"is_ref", 16, Type::kBool},
    {"description", 2, Type::kString, kSingle, kDescription},
    {"experimental_full_type", 17, kFullType, kSingle, kObserved | kRare},
    {"handle_data", 7, kDTypeAndShape, kRepeated, kObserved | kRare},
    kUnknownFields,
});
inline constexpr Message kArg = describe("ArgDef", 15, kArgFields, kGenerated);

inline constexpr auto kAttrFields = with_slots({
    {"name", 1, Type::kString},
    {"type", 2, Type::kString},
    own("dtype_mask_low"),  // Bit n is set if it is a type attr that allows dtype n.
    own("dtype_mask_high"),
    own("kind"),  // `type` as a number (attr_kind.hpp).
    {"default_value", 3, kValue, kSingle, kOftenSame},
    {"allowed_values", 7, kValue, kSingle, kOftenSame},
    {"has_minimum", 5, Type::kBool},
    {"minimum", 6, Type::kInt64},
    {"description", 4, Type::kString, kSingle, kDescription},
    kUnknownFields,
});
inline constexpr Message kAttr =
    describe("AttrDef", 16, kAttrFields, kGenerated, derive_attr_slots);

inline constexpr auto kDeprecationFields = with_slots({
    {"version", 1, Type::kInt32},
    {"explanation", 2, Type::kString, kSingle, kExplanation},
    kUnknownFields,
});
inline constexpr Message kDeprecation = describe("OpDeprecation", 17, kDeprecationFields);

inline constexpr auto kOpFields = with_slots({
    {"name", 1, Type::kString},
    {"attr", 4, kAttr, kRepeated, kOftenSame | kSeldomSameList},
    {"input_arg", 2, kArg, kRepeated, kOftenSame},
    {"output_arg", 3, kArg, kRepeated, kOftenSame},
    {"is_stateful", 17, Type::kBool},
    {"deprecation", 8, kDeprecation, kSingle, kRare},
    {"is_commutative", 18, Type::kBool, kSingle, kRare},
    {"summary", 5, Type::kString, kSingle, kDescription},
    {"description", 6, Type::kString, kSingle, kDescription},
    {"is_aggregate", 16, Type::kBool, kSingle, kRare},
    {"allows_uninitialized_input", 19, Type::kBool, kSingle, kRare},
    {"is_distributed_communication", 21, Type::kBool, kSingle, kObserved | kRare},
    {"control_output", 20, Type::kString, kRepeated, kObserved | kRare},
    kUnknownFields,
});
inline constexpr Message kOp = describe("OpDef", 14, kOpFields, kGenerated | kLikeThePrevious);

inline constexpr auto kOpListFields = with_slots({{"op", 1, kOp, kRepeated}});
inline constexpr Message kOpList = describe("OpList", 29, kOpListFields);

}  // namespace ophist::detail::schema
