// TensorFlow's messages, each field declared once. The layout of records, both decoders, the
// printer, comparison, snapshot checks and did-you-mean all work from these tables.
//
// A record has one 32-bit slot for each field, in the order of declaration, and leaves out the
// zero slots at its end. So the commonest fields come first, which is also the order in which the
// decoders try them. Snapshots depend on this order and on the numbers of Type: add only at the
// end.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace ophist::detail {

enum class Type : std::uint8_t {
  // A slot holds the value itself.
  kBool,
  kInt32,
  kUint32,
  kFloat,
  // A slot holds an enum word (enums.hpp).
  kDataType,
  kFullTypeId,
  // A slot refers to bytes, eight of them for a number. It is 0 for zero and for "".
  kInt64,
  kUint64,
  kDouble,
  kString,
  kBytes,
  // A slot refers to a record. First the store's own,
  kRoot,
  kChain,
  kRelease,
  // then those of an OpList,
  kOp,
  kArg,
  kAttr,
  kDeprecation,
  kDTypeAndShape,
  kFullType,
  kValue,
  kListValue,
  kShape,
  kDim,
  kTensor,
  kResourceHandle,
  kVariantData,
  kFunc,
  kNamedValue,
  kOpList,
  // and those of a model, which are never in a snapshot.
  kSavedModel,
  kMetaGraph,
  kMetaInfo,
  kGraph,
  kNode,
  kLibrary,
  kVersions,
  kFunction,
  kNamedString,
};

inline constexpr std::size_t kTypeCount = static_cast<std::size_t>(Type::kNamedString) + 1;

constexpr bool is_enum(Type type) { return type == Type::kDataType || type == Type::kFullTypeId; }
constexpr bool is_wide(Type type) { return type >= Type::kInt64 && type <= Type::kDouble; }
constexpr bool is_text(Type type) { return type == Type::kString || type == Type::kBytes; }
constexpr bool is_reference(Type type) { return type >= Type::kInt64; }
constexpr bool is_message(Type type) { return type >= Type::kRoot; }

enum class Label : std::uint8_t {
  kSingle,
  kRepeated,
  kMap,      ///< Repeated entries, sorted by the key in their first slot, the last of each key.
  kOneof,    ///< Slot 0 holds the number of the member that is set, and slot 1 its value.
  kIgnored,  ///< In the schema, but of no use here. It is read past, and has no slot.
  kOwn,      ///< Not in the schema: a slot that the store fills itself.
};

struct Field {
  std::string_view name;
  std::uint32_t number = 0;
  Type type = Type::kBool;
  Label label = Label::kSingle;
  std::uint8_t slot = 0;

  [[nodiscard]] constexpr bool is_list() const {
    return label == Label::kRepeated || label == Label::kMap;
  }
};

inline constexpr std::size_t kOneofCase = 0;
inline constexpr std::size_t kOneofValue = 1;
inline constexpr std::size_t kMostFields = 20;

struct Message {
  std::string_view name;
  const Field* fields = nullptr;
  std::size_t size = 0;
  std::size_t slots = 0;
  std::size_t unknown_slot = kMostFields;  ///< Past all slots if it skips unknown fields.
  std::array<std::uint8_t, kMostFields> by_number{};  ///< Indexes of fields, in printing order.

  [[nodiscard]] constexpr const Field* begin() const { return fields; }
  [[nodiscard]] constexpr const Field* end() const { return fields + size; }
};

