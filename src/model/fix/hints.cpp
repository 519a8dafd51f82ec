#include "model/fix/hints.hpp"

#include <algorithm>
#include <iterator>

#include "model/name_list.hpp"

namespace ophist::detail {
namespace {

struct HintRow {
  std::string_view attrs;
  std::string_view ops;           // Or else,
  std::string_view part_of_name;  // every op whose name has this in it.
  std::string_view reason;
  bool (*holds)(Value value) = nullptr;  // Null if it holds for every value.
};

bool refuses_bad_indices(Value policy) { return policy.s() == "DEFAULT" || policy.s() == "ERROR"; }

constexpr std::string_view kForGradients = "only the taking of gradients reads it";
constexpr std::string_view kForSpeed = "it only tunes speed or memory";
constexpr std::string_view kLabel = "it is only a label";

constexpr HintRow kHintRows[] = {
    {"debug_name", "VarHandleOp", {}, kLabel},
    {"metadata", {}, "Dataset", kLabel},
    {"grad_a grad_b", "MatMul", {}, "it only marks an operand as a gradient"},
    {"grad_x grad_y",
     "BatchMatMul BatchMatMulV2 BatchMatMulV3",
     {},
     "it only marks an operand as a gradient"},
    {"sparse_gradient", {}, "SparseSegment", kForGradients},
    {"validate_shape", "AssignVariableOp", {}, "it only checks the shape of the value"},
    {"identical_element_shapes", "TensorArrayV3", {}, "it only checks the shapes of the values"},
    {"output_shapes",
     "If StatelessIf While StatelessWhile Case StatelessCase",
     {},
     "it only states shapes that the functions give anyway"},
    {"parallel_iterations", "While StatelessWhile", {}, kForSpeed},
    {kLowerToSwitches, "If StatelessIf StatelessWhile Case", {}, kForSpeed},
    {"legacy_autotune buffer_size_min slack_period", "PrefetchDataset", {}, kForSpeed},
    {"use_inter_op_parallelism force_synchronous use_unbounded_threadpool parallel_copy",
     {},
     "Dataset",
     kForSpeed},
    {"algorithm ram_budget", "ModelDataset", {}, kForSpeed},
    {"is_files replicate_on_split",
     "TensorSliceDataset RangeDataset",
     {},
     "only the sharding of a dataset among workers reads it"},
    {"log_warning", {}, "IgnoreErrorsDataset", "it only adds to the log"},
    {"bad_indices_policy",
     {},
     "Nd",
     "a bad index is an error on the CPU anyway",
     refuses_bad_indices},
    {"bad_indices_policy",
     {},
     "TensorScatter",
     "a bad index is an error on the CPU anyway",
     refuses_bad_indices},
};

struct DispensableRow {
  std::string_view message;
  std::string_view fields;
};

// A release that lacks one of these skips it in a binary model, and runs that model the same.
constexpr DispensableRow kDispensableRows[] = {
    // Where nodes came from, and types that only the optimizer reads.
    {"GraphDef", "debug_info"},
    {"NodeDef", "experimental_debug_info experimental_type"},
    {"NodeDef.ExperimentalDebugInfo", "original_func_names"},
    {"OpDef", "is_distributed_communication"},
    {"OpDef.ArgDef", "handle_data experimental_full_type"},
    {"FullTypeDef", "i"},
    {"ResourceHandleProto", "dtypes_and_shapes"},
    {"FunctionDef", "arg_attr resource_arg_unique_id"},
    {"FunctionDefLibrary", "registered_gradients"},
    {"MetaGraphDef.MetaInfoDef", "stripped_default_attrs function_aliases"},
    {"SignatureDef", "defaults"},
    // How Python rebuilds its objects, which the graph's results do not depend on.
    {"MetaGraphDef", "object_graph_def"},
    {"FunctionSpec", "experimental_compile jit_compile"},
    {"SavedBareConcreteFunction", "function_spec"},
    {"SavedObject",
     "saveable_objects captured_tensor registered_name serialized_user_proto dependencies "
     "registered_saver"},
    {"SavedUserObject", "metadata"},
    {"SavedVariable", "device experimental_distributed_variable_components"},
    {"StructuredValue", "type_spec_value bounded_tensor_spec_value tensor_value numpy_value"},
    {"TypeSpecProto", "num_flat_components"},
};

}  // namespace

std::string_view why_only_a_hint(std::string_view op, std::string_view attr, Value value) {
  for (const HintRow& row : kHintRows) {
    if (!is_listed(attr, row.attrs)) continue;
    const bool is_for_op = row.ops.empty() ? op.find(row.part_of_name) != std::string_view::npos
                                           : is_listed(op, row.ops);
    if (is_for_op && (row.holds == nullptr || row.holds(value))) return row.reason;
  }
  return {};
}

bool is_dispensable_field(std::string_view message, std::string_view field) {
  return std::any_of(std::begin(kDispensableRows), std::end(kDispensableRows),
                     [&](const DispensableRow& row) {
                       return row.message == message && is_listed(field, row.fields);
                     });
}

}  // namespace ophist::detail
