// The check passes over most of a model by shortcuts. Each must give what the general code gives.
#include <map>
#include <string>
#include <vector>

#include "base/lines.hpp"
#include "check/checking.hpp"
#include "model/check/kernel_faults.hpp"
#include "model/check/names.hpp"
#include "model/check/number_map.hpp"
#include "model/model_data.hpp"
#include "ophist/kernels.hpp"

namespace ophist::test {
namespace {

// A model with one node for each text of attrs.
Model nodes_with(const Strings& attrs) {
  std::string graph;
  for (const std::string& each : attrs) graph += node("n", "Op", each);
  return must(Model::parse(std::move(graph)));
}

TEST_CASE("a name is plain only if each of its bytes is") {
  for (const std::size_t size : {1U, 15U, 16U, 17U, 32U, 45U}) {
    std::size_t wrong = 0;
    for (std::size_t place = 0; place < size; ++place) {
      detail::Builder builder;
      for (int byte = 0; byte < 256; ++byte) {
        std::string name(size, 'n');
        name[place] = static_cast<char>(byte);
        const detail::Ref ref = builder.bytes(name);
        const bool is_letter = detail::is_lower(name[place]) || detail::is_upper(name[place]);
        const bool is_other = contains("0123456789_./-", name.substr(place, 1));
        const bool is_plain = is_letter || (place != 0 && is_other);
        if (detail::is_plain_node_name(builder.blob(ref)) != is_plain) ++wrong;
      }
    }
    CHECK_MESSAGE(wrong == 0, size);
  }
}

TEST_CASE("a definition makes of a value what the rules do") {
  Strings attrs;
  for (const char* value : {"",
                            "i: -1",
                            "i: 0",
                            "i: 1",
                            "i: 2",
                            "b: true",
                            "f: 1",
                            "s: ''",
                            "s: 'SAME'",
                            "s: 'NHWC'",
                            "type: DT_INVALID",
                            "type: DT_FLOAT",
                            "type: DT_STRING",
                            "type: DT_FLOAT_REF",
                            "type: 60",
                            "shape {}",
                            "func {}",
                            "list {}",
                            "list { i: 1 }",
                            "list { s: 'a' }",
                            "list { f: 1 }",
                            "list { i: 1 s: 'a' }",
                            "list { type: [DT_FLOAT, DT_INT64] }",
                            "list { type: 0 }"}) {
    attrs.push_back(attr("a", value));
  }
  const Model model = nodes_with(attrs);
  const Store store = catalog();
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < store.histories().size(); i += 5) {
    const History history = store.histories()[i];
    const detail::Definition definition(history.at(history.size()), {});
    for (const Attr declared : definition.op.attrs()) {
      const std::size_t place = definition.attr_place(declared.name());
      for (const Node holder : model.served().graph().nodes()) {
        const Value value = holder.attr("a");
        if (definition.check(value, place) != detail::check_satisfies(value, declared)) ++wrong;
      }
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE_FIXTURE(CatalogChecker, "a node lacks a kernel just where each release says so") {
  const Model model = nodes_with({"", typed("DT_FLOAT"), typed("DT_BFLOAT16"), typed("DT_UINT32"),
                                  typed("DT_INT8") + typed("DT_INT16", "Tidx"),
                                  typed("DT_FLOAT") + attr("_kernel", "s: 'MklNameChangeOp'")});
  const detail::Registry registry(releases, options);
  detail::Meanings meanings(registry, detail::ModelData::of(model).decoding->builder,
                            model.served());
  std::size_t lacking = 0;
  for (const char* op : {"AddV2", "Conv2D", "MatMul", "Sum", "ArgMax", "Softmax", "Identity"}) {
    for (const Node holder : model.served().graph().nodes()) {
      detail::NodeFaults found;
      detail::add_kernel_faults(meanings.find(op), holder.attrs(), registry, found);
      detail::ReleaseSet expected;
      for (const Release release : releases.releases()) {
        const Kernels kernels(releases.history(op), release, Device::kCpu);
        expected[release.index()] = kernels.find(holder.attrs()) == HasKernel::kNo;
      }
      CHECK_MESSAGE(found.without_kernel == expected, op);
      lacking += expected.count();
    }
  }
  CHECK(lacking > 0);
}

TEST_CASE_FIXTURE(CatalogChecker, "a serial number tells nodes apart where its value matters") {
  const OpList custom = must(OpList::parse(
      "op { name: 'Late' attr { name: 'index' type: 'int' has_minimum: true minimum: 3 } }"
      "op { name: 'Many' input_arg { name: 'x' type: DT_FLOAT number_attr: 'index' }"
      "     attr { name: 'index' type: 'int' } }"));
  for (const Op op : custom.ops()) options.custom_ops.push_back(op);
  const auto numbered = [](const std::string& op, int index, const std::string& more = "") {
    const std::string number = std::to_string(index);
    return node("n" + number, op, more + attr("index", "i: " + number));
  };
  const std::string arguments = numbered("_Arg", 1, typed("DT_FLOAT"));
  CHECK(check(arguments + numbered("_Arg", 2, typed("DT_FLOAT"))) == "ok yes");
  CHECK(check(arguments + numbered("_Arg", -1, typed("DT_FLOAT"))) == "fails no, value");
  CHECK(contains(check(numbered("Late", 3) + numbered("Late", 2)), "value"));
  const std::string one = constant("x") + numbered("Many", 1, "input: 'x' ");
  CHECK_FALSE(contains(check(one + numbered("Many", 2, "input: ['x', 'x'] ")), "inputs"));
  CHECK(contains(check(one + numbered("Many", 2, "input: 'x' ")), "inputs"));
}

TEST_CASE_FIXTURE(CatalogChecker, "nodes of one kind are counted by the limits that each meets") {
  const auto fed = [](const std::string& name, const std::string& channels) {
    return node(name, "Placeholder",
                typed("DT_FLOAT", "dtype") +
                    attr("shape", "shape { dim: [{ size: 1 }, { size: 1 }, { size: " + channels +
                                      " }, { size: " + channels + " }] }"));
  };
  std::string graph = fed("plain", "2") + fed("grouped", "4") + fed("open", "-1");
  int count = 0;
  for (const std::string image : {"plain", "grouped", "open", "grouped", "plain", "open", "open"}) {
    graph += node("n" + std::to_string(count++), "Conv2D",
                  "input: ['" + image + "', 'plain'] " + typed("DT_FLOAT") +
                      attr("strides", "list { i: [1, 1, 1, 1] }") + attr("padding", "s: 'SAME'"));
  }
  std::map<std::string, std::size_t> counts;
  for (const ModelProblem& problem : report(graph).problems) counts[problem.node] += problem.count;
  CHECK(counts == std::map<std::string, std::size_t>{{"n1", 2}, {"n2", 3}});
}

TEST_CASE_FIXTURE(CatalogChecker, "an input is not taken for a node whose bad name it spells") {
  const std::string constant =
      attr("dtype", "type: DT_FLOAT") + attr("value", "tensor { dtype: DT_FLOAT }");
  const std::string body = node("a", "Const", constant) + node("a:output:0", "Const", constant) +
                           node("b", "Neg", "input: 'a:output:0' " + typed("DT_FLOAT"));
  const CheckReport found = report("library { " + function("f", body) + "}");
  REQUIRE(found.problems.size() == 1);
  CHECK(found.problems[0].rule == Rule::kNodeName);
}

TEST_CASE("a number map keeps every entry as it grows") {
  detail::NumberMap map;
  CHECK(map.find(0) == 0);
  constexpr std::uint32_t kCount = 1000;
  for (std::uint32_t i = 0; i < kCount; ++i) map[std::uint64_t{i} << 32U] = i + 1;
  std::size_t wrong = 0;
  for (std::uint32_t i = 0; i < kCount; ++i) {
    if (map.find(std::uint64_t{i} << 32U) != i + 1 || map.find(i + 1) != 0) ++wrong;
  }
  CHECK(wrong == 0);
}

TEST_CASE("lines are counted however densely they lie") {
  const std::string text = std::string(1000, '\n') + std::string(1000, 'x') + "\nx";
  detail::LineCounter lines(text, "");
  CHECK(lines.locate(999).line == 1000);
  CHECK(lines.locate(text.size() - 1).line == 1002);
}

}  // namespace
}  // namespace ophist::test
