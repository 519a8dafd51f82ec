// A model, as far as op definitions can judge it. These are never in a snapshot.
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
    ignored("device", 4),
    ignored("experimental_debug_info", 6),
    ignored("experimental_type", 7),
});
inline constexpr Message kNode = describe("NodeDef", 34, kNodeFields, kGenerated);

inline constexpr auto kFunctionFields = with_slots({
    {"node_def", 3, kNode, kRepeated},
    {"signature", 1, kOp},
    {"ret", 4, kNamedString, kMap},
    {"attr", 5, kNamedValue, kMap},
    {"control_ret", 6, kNamedString, kMap},
    ignored("arg_attr", 7),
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

inline constexpr auto kMetaInfoFields = with_slots({
    {"stripped_op_list", 2, kOpList},
    ignored("meta_graph_version", 1),
    ignored("any_info", 3),
    ignored("tags", 4),
    ignored("tensorflow_version", 5),
    ignored("tensorflow_git_version", 6),
    ignored("stripped_default_attrs", 7),
    ignored("function_aliases", 8),
});
inline constexpr Message kMetaInfo = describe("MetaInfoDef", 32, kMetaInfoFields);

inline constexpr auto kMetaGraphFields = with_slots({
    {"meta_info_def", 1, kMetaInfo},
    {"graph_def", 2, kGraph},
    ignored("saver_def", 3),
    ignored("collection_def", 4),
    ignored("signature_def", 5),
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
