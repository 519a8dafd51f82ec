// The fields that a fix edits.
#pragma once

#include "model/schema.hpp"

namespace ophist::detail::field {

inline constexpr const Field& kMetaGraphs = field_of(schema::kSavedModel, "meta_graphs");
inline constexpr const Field& kMetaInfo = field_of(schema::kMetaGraph, "meta_info_def");
inline constexpr const Field& kGraphDef = field_of(schema::kMetaGraph, "graph_def");
inline constexpr const Field& kObjectGraph = field_of(schema::kMetaGraph, "object_graph_def");
inline constexpr const Field& kOwnOps = field_of(schema::kMetaInfo, "stripped_op_list");
inline constexpr const Field& kAliases = field_of(schema::kMetaInfo, "function_aliases");
inline constexpr const Field& kListedOp = field_of(schema::kOpList, "op");
inline constexpr const Field& kOpName = field_of(schema::kOp, "name");

inline constexpr const Field& kGraphNode = field_of(schema::kGraph, "node");
inline constexpr const Field& kLibrary = field_of(schema::kGraph, "library");
inline constexpr const Field& kFunction = field_of(schema::kLibrary, "function");
inline constexpr const Field& kGradient = field_of(schema::kLibrary, "gradient");
inline constexpr const Field& kRegisteredGradient =
    field_of(schema::kLibrary, "registered_gradients");
inline constexpr const Field& kBodyNode = field_of(schema::kFunction, "node_def");
inline constexpr const Field& kFunctionAttr = field_of(schema::kFunction, "attr");
inline constexpr const Field& kRet = field_of(schema::kFunction, "ret");

inline constexpr const Field& kNodeOp = field_of(schema::kNode, "op");
inline constexpr const Field& kInput = field_of(schema::kNode, "input");
inline constexpr const Field& kAttr = field_of(schema::kNode, "attr");
inline constexpr const Field& kNodeType = field_of(schema::kNode, "experimental_type");
/// Of the entry of any map from strings, and of one from strings to strings.
inline constexpr const Field& kKey = field_of(schema::kNamedString, "key");
inline constexpr const Field& kValue = field_of(schema::kNamedString, "value");

// These are in messages that a model's reader passes over, and that matter only where they name a
// function that is left out.
inline constexpr Field kGradientOf = ignored("function_name", 1);
inline constexpr Field kGradientFunction = ignored("gradient_func", 2);
inline constexpr Field kRegisteredFunction = ignored("gradient_func", 1);
inline constexpr Field kObjects = ignored("nodes", 1);
inline constexpr Field kConcreteFunctions = ignored("concrete_functions", 2);
inline constexpr Field kObjectFunction = ignored("function", 6);
inline constexpr Field kTraces = ignored("concrete_functions", 1);
inline constexpr Field kBareFunction = ignored("bare_concrete_function", 8);
inline constexpr Field kBareFunctionName = ignored("concrete_function_name", 1);
inline constexpr Field kCapturedTensor = ignored("captured_tensor", 12);
inline constexpr Field kCapturingFunction = ignored("concrete_function", 2);

inline constexpr auto kUserObjectFields = with_slots({
    {"identifier", 1, Type::kString},
    {"version", 2, schema::kVersions},
});
// It is never in a block with a model's records, so its tag need only differ from that of
// kVersions.
inline constexpr Message kUserObjectMessage =
    describe("SavedUserObject", kFirstMessageTag, kUserObjectFields);
inline constexpr Field kUserObject = {"user_object", 4, kUserObjectMessage};

}  // namespace ophist::detail::field
