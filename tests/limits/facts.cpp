#include <limits>
#include <sstream>

#include "limits/graphs.hpp"

namespace ophist::test::limits {
namespace {

using detail::Truth;

std::string reader_of(const std::string& input) { return node("n", "Identity", reads({input})); }

// The shape of `y`, as "[2,?,3]", or "?" if its rank is not known.
std::string shape_of_y(const std::string& graph, const std::string& output = "y") {
  const auto dims = Subject(graph + reader_of(output)).facts().shape(0);
  if (!dims) return "?";
  std::string text;
  for (const std::int64_t size : *dims) text += (size < 0 ? "?" : std::to_string(size)) + ",";
  return "[" + text.substr(0, text.size() - 1) + "]";
}

// The shape that `op` gives, where `x` is [?,8,8,6] and `c` is a constant vector.
std::string after(const std::string& op, const Strings& inputs, const Numbers& c = {},
                  const std::string& attrs = "") {
  return shape_of_y(placeholder("x", {-1, 8, 8, 6}) + placeholder("w", {3, 3, 6, 2}) +
                    node("any", "Placeholder") + int_vector("c", c) + int_scalar("last", -1) +
                    node("y", op, reads(inputs) + attrs));
}

std::string stated(const std::string& shapes) {
  return attr("_output_shapes", "list { " + shapes + "}");
}

// A function of one float `a` that returns `result`.
std::string function_of_a(const std::string& name, const std::string& nodes,
                          const std::string& result = "a", const std::string& more = "") {
  std::string body;
  std::istringstream lines(nodes);
  for (std::string line; std::getline(lines, line);) body += replaced(line, "node {", "node_def {");
  return "function { signature { name: '" + name +
         "' input_arg { name: 'a' type: DT_FLOAT } output_arg { name: 'r' type: DT_FLOAT } } " +
         body + "ret { key: 'r' value: '" + result + "' } " + more + "}\n";
}

std::string library(const std::string& functions) { return "library { " + functions + "}\n"; }

std::string names_function(const std::string& key, const std::string& name) {
  return attr(key, "func { name: '" + name + "' }");
}

std::string call(const std::string& name, const std::string& input) {
  return node(name, "PartitionedCall", reads({input}) + names_function("f", "f"));
}

Truth fusion_with(const std::string& readers) {
  return Subject(node("n", "Conv2D", reads({"x", "w"})) + placeholder("b", {4}) + readers)
      .facts()
      .is_fused();
}

std::string biased(const std::string& input) { return node("y", "BiasAdd", reads({input, "b"})); }

}  // namespace

TEST_CASE("a shape is read where the model states it") {
  CHECK(shape_of_y(node("y", "Custom")) == "?");
  const std::string two = node("y", "Custom", stated(shape_text({1}) + shape_text({-1, 5})));
  CHECK(shape_of_y(two) == "[1]");
  CHECK(shape_of_y(two, "y:1") == "[?,5]");
  CHECK(shape_of_y(two, "y:2") == "?");
  CHECK(shape_of_y(two, "^y") == "?");
  CHECK(shape_of_y(
            node("v", "VarHandleOp", attr("shape", shape_text({3, 4})) + stated(shape_text({}))) +
            node("y", "ReadVariableOp", reads({"v"}))) == "[3,4]");
  CHECK(shape_of_y(placeholder("x", {2, -1}) +
                   node("y", "Relu", reads({"x"}) + stated(shape_text({-1, 5})))) == "[2,5]");
}

TEST_CASE("an empty shape of a Placeholder is a scalar only in a graph that is new enough") {
  CHECK(shape_of_y(placeholder("y", {}) + "versions { producer: 21 }") == "?");
  CHECK(shape_of_y(placeholder("y", {}) + "versions { producer: 22 }") == "[]");
}

TEST_CASE("in a function, an output is found by its name") {
  const std::string top_k = node("y", "TopKV2", stated(shape_text({1}) + shape_text({2})));
  CHECK(Subject(library(function_of_a("f", top_k + reader_of("y:indices:0")))).facts().dim(0, 0) ==
        2);
  CHECK_FALSE(
      Subject(library(function_of_a("f", top_k + reader_of("y:other:0")))).facts().dim(0, 0));
}

TEST_CASE("the channels are followed through the ops of an image model") {
  const std::string strides = ints_attr("strides", {1, 1, 1, 1});
  CHECK(after("Conv2D", {"any", "w"}, {}, strides) == "[?,?,?,2]");
  CHECK(after("Conv2D", {"any", "w"}, {}, strides + string_attr("data_format", "NCHW")) ==
        "[?,2,?,?]");
  CHECK(after("DepthwiseConv2dNative", {"x", "w"}) == "[?,?,?,12]");
  CHECK(after("Conv2DBackpropInput", {"c", "w", "x"}, {1, 9, 9, 6}) == "[1,9,9,6]");
  CHECK(after("Conv2DBackpropInput", {"c", "w", "x"}, {9, 9}) == "?");
  CHECK(after("MaxPool", {"x"}, {}, ints_attr("ksize", {1, 2, 2, 1})) == "[?,?,?,6]");
  CHECK(after("MaxPool", {"x"}, {}, ints_attr("ksize", {1, 1, 1, 2})) == "?");
  CHECK(after("ResizeBilinear", {"x", "c"}, {4, 4}) == "[?,?,?,6]");
  CHECK(after("SpaceToDepth", {"x"}, {}, int_attr("block_size", 2)) == "[?,?,?,24]");
  CHECK(after("SpaceToBatchND", {"x", "c"}, {2, 2}) == "[?,?,?,6]");
  CHECK(after("SpaceToBatchND", {"x", "c"}, {2, 2, 2}) == "[?,?,?,?]");
  CHECK(after("TensorArrayGatherV3", {"any"}, {}, attr("element_shape", shape_text({8, 3}))) ==
        "[?,8,3]");
  CHECK(after("FusedBatchNormV3", {"x"}) == "[?,8,8,6]");
}

TEST_CASE("shapes are followed through ops that rearrange a tensor") {
  CHECK(after("Reshape", {"any", "c"}, {-1, 4}) == "[?,4]");
  CHECK(after("Pad", {"x", "c"}, {0, 0, 1, 1, 0, 0, 1, 2}) == "[?,10,8,9]");
  CHECK(after("Transpose", {"x", "c"}, {0, 3, 1, 2}) == "[?,6,8,8]");
  CHECK(after("ConcatV2", {"x", "x", "last"}, {}, int_attr("N", 2)) == "[?,8,8,12]");
  CHECK(after("ConcatV2", {"x", "any", "last"}, {}, int_attr("N", 2)) == "[?,8,8,?]");
  CHECK(after("Split", {"last", "x"}, {}, int_attr("num_split", 2)) == "[?,8,8,3]");
  CHECK(after("ExpandDims", {"x", "last"}) == "[?,8,8,6,1]");
  CHECK(after("Squeeze", {"x"}, {}, ints_attr("squeeze_dims", {0})) == "[8,8,6]");
  CHECK(after("Squeeze", {"x"}) == "?");
  CHECK(after("Mean", {"x", "c"}, {1, -2}) == "[?,6]");
  CHECK(after("Mean", {"x", "c"}, {1, 2}, attr("keep_dims", "b: true")) == "[?,1,1,6]");
  CHECK(after("Gather", {"w", "c"}, {0, 1}) == "[2,3,6,2]");
  CHECK(after("StridedSlice", {"x", "c", "c", "c"}, {1, 1, 1},
              int_attr("shrink_axis_mask", 1) + int_attr("begin_mask", 2) +
                  int_attr("end_mask", 2)) == "[8,?,6]");
  CHECK(after("Merge", {"x", "w"}, {}, int_attr("N", 2)) == "[?,?,?,?]");
}

TEST_CASE("broadcasting gives a size only where no operand can change it") {
  CHECK(after("AddV2", {"c", "x"}, {1}) == "[?,8,8,6]");
  const auto last_of_sum = [](std::int64_t size) {
    return Subject(node("any", "Placeholder") + placeholder("b", {size}) +
                   node("y", "Mul", reads({"any", "b"})) + reader_of("y"))
        .facts()
        .dim(0, -1);
  };
  CHECK(last_of_sum(6) == 6);
  CHECK_FALSE(last_of_sum(1));
}

TEST_CASE("an integer is followed through copies, casts and arithmetic on shapes") {
  const auto value_of_y = [](const std::string& graph) {
    return Subject(graph + reader_of("y")).facts().constant(0);
  };
  const auto bytes = [](const std::string& content) {
    return node("c", "Const",
                attr("value", "tensor { dtype: DT_INT64 tensor_content: '" + content + "' }")) +
           node("y", "Cast", reads({"c"}) + type_attr("DstT", "INT32"));
  };
  CHECK(value_of_y(bytes(R"(\3\0\0\0\0\0\0\0)")) == 3);
  CHECK_FALSE(value_of_y(bytes(R"(\3\0\0\0\1\0\0\0)")));
  CHECK(value_of_y(node("y", "Const", attr("value", "tensor { dtype: DT_INT32 }"))) == 0);
  CHECK(value_of_y(node("y", "StatelessRandomGetAlg")) == 1);
  CHECK_FALSE(value_of_y(int_scalar("c", 3) + node("y", "PlaceholderWithDefault", reads({"c"}))));

  const std::string size =
      placeholder("x", {-1, 7}) + node("shape", "Shape", reads({"x"})) + int_vector("one", {1}) +
      node("size", "StridedSlice",
           reads({"shape", "one", "one", "one"}) + int_attr("shrink_axis_mask", 1));
  CHECK(shape_of_y(size + node("sizes", "Pack", reads({"other", "size"}) + int_attr("N", 2)) +
                   node("y", "Fill", reads({"sizes"}))) == "[?,7]");
}

TEST_CASE("an argument has what all of the model's calls agree on") {
  const std::string graph = library(function_of_a("f", reader_of("a"))) + placeholder("p", {2, 5}) +
                            placeholder("q", {3, 5}) + call("first", "p") +
                            node("second", "f", reads({"q"}));
  const Subject subject(graph);
  CHECK(subject.facts().dim(0, 1) == 5);
  CHECK_FALSE(subject.facts().dim(0, 0));
  CHECK_MESSAGE(!subject.facts().shape(0), "a program may call it with any other");
  CHECK_FALSE(
      Subject(graph + node("map", "MapDataset", names_function("f", "f"))).facts().dim(0, 1));

  const std::string shapes = attr("_input_shapes", "list { " + shape_text({4}) + "}");
  CHECK(Subject(library(function_of_a("f", reader_of("a"), "a", shapes))).facts().shape(0) ==
        Numbers{4});
}

TEST_CASE("a constant reaches a branch, and a loop that does not change it") {
  const std::string branch =
      node("if", "If", reads({"test", "c"}) + names_function("then_branch", "f"));
  const std::string loop = node("while", "While", reads({"c"}) + names_function("body", "f"));
  const auto inside = [](const std::string& caller, const std::string& op) {
    const std::string body =
        function_of_a("f", reader_of("a") + node("next", op, reads({"a"})), "next:output:0");
    return Subject(int_scalar("c", 3) + caller + library(body)).facts().constant(0);
  };
  CHECK(inside(branch, "Reshape") == 3);
  CHECK(inside(loop, "Identity") == 3);
  CHECK_FALSE(inside(loop, "Reshape"));
}

TEST_CASE("cycles, long chains and absurd sizes give no fact") {
  CHECK(shape_of_y(node("y", "Identity", reads({"y"}))) == "?");
  CHECK(shape_of_y(library(function_of_a("f", call("again", "a"), "again:output:0")) +
                   call("y", "y")) == "?");
  std::string chain = placeholder("0", {3});
  for (int i = 1; i <= 5000; ++i)
    chain += node(std::to_string(i), "Relu", reads({std::to_string(i - 1)}));
  CHECK(shape_of_y(chain, "50") == "[3]");
  CHECK(shape_of_y(chain, "5000") == "?");
  constexpr std::int64_t kHuge = std::numeric_limits<std::int64_t>::max();
  CHECK(after("SpaceToDepth", {"x"}, {}, int_attr("block_size", kHuge)) == "[?,?,?,?]");
  CHECK(after("ConcatV2", {"x", "last"}, {}, int_attr("N", kHuge)) == "?");
  CHECK(after("Pack", {"x"}, {}, int_attr("N", -1)) == "?");
  CHECK(after("Transpose", {"x", "c"}, {9, -1}) == "[?,?]");
}

TEST_CASE("a convolution is fused with a bias or an inference norm that is its only reader") {
  CHECK(fusion_with(biased("n")) == Truth::kYes);
  CHECK(fusion_with(node("i", "Identity", reads({"n"})) + biased("i")) == Truth::kYes);
  CHECK(fusion_with(node("y", "FusedBatchNormV3",
                         reads({"n"}) + attr("is_training", "b: false"))) == Truth::kYes);
  CHECK(fusion_with(node("y", "FusedBatchNormV3", reads({"n"}))) == Truth::kNo);
  CHECK(fusion_with(node("r", "Relu", reads({"n"})) + biased("r")) == Truth::kNo);
}

TEST_CASE("a fusion is in doubt where it turns on what else Grappler does") {
  CHECK(fusion_with(biased("n") + node("r", "Relu", reads({"n"}))) == Truth::kMaybe);
  CHECK(fusion_with(node("s", "Squeeze", reads({"n"})) + biased("s")) == Truth::kMaybe);
  CHECK(fusion_with(call("c", "n") + library(function_of_a("f", biased("a")))) == Truth::kMaybe);
  CHECK(
      fusion_with(node("zeros", "Const", attr("value", "tensor { dtype: DT_FLOAT float_val: 0 }")) +
                  node("y", "BiasAdd", reads({"n", "zeros"}))) == Truth::kMaybe);
}

}  // namespace ophist::test::limits
