// A model, as far as loading and running it goes. These are never in a snapshot.
// text/fields.hpp has the fields that are left out here.
#pragma once

#include "ops/schema.hpp"

namespace ophist::detail::schema {

inline constexpr auto kNamedStringFields = with_slots({
    {"key", 1, Type::kString},
    {"value", 2, Type::kString},
});
inline constexpr Message kNamedString = describe("StringEntry", 38, kNamedStringFields);

inline constexpr auto kNodeFields = with_slots({
    {"attr", 5, kNamedValue, kMap, kOftenSame},
    {"input", 3, Type::kString, kRepeated},
    {"name", 1, Type::kString},
    {"op", 2, Type::kString},
    {"device", 4, Type::kString},
    ignored("experimental_debug_info", 6),
    ignored("experimental_type", 7),
});
inline constexpr Message kNode = describe("NodeDef", 34, kNodeFields, kGenerated);

inline constexpr auto kArgAttrsFields = with_slots({{"attr", 1, kNamedValue, kMap, kOftenSame}});
inline constexpr Message kArgAttrs = describe("ArgAttrs", 39, kArgAttrsFields);

inline constexpr auto kArgAttrEntryFields = with_slots({
    {"key", 1, Type::kUint32},
    {"value", 2, kArgAttrs},
});
inline constexpr Message kArgAttrEntry = describe("ArgAttrEntry", 40, kArgAttrEntryFields);

inline constexpr auto kFunctionFields = with_slots({
    {"node_def", 3, kNode, kRepeated},
    {"signature", 1, kOp},
    {"ret", 4, kNamedString, kMap},
    {"attr", 5, kNamedValue, kMap},
    {"control_ret", 6, kNamedString, kMap, kObserved},
    {"arg_attr", 7, kArgAttrEntry, kRepeated, kObserved | kOftenSame},
    ignored("resource_arg_unique_id", 8),
});
inline constexpr Message kFunction = describe("FunctionDef", 37, kFunctionFields, kGenerated);

inline constexpr auto kLibraryFields = with_slots({
    {"function", 1, kFunction, kRepeated},
    ignored("gradient", 2),
    ignored("registered_gradients", 3),
});
inline constexpr Message kLibrary = describe("FunctionDefLibrary", 35, kLibraryFields, kGenerated);

inline constexpr auto kVersionsFields = with_slots({
    {"producer", 1, Type::kInt32},
    {"min_consumer", 2, Type::kInt32},
    {"bad_consumers", 3, Type::kInt32, kRepeated},
});
inline constexpr Message kVersions = describe("VersionDef", 36, kVersionsFields);

inline constexpr auto kGraphFields = with_slots({
    {"node", 1, kNode, kRepeated},
    {"library", 2, kLibrary},
    {"versions", 4, kVersions},
    ignored("version", 3),
    ignored("debug_info", 5),
});
inline constexpr Message kGraph = describe("GraphDef", 33, kGraphFields, kGenerated);

inline constexpr auto kSparseInfoFields = with_slots({
    {"values_tensor_name", 1, Type::kString},
    {"indices_tensor_name", 2, Type::kString},
    {"dense_shape_tensor_name", 3, Type::kString},
});
inline constexpr Message kSparseInfo = describe("CooSparse", 41, kSparseInfoFields);

extern const Message kTensorInfo;  // A composite tensor holds others.

inline constexpr auto kCompositeInfoFields = with_slots({
    {"components", 2, kTensorInfo, kRepeated},
    ignored("type_spec", 1),
});
inline constexpr Message kCompositeInfo = describe("CompositeTensor", 42, kCompositeInfoFields);

inline constexpr auto kTensorInfoFields = with_slots({
    {"name", 1, Type::kString, kOneof},
    {"coo_sparse", 4, kSparseInfo, kOneof},
    {"composite_tensor", 5, kCompositeInfo, kOneof, kObserved},
    {"dtype", 2, kDataType},
    {"tensor_shape", 3, kShape},
});
inline constexpr Message kTensorInfo = describe("TensorInfo", 43, kTensorInfoFields);

inline constexpr auto kNamedTensorFields = with_slots({
    {"key", 1, Type::kString},
    {"value", 2, kTensorInfo},
});
inline constexpr Message kNamedTensor = describe("TensorInfoEntry", 44, kNamedTensorFields);

inline constexpr auto kSignatureFields = with_slots({
    {"inputs", 1, kNamedTensor, kMap},
    {"outputs", 2, kNamedTensor, kMap},
    {"method_name", 3, Type::kString},
    ignored("defaults", 4),
});
inline constexpr Message kSignature = describe("SignatureDef", 45, kSignatureFields);

inline constexpr auto kNamedSignatureFields = with_slots({
    {"key", 1, Type::kString},
    {"value", 2, kSignature},
});
inline constexpr Message kNamedSignature = describe("SignatureDefEntry", 46, kNamedSignatureFields);

inline constexpr auto kNodeListFields = with_slots({{"value", 1, Type::kString, kRepeated}});
inline constexpr Message kNodeList = describe("NodeList", 47, kNodeListFields);

inline constexpr auto kCollectionFields = with_slots({
    {"node_list", 1, kNodeList},
    ignored("bytes_list", 2),
    ignored("int64_list", 3),
    ignored("float_list", 4),
    ignored("any_list", 5),
});
inline constexpr Message kCollection = describe("CollectionDef", 48, kCollectionFields);

inline constexpr auto kNamedCollectionFields = with_slots({
    {"key", 1, Type::kString},
    {"value", 2, kCollection},
});
inline constexpr Message kNamedCollection =
    describe("CollectionDefEntry", 49, kNamedCollectionFields);

inline constexpr auto kSaverFields = with_slots({
    {"filename_tensor_name", 1, Type::kString},
    {"restore_op_name", 3, Type::kString},
    ignored("save_tensor_name", 2),
    ignored("max_to_keep", 4),
    ignored("sharded", 5),
    ignored("keep_checkpoint_every_n_hours", 6),
    ignored("version", 7),
});
inline constexpr Message kSaver = describe("SaverDef", 50, kSaverFields);

inline constexpr auto kMetaInfoFields = with_slots({
    {"stripped_op_list", 2, kOpList, kSingle, kObserved},
    {"tags", 4, Type::kString, kRepeated},
    {"tensorflow_version", 5, Type::kString},
    ignored("meta_graph_version", 1),
    ignored("any_info", 3),
    ignored("tensorflow_git_version", 6),
    ignored("stripped_default_attrs", 7),
    ignored("function_aliases", 8),
});
inline constexpr Message kMetaInfo = describe("MetaInfoDef", 32, kMetaInfoFields);

inline constexpr auto kMetaGraphFields = with_slots({
    {"meta_info_def", 1, kMetaInfo},
    {"graph_def", 2, kGraph, kSingle, kObserved},
    {"saver_def", 3, kSaver},
    {"collection_def", 4, kNamedCollection, kMap},
    {"signature_def", 5, kNamedSignature, kMap, kObserved},
    ignored("asset_file_def", 6),
    ignored("object_graph_def", 7),
});
inline constexpr Message kMetaGraph = describe("MetaGraphDef", 31, kMetaGraphFields, kGenerated);

inline constexpr auto kSavedModelFields = with_slots({
    {"meta_graphs", 2, kMetaGraph, kRepeated},
    ignored("saved_model_schema_version", 1),
});
inline constexpr Message kSavedModel = describe("SavedModel", 30, kSavedModelFields, kGenerated);

}  // namespace ophist::detail::schema