namespace schema {

template <std::size_t N>
constexpr std::array<Field, N> with_slots(const Field (&declared)[N]) {
  std::array<Field, N> fields{};
  std::uint8_t next = 0;
  for (const Field& field : declared) {
    if (field.label == Label::kOneof) next = kOneofValue + 1;
  }
  for (std::size_t i = 0; i < N; ++i) {
    fields[i] = declared[i];
    if (declared[i].label == Label::kOneof) {
      fields[i].slot = kOneofValue;
    } else if (declared[i].label != Label::kIgnored) {
      fields[i].slot = next++;
    }
  }
  return fields;
}

template <std::size_t N>
constexpr Message describe(std::string_view name, const std::array<Field, N>& fields) {
  static_assert(N <= kMostFields);
  Message message{name, fields.data(), N};
  for (std::size_t i = 0; i < N; ++i) {
    if (fields[i].slot >= message.slots) message.slots = fields[i].slot + std::size_t{1};
    if (fields[i].name == "unknown") message.unknown_slot = fields[i].slot;
    std::size_t rank = 0;
    for (std::size_t j = 0; j < N; ++j) {
      const bool tied = fields[j].number == fields[i].number;
      if (tied ? j < i : fields[j].number < fields[i].number) ++rank;
    }
    message.by_number[rank] = static_cast<std::uint8_t>(i);
  }
  return message;
}

constexpr Field own(std::string_view name, Type type = Type::kUint32) {
  return {name, 0, type, Label::kOwn};
}

constexpr Field ignored(std::string_view name, std::uint32_t number) {
  return {name, number, Type::kBytes, Label::kIgnored};
}

/// Fields that are not in the schema, as canonical text. A message without this slot skips them.
inline constexpr Field kUnknown = own("unknown", Type::kBytes);

using T = Type;
inline constexpr Label kRepeated = Label::kRepeated;
inline constexpr Label kOneof = Label::kOneof;

// ---- The store's own records

inline constexpr auto kRoot = with_slots({
    {"chains", 1, T::kChain, kRepeated},  // Sorted by name.
    {"index", 2, T::kChain, kRepeated},   // A hash table of the same, by name. 0 is a free place.
    {"releases", 3, T::kRelease, kRepeated},
});

inline constexpr auto kChain = with_slots({
    {"name", 1, T::kString},
    {"versions", 2, T::kOp, kRepeated},
    {"version_in_release", 3, T::kUint32, kRepeated},  // 0 where the release lacks the op.
});

inline constexpr auto kRelease = with_slots({
    {"label", 1, T::kString},
    {"index", 2, T::kUint32},
    {"op_count", 3, T::kUint32},
    {"graphdef_version", 4, T::kInt32},
    {"last_dtype", 5, T::kInt32},
    {"ignores_unknown_attrs", 6, T::kBool},
});

// ---- An OpList

inline constexpr auto kOpList = with_slots({{"op", 1, T::kOp, kRepeated}});

inline constexpr auto kOp = with_slots({
    {"name", 1, T::kString},
    {"attr", 4, T::kAttr, kRepeated},
    {"input_arg", 2, T::kArg, kRepeated},
    {"output_arg", 3, T::kArg, kRepeated},
    {"is_stateful", 17, T::kBool},
    {"deprecation", 8, T::kDeprecation},
    {"is_commutative", 18, T::kBool},
    {"summary", 5, T::kString},
    {"description", 6, T::kString},
    {"is_aggregate", 16, T::kBool},
    {"allows_uninitialized_input", 19, T::kBool},
    {"is_distributed_communication", 21, T::kBool},
    {"control_output", 20, T::kString, kRepeated},
    kUnknown,
});

inline constexpr auto kArg = with_slots({
    {"name", 1, T::kString},
    {"type_attr", 4, T::kString},
    {"type", 3, T::kDataType},
    {"number_attr", 5, T::kString},
    {"type_list_attr", 6, T::kString},
    {"is_ref", 16, T::kBool},
    {"description", 2, T::kString},
    {"experimental_full_type", 17, T::kFullType},
    {"handle_data", 7, T::kDTypeAndShape, kRepeated},
    kUnknown,
});

inline constexpr auto kAttr = with_slots({
    {"name", 1, T::kString},
    {"type", 2, T::kString},
    own("dtype_mask_low"),  // Bit n is set if it is a type attr that allows dtype n.
    own("dtype_mask_high"),
    own("kind"),  // `type` as a number (attr_kind.hpp).
    {"default_value", 3, T::kValue},
    {"allowed_values", 7, T::kValue},
    {"has_minimum", 5, T::kBool},
    {"minimum", 6, T::kInt64},
    {"description", 4, T::kString},
    kUnknown,
});

inline constexpr auto kDeprecation = with_slots({
    {"version", 1, T::kInt32},
    {"explanation", 2, T::kString},
    kUnknown,
});

inline constexpr auto kDTypeAndShape = with_slots({
    {"dtype", 1, T::kDataType},
    {"shape", 2, T::kShape},
    kUnknown,
});

inline constexpr auto kFullType = with_slots({
    {"type_id", 1, T::kFullTypeId},
    {"args", 2, T::kFullType, kRepeated},
    {"s", 3, T::kString, kOneof},
    {"i", 4, T::kInt64, kOneof},
    kUnknown,
});

inline constexpr auto kValue = with_slots({
    {"list", 1, T::kListValue, kOneof},
    {"type", 6, T::kDataType, kOneof},
    {"s", 2, T::kBytes, kOneof},
    {"b", 5, T::kBool, kOneof},
    {"i", 3, T::kInt64, kOneof},
    {"f", 4, T::kFloat, kOneof},
    {"shape", 7, T::kShape, kOneof},
    {"tensor", 8, T::kTensor, kOneof},
    {"func", 10, T::kFunc, kOneof},
    {"placeholder", 9, T::kString, kOneof},
    kUnknown,
});

inline constexpr auto kListValue = with_slots({
    {"type", 6, T::kDataType, kRepeated},
    {"s", 2, T::kBytes, kRepeated},
    {"i", 3, T::kInt64, kRepeated},
    {"shape", 7, T::kShape, kRepeated},
    {"f", 4, T::kFloat, kRepeated},
    {"b", 5, T::kBool, kRepeated},
    {"tensor", 8, T::kTensor, kRepeated},
    {"func", 9, T::kFunc, kRepeated},
    kUnknown,
});

inline constexpr auto kShape = with_slots({
    {"dim", 2, T::kDim, kRepeated},
    {"unknown_rank", 3, T::kBool},
    kUnknown,
});

inline constexpr auto kDim = with_slots({
    {"size", 1, T::kInt64},
    {"name", 2, T::kString},
    kUnknown,
});

inline constexpr auto kTensor = with_slots({
    {"dtype", 1, T::kDataType},
    {"tensor_shape", 2, T::kShape},
    {"int_val", 7, T::kInt32, kRepeated},
    {"float_val", 5, T::kFloat, kRepeated},
    {"tensor_content", 4, T::kBytes},
    {"string_val", 8, T::kBytes, kRepeated},
    {"int64_val", 10, T::kInt64, kRepeated},
    {"bool_val", 11, T::kBool, kRepeated},
    {"double_val", 6, T::kDouble, kRepeated},
    {"half_val", 13, T::kInt32, kRepeated},
    {"version_number", 3, T::kInt32},
    {"scomplex_val", 9, T::kFloat, kRepeated},
    {"dcomplex_val", 12, T::kDouble, kRepeated},
    {"resource_handle_val", 14, T::kResourceHandle, kRepeated},
    {"variant_val", 15, T::kVariantData, kRepeated},
    {"uint32_val", 16, T::kUint32, kRepeated},
    {"uint64_val", 17, T::kUint64, kRepeated},
    {"float8_val", 18, T::kBytes},
    kUnknown,
    own("is_skipped", T::kBool),  // It stands for a model's weights, which were not read.
});

inline constexpr auto kResourceHandle = with_slots({
    {"device", 1, T::kString},
    {"container", 2, T::kString},
    {"name", 3, T::kString},
    {"hash_code", 4, T::kUint64},
    {"maybe_type_name", 5, T::kString},
    {"dtypes_and_shapes", 6, T::kDTypeAndShape, kRepeated},
    kUnknown,
});

inline constexpr auto kVariantData = with_slots({
    {"type_name", 1, T::kString},
    {"metadata", 2, T::kBytes},
    {"tensors", 3, T::kTensor, kRepeated},
    kUnknown,
});

inline constexpr auto kFunc = with_slots({
    {"name", 1, T::kString},
    {"attr", 2, T::kNamedValue, Label::kMap},
    kUnknown,
});

inline constexpr auto kNamedValue = with_slots({
    {"key", 1, T::kString},
    {"value", 2, T::kValue},
    kUnknown,
});

// ---- A model, as far as op definitions can judge it

inline constexpr auto kSavedModel = with_slots({
    {"meta_graphs", 2, T::kMetaGraph, kRepeated},
    ignored("saved_model_schema_version", 1),
});

inline constexpr auto kMetaGraph = with_slots({
    {"meta_info_def", 1, T::kMetaInfo},
    {"graph_def", 2, T::kGraph},
    ignored("saver_def", 3),
    ignored("collection_def", 4),
    ignored("signature_def", 5),
    ignored("asset_file_def", 6),
    ignored("object_graph_def", 7),
});

inline constexpr auto kMetaInfo = with_slots({
    {"stripped_op_list", 2, T::kOpList},
    ignored("meta_graph_version", 1),
    ignored("any_info", 3),
    ignored("tags", 4),
    ignored("tensorflow_version", 5),
    ignored("tensorflow_git_version", 6),
    ignored("stripped_default_attrs", 7),
    ignored("function_aliases", 8),
});

inline constexpr auto kGraph = with_slots({
    {"node", 1, T::kNode, kRepeated},
    {"library", 2, T::kLibrary},
    {"versions", 4, T::kVersions},
    ignored("version", 3),
    ignored("debug_info", 5),
});

inline constexpr auto kNode = with_slots({
    {"attr", 5, T::kNamedValue, Label::kMap},
    {"input", 3, T::kString, kRepeated},
    {"name", 1, T::kString},
    {"op", 2, T::kString},
    ignored("device", 4),
    ignored("experimental_debug_info", 6),
    ignored("experimental_type", 7),
});

inline constexpr auto kLibrary = with_slots({
    {"function", 1, T::kFunction, kRepeated},
    ignored("gradient", 2),
    ignored("registered_gradients", 3),
});

inline constexpr auto kVersions = with_slots({
    {"producer", 1, T::kInt32},
    {"min_consumer", 2, T::kInt32},
    {"bad_consumers", 3, T::kInt32, kRepeated},
});

inline constexpr auto kFunction = with_slots({
    {"node_def", 3, T::kNode, kRepeated},
    {"signature", 1, T::kOp},
    {"ret", 4, T::kNamedString, Label::kMap},
    {"attr", 5, T::kNamedValue, Label::kMap},
    {"control_ret", 6, T::kNamedString, Label::kMap},
    ignored("arg_attr", 7),
    ignored("resource_arg_unique_id", 8),
});

inline constexpr auto kNamedString = with_slots({
    {"key", 1, T::kString},
    {"value", 2, T::kString},
});

/// In the order of Type, from kRoot.
inline constexpr std::array kMessages = {
    describe("Root", kRoot),
    describe("Chain", kChain),
    describe("Release", kRelease),
    describe("OpDef", kOp),
    describe("ArgDef", kArg),
    describe("AttrDef", kAttr),
    describe("OpDeprecation", kDeprecation),
    describe("DtypeAndShape", kDTypeAndShape),
    describe("FullTypeDef", kFullType),
    describe("AttrValue", kValue),
    describe("ListValue", kListValue),
    describe("TensorShapeProto", kShape),
    describe("Dim", kDim),
    describe("TensorProto", kTensor),
    describe("ResourceHandleProto", kResourceHandle),
    describe("VariantTensorDataProto", kVariantData),
    describe("NameAttrList", kFunc),
    describe("AttrEntry", kNamedValue),
    describe("OpList", kOpList),
    describe("SavedModel", kSavedModel),
    describe("MetaGraphDef", kMetaGraph),
    describe("MetaInfoDef", kMetaInfo),
    describe("GraphDef", kGraph),
    describe("NodeDef", kNode),
    describe("FunctionDefLibrary", kLibrary),
    describe("VersionDef", kVersions),
    describe("FunctionDef", kFunction),
    describe("StringEntry", kNamedString),
};

}  // namespace schema

