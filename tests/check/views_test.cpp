// The views, on a binary model that a real TensorFlow wrote, so that a wrong field number shows.
#include <algorithm>
#include <type_traits>

#include "checking.hpp"
#include "support/encode.hpp"

namespace ophist::test {
namespace {

template <class T, class = void>
constexpr bool kGivesMetaGraphs = false;
template <class T>
constexpr bool kGivesMetaGraphs<T, std::void_t<decltype(std::declval<T>().meta_graphs())>> = true;
static_assert(kGivesMetaGraphs<const Model&> && !kGivesMetaGraphs<Model>);

template <class T, class = void>
constexpr bool kGivesServed = false;
template <class T>
constexpr bool kGivesServed<T, std::void_t<decltype(std::declval<T>().served())>> = true;
static_assert(kGivesServed<const Model&> && !kGivesServed<Model>);

template <class T, class = void>
constexpr bool kIsCheckedAgainst = false;
template <class T>
constexpr bool kIsCheckedAgainst<
    T, std::void_t<decltype(check_model(std::declval<Model>(), std::declval<T>()))>> = true;
static_assert(kIsCheckedAgainst<const Store&> && !kIsCheckedAgainst<Store>);
static_assert(!kIsCheckedAgainst<decltype(*load("path"))>);

template <class Items, class Test>
auto first_that(const Items& items, const Test& test) {
  const auto found = std::find_if(items.begin(), items.end(), test);
  REQUIRE((found != items.end()));
  return *found;
}

TEST_CASE("a SavedModel's signatures, and what its loader runs") {
  const Model model = must(Model::load(fixture("models/dense_loop")));
  CHECK((model.form() == Model::Form::kSavedModel && model.is_binary()));
  const MetaGraph meta = model.served();
  CHECK(meta.tags()[0] == "serve");
  CHECK(meta.tensorflow_version() == "2.18.0");
  CHECK(meta.graph().producer() == 1994);
  CHECK(meta.graph().min_consumer() == 12);
  CHECK(meta.filename_tensor() == "saver_filename:0");
  CHECK(contains(meta.restore_op(), "StatefulPartitionedCall"));
  CHECK(meta.init_op() == "NoOp");
  CHECK(
      first_that(meta.ops(), [](Op op) { return op.name() == "VarHandleOp"; }).attr("debug_name"));

  CHECK_FALSE(meta.signature("__saved_model_init_op").is_callable());
  CHECK_FALSE(meta.signature("other"));
  const Signature serving = meta.signature("serving_default");
  CHECK(serving.method_name() == "tensorflow/serving/predict");
  REQUIRE(serving.inputs().size() == 2);
  CHECK(serving.inputs()[1].name() == "x");
  const TensorInfo x = serving.inputs()[1].tensor();
  CHECK(x.name() == "serving_default_x:0");
  CHECK(x.dtype() == DType::kFloat);
  CHECK((x.shape().dims()[0].size() == -1 && x.shape().dims()[1].size() == 2));
  CHECK(serving.outputs()[0].name() == "y");
}

TEST_CASE("a SavedModel's functions and nodes") {
  const Model model = must(Model::load(fixture("models/dense_loop")));
  const Graph graph = model.served().graph();
  CHECK(graph.functions().size() == 8);
  const Function body =
      first_that(graph.functions(), [](Function f) { return contains(f.name(), "while_body"); });
  CHECK(graph.function(body.name()).nodes().size() == body.nodes().size());
  CHECK(body.rets().size() == body.signature().outputs().size());
  CHECK(contains(body.ret(body.signature().outputs()[0].name()), ":output:0"));
  CHECK(body.arg_attr(0, "_output_shapes").list().shapes().size() == 1);
  CHECK(body.attr("_input_shapes").list().shapes().size() == body.signature().inputs().size());
  CHECK_FALSE(body.control_rets().empty());

  const Node product = first_that(body.nodes(), [](Node n) { return n.op() == "MatMul"; });
  CHECK(product.attr("T").type() == DType::kFloat);
  CHECK_FALSE(product.attr("U"));
  CHECK(InputName::in_function(product.inputs()[1]).output == "value");
  const Function save =
      first_that(graph.functions(), [](Function f) { return contains(f.name(), "traced_save"); });
  CHECK(first_that(save.nodes(), [](Node n) { return n.op() == "SaveV2"; }).device() ==
        "/device:CPU:0");
}

TEST_CASE("the ops that a model uses") {
  const std::string own =
      "op { name: 'Shape' attr { name: 'out_type' type: 'type' default_value { type: DT_INT16 } } "
      "}";
  const std::string body =
      node("b", "Shape", typed("DT_FLOAT") + typed("DT_INT64", "out_type")) + node("p", "MaxPool");
  const Model model = must(Model::parse("meta_info_def { stripped_op_list { " + own +
                                        " } } graph_def { " + node("a", "Shape", typed("DT_HALF")) +
                                        node("c", "f") + library(function("f", body)) + '}'));
  const std::vector<UsedOp> ops = must(used_ops(model, catalog()));
  REQUIRE(ops.size() == 2);
  CHECK(ops[0].type_attrs.at(0).dtypes == Strings{"DT_FLOAT"});
  CHECK(ops[1].count == 2);
  CHECK(ops[1].type_attrs.at(0).dtypes == Strings{"DT_FLOAT", "DT_HALF"});
  CHECK(ops[1].type_attrs.at(1).dtypes == Strings{"DT_INT16", "DT_INT64"});
}

TEST_CASE("the names of inputs") {
  const auto parts = [](const InputName& name) {
    return Strings{name.is_control ? "^" : "", std::string(name.node), std::string(name.output),
                   name.has_index ? std::to_string(name.index) : ""};
  };
  CHECK(parts(InputName::in_graph("a/b")) == Strings{"", "a/b", "", ""});
  CHECK(parts(InputName::in_graph("a:12")) == Strings{"", "a", "", "12"});
  CHECK(parts(InputName::in_graph("^a")) == Strings{"^", "a", "", ""});
  CHECK(parts(InputName::in_function("a:1")) == Strings{"", "a", "", "1"});
  CHECK(parts(InputName::in_function("a:out")) == Strings{"", "a", "out", ""});
  CHECK(parts(InputName::in_function("a:out:2")) == Strings{"", "a", "out", "2"});
}

TEST_CASE("a model keeps a temporary string") {
  const Model model = must(Model::parse(node("a", "NoOp", "experimental_type {}")));
  const Store releases = catalog();
  const std::string other(200, 'x');
  CHECK(contains(must(check_model(model, releases)).problems.at(0).location.excerpt, "NoOp"));
}

TEST_CASE("what is not a model is named") {
  const auto message = [](const std::string& bytes) {
    return must_fail(Model::parse(bytes)).message;
  };
  CHECK(contains(message(""), "empty"));
  CHECK(contains(message(op_with("")), "list of ops"));
  CHECK(contains(message(read_file(fixture("every_field.pb"))), "list of ops"));
  CHECK(contains(message("name: 'net' layer { type: 'Conv' }"), "text, but of some other message"));
  const std::string onnx =
      varint_field(1, 8) + bytes_field(2, "pytorch") + bytes_field(7, bytes_field(2, "main"));
  CHECK(contains(message(onnx), "binary protobuf, but of some other message"));
  CHECK(contains(message(read_file(fixture("models/dense_loop/fingerprint.pb"))),
                 "some other message"));
  CHECK(contains(message(read_file(fixture("models/dense_loop/saved_model.pb")).substr(0, 9000)),
                 "cut short"));
}

}  // namespace
}  // namespace ophist::test
