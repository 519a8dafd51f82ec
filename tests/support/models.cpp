#include "support/models.hpp"

#include "support/support.hpp"

namespace ophist::test {

Store three_releases() {
  const std::string common = R"pb(
    op {
      name: "Source"
      output_arg { name: "y" type_attr: "T" }
      attr { name: "T" type: "type" }
    }
    op {
      name: "Variable"
      output_arg { name: "y" type: DT_FLOAT is_ref: true }
    }
    op {
      name: "Assign"
      input_arg { name: "x" type: DT_FLOAT is_ref: true }
    }
    op {
      name: "Sum"
      input_arg { name: "x" type: DT_FLOAT number_attr: "N" }
      attr { name: "N" type: "int" has_minimum: true minimum: 1 }
    }
    op {
      name: "Pair"
      output_arg { name: "y" type_list_attr: "L" }
      attr { name: "L" type: "list(type)" }
    }
    op { name: "Merge" }
    op { name: "NextIteration" }
    op {
      name: "Retired"
      deprecation { version: 15 }
    })pb";
  const std::string before = common + R"(
    op { name: "VarHandleOp" }
    op { name: "Work" })";
  const std::string after = common + R"(
    op { name: "VarHandleOp" attr { name: "debug_name" type: "string" default_value { s: "" } } }
    op { name: "Work" attr { name: "fast" type: "bool" default_value { b: false } }
         attr { name: "fill" type: "tensor"
                default_value { tensor { dtype: DT_INT32 tensor_shape { dim { size: 2 } } int_val: 1 } } } }
    op { name: "Fresh" })";
  return must(load_all({{"old", "old", {10, DType::kUInt64, false}, before},
                        {"mid", "mid", {20, DType::kUInt64, true}, before},
                        {"new", "new", {30, DType::kUInt4, true}, after}}));
}

std::string function(const std::string& name, const std::string& nodes,
                     const std::string& signature) {
  return "function { signature { name: '" + name + "' " + signature + " } " +
         (nodes.empty() ? "" : replaced(nodes, "node {", "node_def {")) + "} ";
}

}  // namespace ophist::test