constexpr const Message& message_of(Type type) {
  return schema::kMessages[static_cast<std::size_t>(type) - static_cast<std::size_t>(Type::kRoot)];
}

static_assert(message_of(Type::kOpList).name == "OpList");
static_assert(&message_of(Type::kNamedString) == &schema::kMessages.back());

/// The index of a field in its message, or the message's size if it has none of that name.
constexpr std::size_t field_index(Type type, std::string_view name) {
  std::size_t index = 0;
  while (index < message_of(type).size && message_of(type).fields[index].name != name) ++index;
  return index;
}

/// For use at compile time, where a name that is not there is an error.
constexpr const Field& field_of(Type type, std::string_view name) {
  return message_of(type).fields[field_index(type, name)];
}

/// Null if the message has no such field.
inline const Field* find_field(Type type, std::string_view name) {
  const std::size_t index = field_index(type, name);
  return index < message_of(type).size ? &message_of(type).fields[index] : nullptr;
}

constexpr std::size_t slot_of(Type type, std::string_view name) {
  return field_of(type, name).slot;
}

}  // namespace ophist::detail

/// The slot of a field, found at compile time: `OPHIST_SLOT(kOp, name)`.
#define OPHIST_SLOT(type, field)       \
  (std::integral_constant<std::size_t, \
                          ::ophist::detail::slot_of(::ophist::detail::Type::type, #field)>::value)
