#include "model/fix/uncompiled.hpp"

#include <algorithm>

#include "model/fix/callers.hpp"

namespace ophist::detail {
namespace {

constexpr std::int32_t kGraphDefVersionOf27 = 898;

bool is_random(Node node) { return draws_random_numbers(node.op()); }

}  // namespace

// A definition has no flag for this, so it goes by the op's name.
bool draws_random_numbers(std::string_view op) {
  const auto is_in_op = [&](std::string_view part) {
    return op.find(part) != std::string_view::npos;
  };
  const auto parts = {"Random",      "Rng",     "Normal", "Uniform",
                      "Multinomial", "Shuffle", "Sampl",  "Stochastic"};
  return std::any_of(parts.begin(), parts.end(), is_in_op);
}

bool may_lack_xla(Release release) {
  const std::int32_t version = release.traits().graphdef_version;
  return version != 0 && version <= kGraphDefVersionOf27;
}

GraphPlan plan_uncompiling(Graph graph) {
  const List<Function> functions = graph.functions();
  FunctionNames random;
  for (const Function function : functions) {
    const List<Node> nodes = function.nodes();
    if (std::any_of(nodes.begin(), nodes.end(), is_random)) random.insert(function.name());
  }
  random = with_callers(graph, random);

  GraphPlan plan;
  const auto add_calls = [&](List<Node> nodes, std::size_t scope) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const Node node = nodes[i];
      const Value value = node.attr(kMustCompile);
      if (!value.b() || is_random(node) || calls_any(node, random)) continue;
      plan.edits[scope].push_back({i, node, nullptr, {{node.op(), kMustCompile, value}}});
    }
  };
  add_calls(graph.nodes(), NodePlace::kTopLevel);
  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (random.count(functions[i].name()) == 0 && functions[i].attr(kMustCompile).b()) {
      plan.uncompiled_functions.insert(i);
    }
    add_calls(functions[i].nodes(), i);
  }
  return plan;
}

}  // namespace ophist::detail
