// How new nodes are joined to the rest of a model, and what else changes with them.
#include "fix/converting.hpp"
#include "model/schema.hpp"
#include "support/encode.hpp"

namespace ophist::test::converting {
namespace {

std::string square(const std::string& name, const std::string& names,
                   const std::string& more = "") {
  return node(name, "Square", inputs(names) + typed("T", "INT8") + more);
}

std::string with_fields(std::string function_text, const std::string& fields) {
  return function_text.insert(function_text.rfind('}'), fields);
}

// A function whose op no release before 2.10 has.
std::string spare_function(const std::string& name) {
  return function(name,
                  node("top", "ApproxTopK", inputs("x") + typed("T", "FLOAT") + attr("k", "i: 1")),
                  "input_arg { name: 'x' type: DT_FLOAT }");
}

std::string call_of(const std::string& callee) {
  return node("call", "PartitionedCall",
              inputs("x") + attr("f", "func { name: '" + callee + "' }") +
                  attr("Tin", "list { type: DT_FLOAT }") + attr("Tout", "list {}"));
}

Strings names_of(List<Op> ops) {
  Strings names;
  for (const Op op : ops) names.emplace_back(op.name());
  return names;
}

TEST_CASE_FIXTURE(Converter, "a node keeps its name, its device and its control inputs") {
  const std::string graph = given("x", "INT8") + node("y/Cast", "NoOp") +
                            square("y", "x ^y/Cast", "device: '/cpu:0' ") +
                            node("after", "Identity", inputs("y:0 ^y") + typed("T", "INT8"));
  CHECK(fixed_nodes(graph, "2.4") == Strings{"y/Cast = NoOp()",
                                             "y/Cast_1 = Cast(x ^y/Cast) DstT=int32 SrcT=int8",
                                             "y/Square = Square(y/Cast_1) T=int32",
                                             "y = Cast(y/Square ^y/Cast) DstT=int8 SrcT=int32",
                                             "after = Identity(y:0 ^y) T=int8"});
  const std::string text = fixed(graph, "2.4");
  const Model copy = must(Model::parse(text));
  for (const std::size_t i : {2U, 3U, 4U}) {
    CHECK(copy.meta_graphs()[0].graph().nodes()[i].device() == "/cpu:0");
  }
}

TEST_CASE_FIXTURE(Converter, "inputs that stand for lists are gathered, to name each tensor") {
  const auto last_nodes = [&](const std::string& op, const std::string& fields) {
    const std::string body =
        node("one", "Split", inputs("axis x") + typed("T", "UINT32") + attr("num_split", "i: 1")) +
        node("both", "IdentityN",
             inputs("x x") + attr("T", "list { type: [DT_UINT32, DT_UINT32] }")) +
        node("m", op, fields + typed("T", "UINT32"));
    const std::string whole = function(
        "g", body,
        "input_arg { name: 'x' type: DT_UINT32 } input_arg { name: 'axis' type: DT_INT32 }");
    const Model copy = must(Model::parse(fixed("library { " + whole + '}', "2.4")));
    const Strings nodes = listing(copy.meta_graphs()[0].graph().functions()[0].nodes());
    return Strings(nodes.begin() + 2, nodes.end());
  };
  CHECK(last_nodes("Mul", inputs("both:output ^one")) ==
        Strings{"m/IdentityN = IdentityN(both:output ^one) T=[uint32, uint32]",
                "m/Cast = Cast(m/IdentityN:output:0) DstT=int32 SrcT=uint32",
                "m/Cast_1 = Cast(m/IdentityN:output:1) DstT=int32 SrcT=uint32",
                "m/Mul = Mul(m/Cast:y:0 m/Cast_1:y:0) T=int32",
                "m = Cast(m/Mul:z:0 ^one) DstT=uint32 SrcT=int32"});
  CHECK(last_nodes("ClipByValue", inputs("both:output one:output")).at(0) ==
        "m/IdentityN = IdentityN(both:output one:output) T=[uint32, uint32, uint32]");
}

TEST_CASE_FIXTURE(Converter, "in a function, consumers and rets name the outputs of the new op") {
  const std::string body =
      node("m", "Mul", inputs("x x") + typed("T", "UINT32")) +
      node("f", "Cast", inputs("m:z") + typed("SrcT", "UINT32") + typed("DstT", "FLOAT")) +
      node("top", "TopKV2", inputs("f:y:0 k") + typed("T", "FLOAT") + typed("index_type", "INT64"));
  const std::string signature =
      "input_arg { name: 'x' type: DT_UINT32 } input_arg { name: 'k' type: DT_INT32 } "
      "output_arg { name: 'a' type: DT_UINT32 } output_arg { name: 'b' type: DT_INT64 }";
  const std::string rets =
      "ret { key: 'a' value: 'm:z:0' } ret { key: 'b' value: 'top:indices:0' }";
  const std::string text =
      fixed("library { " + with_fields(function("g", body, signature), rets) + '}', "2.4");
  const Model copy = must(Model::parse(text));
  const Function changed = copy.meta_graphs()[0].graph().functions()[0];
  CHECK(listing(changed.nodes()) ==
        Strings{"m/Cast = Cast(x) DstT=int32 SrcT=uint32",
                "m/Cast_1 = Cast(x) DstT=int32 SrcT=uint32",
                "m/Mul = Mul(m/Cast:y:0 m/Cast_1:y:0) T=int32",
                "m = Cast(m/Mul:z:0) DstT=uint32 SrcT=int32",
                "f = Cast(m:y) DstT=float SrcT=uint32", "top/TopKV2 = TopKV2(f:y:0 k) T=float",
                "top/Cast = Cast(top/TopKV2:indices:0) DstT=int64 SrcT=int32",
                "top = IdentityN(top/TopKV2:values:0 top/Cast:y:0) T=[float, int64]"});
  CHECK(changed.ret("a") == "m:y:0");
  CHECK(changed.ret("b") == "top:output:1");
}

TEST_CASE_FIXTURE(Converter, "a graph that is written in several parts is edited as one") {
  const std::string first = given("x", "INT8") + square("y", "x");
  const std::string second = square("z", "y");
  const auto in_meta_graph = [](const std::string& graph) {
    return bytes_field(2, encode(detail::schema::kGraph, graph));
  };
  const std::string bytes =
      fix(in_meta_graph(first) + in_meta_graph(second), request_for("2.4")).bytes;
  const Model copy = must(Model::parse(bytes));
  CHECK(listing(copy.meta_graphs()[0].graph().nodes()) == fixed_nodes(first + second, "2.4"));
}

TEST_CASE_FIXTURE(Converter, "a rewritten text node keeps its comments and its line ends") {
  const std::string front = "# Old.\r\nnode { name: 'x' op: 'Placeholder' " +
                            typed("dtype", "FLOAT") +
                            "}\r\n# Sum.\r\nnode {\r\n  name: 'y'  # Fetched.\r\n  op: ";
  const std::string back = "\r\n  input: ['x', 'x']\r\n  " + typed("T", "FLOAT") + "\r\n}\r\n";
  CHECK(fixed(front + "'AddV2'" + back, "1.3") == front + "\"Add\"" + back);
}

TEST_CASE_FIXTURE(Converter, "the model's own op list gains and loses ops with its nodes") {
  const std::string graph = given("x", "INT8") + square("y", "x") + given("h", "RESOURCE") +
                            node("hint", "DisableCopyOnRead", inputs("h"));
  const std::string list =
      must(to_text({store.history("DisableCopyOnRead").at(1), store.history("Placeholder").at(1),
                    store.history("Square").in(request_for("2.18").release)}));
  const std::string text =
      "meta_info_def { stripped_op_list { " + list + " } } graph_def { " + graph + '}';
  for (const std::string& bytes : {text, encode(detail::schema::kMetaGraph, text)}) {
    const FixRequest request = request_for("2.4");
    const std::string fixed_bytes = fix(bytes, request).bytes;
    const Model copy = must(Model::parse(fixed_bytes));
    const List<Op> ops = copy.meta_graphs()[0].ops();
    CHECK(names_of(ops) == Strings{"Cast", "Identity", "Placeholder", "Square"});
    CHECK(identical(ops[0], store.history("Cast").in(request.release), Docs::kNone));
  }
}

TEST_CASE_FIXTURE(Converter, "a text model loses the fields that the release cannot parse") {
  const auto graph = [](const std::string& in_node, const std::string& at_top) {
    return "node {\n  name: 'a'\n  op: 'NoOp'\n" + in_node + "}\n" + at_top;
  };
  const std::string type = "  experimental_type { type_id: TFT_PRODUCT }\n";
  const std::string text = graph(type, "debug_info { files: 'a.py' }\n");
  CHECK(fix(text, request_for("2.8")).bytes == graph(type, ""));
  const FixedModel older = fix(text, request_for("2.6"));
  CHECK(older.bytes == graph("", ""));
  REQUIRE(older.report.removed_fields.size() == 2);
  CHECK(older.report.removed_fields[1].field == "node.experimental_type");
  CHECK(fix(graph("  devise: '/cpu:0'\n", ""), request_for("2.6")).report.obstacles.size() == 1);
}

TEST_CASE_FIXTURE(Converter, "functions that the graph never calls are dropped on request") {
  const std::string argument = "input_arg { name: 'x' type: DT_FLOAT }";
  const auto model = [&](const std::string& called, const std::string& spare,
                         const std::string& objects) {
    return "graph_def { " + given("x", "FLOAT") + call_of(called) + "library { " +
           function("used", "", argument) + spare + "} } object_graph_def { " + objects + '}';
  };
  const std::string spare = spare_function("inner") +
                            function("outer", call_of("inner"), argument) +
                            "gradient { function_name: 'used' gradient_func: 'outer' } ";
  const std::string objects =
      "nodes { function { concrete_functions: ['outer', 'used'] } } "
      "nodes { bare_concrete_function { concrete_function_name: 'outer' } } "
      "concrete_functions { key: 'outer' } concrete_functions { key: 'used' } ";

  FixRequest request = request_for("2.8");
  const FixReport refusal = fix(model("used", spare, objects), request).report;
  CHECK(refusal.obstacles.at(0).function == "inner");
  CHECK(refusal.obstacles_are_unused);
  CHECK(refusal.alternative.label() == "2.10.0");

  request.drop_unused = true;
  const FixedModel result = fix(model("used", spare, objects), request);
  CHECK(result.report.dropped_functions == Strings{"inner", "outer"});
  CHECK_FALSE(contains(result.bytes, "outer"));
  const auto document = must(pbtxt::Document::parse(result.bytes));
  CHECK(document["object_graph_def"]["nodes"][1]["user_object"]);
  CHECK(document["object_graph_def"]["concrete_functions"].size() == 1);

  const FixReport needed = fix(model("outer", spare, objects), request).report;
  CHECK(needed.obstacles.size() == 1);
  CHECK_FALSE(needed.obstacles_are_unused);
}

TEST_CASE_FIXTURE(Converter, "up to 2.7, a function does without XLA if that keeps its result") {
  const std::string compile = attr("_XlaMustCompile", "b: true");
  const auto graph = [&](const std::string& body) {
    const std::string callee = with_fields(
        function("f", body, "input_arg { name: 'x' type: DT_FLOAT } control_output: 'n'"),
        compile + "control_ret { key: 'n' value: 'n' }");
    return given("x", "FLOAT") + with_fields(call_of("f"), compile) + "library { " + callee + '}';
  };
  const std::string plain = graph(node("n", "Neg", inputs("x") + typed("T", "FLOAT")));
  const FixedModel result = fix(plain, request_for("2.4"));
  CHECK_FALSE(contains(result.bytes, "_XlaMustCompile"));
  CHECK(result.report.runs == Runs::kYes);
  CHECK(result.report.removed.size() == 2);
  CHECK(fixed(plain, "2.8") == plain);

  const std::string random = graph(node("n", "RandomShuffle", inputs("x") + typed("T", "FLOAT")));
  CHECK(contains(fix(random, request_for("2.4")).report.obstacles.at(0).message, "random numbers"));
  CHECK(fix(random, request_for("2.4")).report.alternative.label() == "2.8.1");
  const std::string kernelless = graph(
      node("n", "Softsign", inputs("x") + typed("T", "FLOAT") + attr("_kernel", "s: 'none'")));
  CHECK(adapters(kernelless, "2.4") == Strings{"refused"});
  const std::string of_xla = graph(node("n", "XlaSort", inputs("x") + typed("T", "FLOAT")));
  CHECK(adapters(of_xla, "2.4") == Strings{"refused"});
  CHECK(fixed(of_xla, "2.8") == of_xla);
}

TEST_CASE_FIXTURE(Converter, "an inferred release gets what suits the older neighbour") {
  const std::string graph =
      given("x", "INT8") + square("y", "x") + given("v", "FLOAT") +
      node("z", "Ndtri", inputs("v") + typed("T", "FLOAT")) +
      node("e", "Equal",
           inputs("v v") + typed("T", "FLOAT") + attr("incompatible_shape_error", "b: true"));
  const FixReport report = fix(graph, request_for("2.2")).report;
  CHECK(report.obstacles.empty());
  CHECK(report.rewritten.size() == 1);
  CHECK(report.removed.at(0).attr == "incompatible_shape_error");  // Only 1.14 lacks it.
  CHECK(report.runs == Runs::kUnknown);
  CHECK(report.doubts.at(0).op == "Ndtri");
  CHECK(fix(graph, request_for("1.14")).report.obstacles.size() == 1);
}

}  // namespace
}  // namespace ophist::test::converting
