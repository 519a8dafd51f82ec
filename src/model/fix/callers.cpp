#include "model/fix/callers.hpp"

#include <unordered_map>
#include <vector>

namespace ophist::detail {
namespace {

template <class Visit>
void each_func_name(List<NamedValue> attrs, const Visit& visit) {
  const auto visit_func = [&](Func func) {
    visit(func.name());
    each_func_name(func.attrs(), visit);
  };
  for (const NamedValue attr : attrs) {
    if (const Func func = attr.value().func()) visit_func(func);
    for (const Func func : attr.value().list().funcs()) visit_func(func);
  }
}

// Visits each name that may be that of a function which the node calls.
template <class Visit>
void each_callee(Node node, const Visit& visit) {
  visit(node.op());
  each_func_name(node.attrs(), visit);
}

}  // namespace

bool calls_any(Node node, const FunctionNames& functions) {
  bool calls = false;
  each_callee(node, [&](std::string_view name) { calls = calls || functions.count(name) != 0; });
  return calls;
}

FunctionNames with_callers(Graph graph, const FunctionNames& functions) {
  std::unordered_map<std::string_view, std::vector<std::string_view>> callers;
  for (const Function function : graph.functions()) {
    for (const Node node : function.nodes()) {
      each_callee(node, [&](std::string_view name) { callers[name].push_back(function.name()); });
    }
  }
  FunctionNames found;
  std::vector<std::string_view> waiting(functions.begin(), functions.end());
  while (!waiting.empty()) {
    const std::string_view name = waiting.back();
    waiting.pop_back();
    if (!found.insert(name).second) continue;
    waiting.insert(waiting.end(), callers[name].begin(), callers[name].end());
  }
  return found;
}

}  // namespace ophist::detail
