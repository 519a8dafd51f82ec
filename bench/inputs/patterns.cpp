// Inputs that are one pattern, written many times with a new number in each.
#include <fstream>

#include "inputs/generate.hpp"
#include "measure.hpp"

namespace ophist::bench {
namespace {

// `count` copies of `pattern`. In each, '@' is its index, and '%' is half of that.
std::string numbered(std::string_view pattern, std::size_t first, std::size_t count) {
  std::string text;
  for (std::size_t index = first; index < first + count; ++index) {
    for (const char c : pattern) {
      if (c == '@' || c == '%') {
        text += std::to_string(c == '@' ? index : index / 2);
      } else {
        text += c;
      }
    }
  }
  return text;
}

constexpr std::string_view kLayer = R"(# Layer @ follows layer %.
layer {
  name: "layer_@"
  size: 64  # Units.
  kernel { shape: [3, 3] init: GLOROT }
}
)";

constexpr std::string_view kCallInGraph = R"(node {
  name: "call_@"
  op: "PartitionedCall"
  input: "x"
  attr { key: "Tin" value { list { type: DT_FLOAT } } }
  attr { key: "Tout" value { list { type: DT_FLOAT } } }
  attr { key: "f" value { func { name: "step_@" } } }
}
)";

constexpr std::string_view kFunctionStart = R"(function {
  signature {
    name: "step_@"
    input_arg { name: "x" type: DT_FLOAT }
    output_arg { name: "y" type: DT_FLOAT }
  }
  node_def {
    name: "square_@"
    op: "MatMul"
    input: "x"
    input: "x"
    attr { key: "T" value { type: DT_FLOAT } }
    attr { key: "grad_a" value { b: false } }
  }
)";

constexpr std::string_view kCallAndReturn = R"(  node_def {
    name: "inner"
    op: "PartitionedCall"
    input: "square_@:product:0"
    attr { key: "Tin" value { list { type: DT_FLOAT } } }
    attr { key: "Tout" value { list { type: DT_FLOAT } } }
    attr { key: "f" value { func { name: "step_%" } } }
  }
  ret { key: "y" value: "inner:output:0" }
}
)";

constexpr std::string_view kRegistration = R"source(
// Pools the rows of each segment. See the notes on variant % before changing the attrs.
REGISTER_OP("SegmentPool@")
    .Input("values: T")
    .Input("segment_ids_@: Tindices")
    .Input("weights: N * float")
    .Output("pooled: T")
    .Attr("T: {half, bfloat16, float, double}")
    .Attr("Tindices: {int32, int64} = DT_INT32")
    .Attr("N: int >= 1")
    .Attr("mode_@: {'sum', 'mean', 'sqrtn'} = 'mean'")
    .Attr("strides: list(int) = [1, @]")
    .SetShapeFn([](shape_inference::InferenceContext* c) {
      shape_inference::ShapeHandle values;
      TF_RETURN_IF_ERROR(c->WithRankAtLeast(c->input(0), 1, &values));
      if (c->num_inputs() < 3) return errors::InvalidArgument("expected weights for op @");
      c->set_output(0, c->Matrix(c->UnknownDim(), c->Dim(values, 1)));
      return OkStatus();
    })
    .Doc(R"doc(
Pools the rows of each segment, in variant @.

values: The rows to pool.
pooled: One row for each segment.
)doc");
)source";

constexpr std::string_view kVariable = R"(node {
  name: "variable_@"
  op: "VarHandleOp"
  attr { key: "debug_name" value { s: "variable_@/" } }
  attr { key: "dtype" value { type: DT_FLOAT } }
  attr { key: "shape" value { shape { dim { size: @ } } } }
}
node { name: "disable_@" op: "DisableCopyOnRead" input: "variable_@" }
node {
  name: "read_@"
  op: "ReadVariableOp"
  input: "variable_@"
  input: "^disable_@"
  attr { key: "dtype" value { type: DT_FLOAT } }
}
)";

constexpr std::string_view kLogLines =
    "I tensorflow_serving/core/loader_harness.cc:74] Loading servable version {name: model_@}\n"
    "I tensorflow/cc/saved_model/reader.cc:32] Reading SavedModel from: /models/model_@/1\n"
    "I tensorflow/cc/saved_model/loader.cc:206] Restoring SavedModel bundle.\n"
    "E tensorflow_serving/util/retrier.cc:37] Loading servable: {name: model_@ version: 1} failed: "
    "Not found: Op type not registered 'Custom%' in binary running on host.\n"
    "E tensorflow_serving/util/retrier.cc:37] Loading servable: {name: other_@ version: 1} failed: "
    "Not found: Op type not registered 'DisableCopyOnRead' in binary running on host.\n";

std::string varint(std::size_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
  return bytes + static_cast<char>(value);
}

// A field of bytes or a message. It goes on for `more` bytes after those that are given.
std::string wire_field(std::size_t number, const std::string& bytes, std::size_t more = 0) {
  return varint(number << 3 | 2) + varint(bytes.size() + more) + bytes;
}

std::string wire_number(std::size_t number, std::size_t value) {
  return varint(number << 3) + varint(value);
}

// A float constant of a binary GraphDef, up to the `size` bytes of its tensor_content.
std::string constant_before_content(const std::string& name, std::size_t size) {
  const auto attr = [](const std::string& key, const std::string& value, std::size_t more) {
    return wire_field(5, wire_field(1, key) + wire_field(2, value, more), more);
  };
  const std::string shape = wire_field(2, wire_field(2, wire_number(1, size / sizeof(float))));
  const std::string tensor = wire_number(1, 1) + shape + wire_field(4, "", size);
  return wire_field(1,
                    wire_field(1, name) + wire_field(2, "Const") +
                        attr("dtype", wire_number(6, 1), 0) +
                        attr("value", wire_field(8, tensor, size), size),
                    size);
}

}  // namespace

std::string layer_name(std::size_t index) { return numbered("layer_@", index, 1); }
std::string generate_layers(std::size_t layers) { return numbered(kLayer, 0, layers); }

std::string generate_functions(std::size_t nodes) {
  const std::size_t count = nodes / 3;
  return R"(node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } })" +
         ('\n' + numbered(kCallInGraph, 0, count)) + "library {\n" +
         numbered(kFunctionStart, 0, 1) +
         "  ret { key: \"y\" value: \"square_0:product:0\" }\n}\n" +
         numbered(std::string(kFunctionStart).append(kCallAndReturn), 1, count - 1) + "}\n";
}

std::string generate_variables(std::size_t nodes) { return numbered(kVariable, 0, nodes / 3); }
std::string generate_log(std::size_t lines) { return numbered(kLogLines, 0, lines / 5); }

std::string generate_source(std::size_t ops) {
  return "#include \"tensorflow/core/framework/op.h\"\n" + numbered(kRegistration, 0, ops);
}

void write_binary_weights(const std::string& path, std::size_t constants, std::size_t size) {
  std::ofstream file(path, std::ios::binary);
  for (std::size_t i = 0; i < constants; ++i) {
    file << constant_before_content("weights_" + std::to_string(i), size);
    file.seekp(static_cast<std::streamoff>(size - 1), std::ios::cur).put('\0');
  }
  require(file.flush().good(), path + " can be written");
}

}  // namespace ophist::bench
