#include <map>

#include "model/check/added_attrs.hpp"
#include "ophist/catalog.hpp"
#include "support/encode.hpp"
#include "support/models.hpp"
#include "support/support.hpp"

namespace ophist::test {
namespace {

struct Checker {
  Store releases = three_releases();
  std::vector<Op> custom;
  const Store* more_defaults = nullptr;

  [[nodiscard]] CheckReport report(const std::string& bytes) const {
    return must(check_model(must(Model::parse(bytes)), releases, {custom, more_defaults}));
  }

  // The three verdicts, then the rule of each problem with definitions. Binary must give the same
  // as text.
  [[nodiscard]] std::string check(const std::string& text,
                                  const detail::Message& form = detail::schema::kGraph) const {
    Strings summaries;
    for (const std::string& bytes : {text, encode(form, text)}) {
      const CheckReport result = report(bytes);
      std::string& summary = summaries.emplace_back();
      for (const Verdict verdict : result.verdicts) {
        (summary += summary.empty() ? "" : " ") += to_string(verdict);
      }
      for (const ModelProblem& problem : result.problems) {
        if (problem.rule == Rule::kNoKernel || problem.rule == Rule::kTextField) continue;
        (summary += ", ") += rule_info(problem.rule).id;
      }
    }
    CHECK(summaries[0] == summaries[1]);
    return summaries[0];
  }
};

TEST_CASE_FIXTURE(Checker, "ops") {
  CHECK(check(source()) == "ok ok ok");
  CHECK(check(node("a", "Fresh")) == "fails fails ok, unknown-op");
  CHECK(report(node("a", "Mine")).problems[0].remedy == Remedy::kGiveCustomOps);
  const OpList mine = must(OpList::parse("op { name: 'Mine' attr { name: 'k' type: 'int' } }"));
  custom = mine.ops();
  CHECK(check(node("a", "Mine", attr("k", "i: 1"))) == "ok ok ok");
  CHECK(check(node("a", "Mine")) == "fails fails fails, missing-attr");
}

TEST_CASE_FIXTURE(Checker, "attrs that a release does not declare") {
  CHECK(check(node("a", "Work", attr("fast", "b: false"))) == "fixable ok ok, unknown-attr");
  CHECK(check(node("a", "Work", attr("fast", "b: true"))) == "fails risky ok, unknown-attr");
  CHECK(check(node("a", "Work", attr("never", "b: false"))) == "fails risky risky, unknown-attr");
  CHECK(check(node("a", "Work", attr("_note", "i: 1"))) == "ok ok ok");
  CHECK(check(node("a", "Work", attr("fast", "b: true") + attr("fast", "b: false"))) ==
        "fixable ok ok, unknown-attr");
  CHECK(check(node("a", "VarHandleOp", attr("debug_name", "s: 'w'"))) ==
        "fixable ok ok, unknown-attr");
}

TEST_CASE_FIXTURE(Checker, "a tensor is at its default by value, and weights never are") {
  const auto filled = [](const std::string& values) {
    return node(
        "a", "Work",
        attr("fill", "tensor { dtype: DT_INT32 tensor_shape { dim { size: 2 } } " + values + " }"));
  };
  CHECK(check(filled(R"(tensor_content: '\1\0\0\0\1\0\0\0')")) == "fixable ok ok, unknown-attr");
  CHECK(check(filled("int_val: [1, 2]")) == "fails risky ok, unknown-attr");
  CHECK(check(filled("tensor_content: '" + std::string(5000, 'w') + "'")) ==
        "fails risky ok, unknown-attr");
}

TEST_CASE_FIXTURE(Checker, "values") {
  CHECK(check(node("a", "Source", attr("T", "type: DT_INT4"))) == "fails fails ok, value");
  CHECK(check(node("a", "Source", attr("T", "i: 1"))) == "fails fails fails, value");
  CHECK(check(node("a", "Source", attr("T", "placeholder: 'T'"))) == "fails fails fails, value");
  CHECK(check(node("a", "Sum", attr("N", "i: 0"))) == "fails fails fails, value");
  CHECK(check(node("a", "Sum", attr("N", "i: 4000000000"))) == "fails fails fails, value");
}

TEST_CASE_FIXTURE(Checker, "inputs and edges") {
  const std::string graph = source() + node("v", "Variable") +
                            node("p", "Pair", attr("L", "list { type: [DT_INT32, DT_FLOAT] }"));
  const auto sum = [&](const std::string& inputs) {
    return check(node("s", "Sum", attr("N", "i: 2") + "input: [" + inputs + "] ") + graph);
  };
  CHECK(sum("'x:0', 'p:1', '^v'") == "ok ok ok");
  CHECK(sum("'v', 'v'") == "ok ok ok");
  for (const char* inputs : {"'x'", "'x', 'gone'", "'x', 'x', '^gone'", "'x', 'p:2'",
                             "'x', '^v', 'x'", "'x', 'x:99999999999999999999'"}) {
    CHECK(sum(inputs) == "fails fails fails, inputs");
  }
  CHECK(sum("'x', 'p'") == "fails fails fails, edge-dtype");
  CHECK(check(graph + node("a", "Assign", "input: 'v' ")) == "ok ok ok");
  CHECK(check(graph + node("a", "Assign", "input: 'x' ")) == "fails fails fails, edge-dtype");
  CHECK(check(graph + source()) == "fails fails fails, node-name");
}

TEST_CASE_FIXTURE(Checker, "names, colocation and cycles") {
  CHECK(check(node("0.a/b-c_d>e", "Work")) == "ok ok ok");
  for (const char* name : {"", "_a", "a b", "a>", "a>>b", "a:0"}) {
    CHECK(check(node(name, "Work")) == "fails fails fails, node-name");
  }

  const std::string beside_x = node("a", "Work", attr("_class", "list { s: 'loc:@x' }"));
  CHECK(check(beside_x + source()) == "ok ok ok");
  CHECK(check(beside_x) == "fails fails fails, colocation");

  const auto loop = [](const std::string& op) {
    return node("a", "Work", "input: '^b' ") + node("b", op, "input: '^c' ") +
           node("c", "NextIteration", "input: '^a' ");
  };
  CHECK(check(loop("Work")) == "fails fails fails, cycle");
  CHECK(check(loop("Merge")) == "ok ok ok");
  CHECK(check(node("a", "Work", "input: '^p' ") + node("b", "Work", "input: '^q' ")) ==
        "fails fails fails, inputs");
}

TEST_CASE_FIXTURE(Checker, "a default that no release has comes from elsewhere") {
  const Store newer =
      must(parse("op { name: 'Work' attr { name: 'k' type: 'int' default_value { i: 1 } } }"));
  more_defaults = &newer;
  CHECK(check(node("a", "Work", attr("k", "i: 1"))) == "fixable ok ok, unknown-attr");
}

TEST_CASE_FIXTURE(Checker, "versions") {
  CHECK(check(source() + "versions { producer: 99 min_consumer: 20 }") ==
        "fails ok ok, graph-version");
  CHECK(check(source() + "versions { bad_consumers: [5, 20] }") == "ok fails ok, graph-version");
  CHECK(check(node("a", "Retired") + "versions { producer: 14 }") == "ok ok ok");
  CHECK(check(node("a", "Retired") + "versions { producer: 15 }") ==
        "fails fails fails, deprecated");
}

TEST_CASE_FIXTURE(Checker, "functions") {
  const auto library = [](const std::string& functions) { return "library { " + functions + '}'; };
  const std::string takes_t =
      "input_arg { name: 'a' type_attr: 'T' } attr { name: 'T' type: 'type' }";
  const std::string generic =
      function("f",
               node("n", "Source", attr("T", "placeholder: 'T'")) +
                   node("again", "f", "input: 'a' " + attr("T", "placeholder: 'T'")),
               takes_t);
  const auto call = [&](const std::string& fields) {
    return check(source() + node("c", "f", "input: 'x' " + fields) + library(generic));
  };
  CHECK(call(attr("T", "type: DT_FLOAT")) == "ok ok ok, cycle");
  CHECK(call(attr("T", "type: DT_INT32")) == "fails fails fails, edge-dtype, cycle");
  CHECK(call("") == "fails fails fails, missing-attr, cycle");

  CHECK(check(library(function("uncalled", node("n", "Fresh")))) == "fails fails ok, unknown-op");
  CHECK(check(library(function("f", node("n", "Sum", attr("N", "i: 3") + "input: 'list' "),
                               "input_arg { name: 'list' type: DT_FLOAT number_attr: 'N' }"))) ==
        "ok ok ok");
  CHECK(check(library(function("Fresh", ""))) == "ok ok fails, function-name");
  CHECK(check(library(generic + generic)) == "ok ok ok");
  const std::string a = node("a", "Work");
  const std::string b = node("b", "Work");
  CHECK(check(library(function("f", a + b) + function("f", b + a))) == "ok ok ok");
  CHECK(check(library(generic + function("f", "", takes_t))) == "fails fails fails, function-name");
}

TEST_CASE_FIXTURE(Checker, "every meta graph counts, and its own op list gives the defaults") {
  const auto meta_graph = [](const std::string& graph, const std::string& ops = "") {
    return "meta_info_def { stripped_op_list { " + ops + " } tags: 'serve' } graph_def { " + graph +
           " } ";
  };
  const auto saved = [](const std::string& a, const std::string& b) {
    return "meta_graphs { " + a + "} meta_graphs { " + b + '}';
  };
  CHECK(check(saved(meta_graph(source()), meta_graph(source())), detail::schema::kSavedModel) ==
        "ok ok ok");
  CHECK(check(saved(meta_graph(source()), meta_graph(node("a", "Work", "input: '^x' "))),
              detail::schema::kSavedModel) == "fails fails fails, inputs");

  const std::string own =
      "op { name: 'Work' attr { name: 'fast' type: 'bool' default_value { b: true } } }";
  CHECK(check(meta_graph(node("a", "Work", attr("fast", "b: true")), own),
              detail::schema::kMetaGraph) == "fixable ok ok, unknown-attr");
  CHECK(check(meta_graph(node("a", "Work", attr("fast", "b: false")), own),
              detail::schema::kMetaGraph) == "fails risky ok, unknown-attr");
}

TEST_CASE_FIXTURE(Checker, "many nodes with one cause make one problem") {
  std::string body;
  for (int i = 0; i < 500; ++i) {
    body += node("n" + std::to_string(i), "Work",
                 attr("fast", "b: true") + attr("_id", "i: " + std::to_string(i)));
  }
  const CheckReport result = report("library { " + function("f", body) + '}');
  REQUIRE(result.problems.size() == 1);
  const ModelProblem& problem = result.problems[0];
  CHECK(problem.count == 500);
  CHECK(Strings{problem.op, problem.attr, problem.node, problem.function} ==
        Strings{"Work", "fast", "n0", "f"});
  CHECK(labels(problem.accepted_by) == Strings{"new"});
}

TEST_CASE_FIXTURE(Checker, "joined binary graphs are merged") {
  const std::string first = encode(
      detail::schema::kGraph, "library { " + function("f", "") + "} versions { producer: 15 }");
  const std::string second =
      encode(detail::schema::kGraph,
             node("a", "f") + node("b", "Retired") + "library {} versions { min_consumer: 1 }");
  const CheckReport result = report(first + second);
  REQUIRE(result.problems.size() == 1);
  CHECK(result.problems[0].rule == Rule::kDeprecated);
}

TEST_CASE("what is not a model is not accepted as one") {
  for (const std::string& bytes : {std::string(), op_with(""), read_file(fixture("every_field.pb")),
                                   std::string("nodes {}")}) {
    CHECK(must_fail(Model::parse(bytes)).code == ErrorCode::kMalformed);
  }
  const std::string deep =
      node("a", "If", repeated("attr { value { func {", 40) + repeated("} } }", 40));
  CHECK(must_fail(Model::parse(deep)).code == ErrorCode::kLimit);
  const std::string graph = source();
  const Store empty;
  CHECK(must_fail(check_model(must(Model::parse(graph)), empty)).code == ErrorCode::kBadRequest);
}

TEST_CASE_FIXTURE(Checker, "a short model that names a wide op many times meets a limit") {
  std::string args;
  std::string nodes;
  for (int i = 0; i < 3000; ++i) {
    args += "output_arg { name: 'y" + std::to_string(i) + "' type: DT_FLOAT } ";
    nodes += node("n" + std::to_string(i), "Wide", attr("k", "i: " + std::to_string(i)));
  }
  const OpList wide =
      must(OpList::parse("op { name: 'Wide' attr { name: 'k' type: 'int' } " + args + '}'));
  const Error error = must_fail(check_model(must(Model::parse(nodes)), releases, {wide.ops()}));
  CHECK((error.code == ErrorCode::kLimit && contains(error.message, "limit")));
}

TEST_CASE_FIXTURE(Checker, "a long name with many problems meets a limit") {
  std::string attrs;
  for (int i = 0; i < 400; ++i) attrs += attr("a" + std::to_string(i), "i: 1");
  const Model model = must(Model::parse(node(std::string(100'000, 'n'), "Work", attrs)));
  CHECK(must_fail(check_model(model, releases)).code == ErrorCode::kLimit);
}

TEST_CASE("the built-in defaults of added attrs are those of the catalog") {
  const Store releases = catalog();
  detail::AddedAttrs added;
  for (const History history : releases.histories()) {
    std::map<std::string_view, std::pair<Value, std::size_t>> newest;  // And how many declare it.
    for (const Op op : history) {
      for (const Attr declared : op.attrs()) {
        newest[declared.name()].first = declared.default_value();
        ++newest[declared.name()].second;
      }
    }
    for (const auto& [name, known] : newest) {
      if (!known.first || known.second == history.size()) continue;
      const std::string line = std::string(history.name()) + '.' + std::string(name);
      CHECK_MESSAGE(identical(added.default_of(history.name(), name), known.first), line);
    }
  }
}

}  // namespace
}  // namespace ophist::test
