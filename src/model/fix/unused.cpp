#include "model/fix/unused.hpp"

#include <algorithm>
#include <initializer_list>
#include <unordered_map>
#include <vector>

#include "model/fix/fields.hpp"

namespace ophist::detail {
namespace {

using FunctionNames = std::set<std::string_view>;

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

// Visits each name that may be that of a function which the nodes call.
template <class Visit>
void each_callee(List<Node> nodes, const Visit& visit) {
  for (const Node node : nodes) {
    visit(node.op());
    each_func_name(node.attrs(), visit);
  }
}

// Removes each of `messages` in which one of the string `fields` names one of the functions.
void remove_mentions(ModelEditor& editor, const ModelEditor::Spots& messages,
                     std::initializer_list<const Field*> fields, const FunctionNames& functions) {
  for (const ModelEditor::Spot message : messages) {
    const auto names_one = [&](const Field* field) {
      return functions.count(editor.string_in(message, *field)) != 0;
    };
    if (std::any_of(fields.begin(), fields.end(), names_one)) editor.remove(message);
  }
}

// Objects are referred to by their index, so one that stands for a function stays, as a bare
// object.
void forget_in_object(ModelEditor& editor, ModelEditor::Spot object,
                      const FunctionNames& functions) {
  const auto traces = editor.find_in(editor.find(object, field::kObjectFunction), field::kTraces);
  for (const ModelEditor::Spot trace : traces) {
    if (functions.count(editor.string_at(trace)) != 0) editor.remove(trace);
  }
  const auto empty_if_named = [&](const Field& kind, const Field& name) {
    for (const ModelEditor::Spot spot : editor.find(object, kind)) {
      if (functions.count(editor.string_in(spot, name)) == 0) continue;
      editor.insert_before(spot, field::kUserObject,
                           "identifier: '_generic_user_object' "
                           "version { producer: 1 min_consumer: 1 }");
      editor.remove(spot);
    }
  };
  empty_if_named(field::kBareFunction, field::kBareFunctionName);
  empty_if_named(field::kCapturedTensor, field::kCapturingFunction);
}

}  // namespace

bool plan_dropping(Graph graph, GraphPlan& plan) {
  if (plan.obstacles.empty()) return true;
  if (plan.obstacles.count(NodePlace::kTopLevel) != 0) return false;
  std::unordered_map<std::string_view, std::vector<std::string_view>> callers;
  for (const Function function : graph.functions()) callers[function.name()];
  for (const Function function : graph.functions()) {
    each_callee(function.nodes(), [&](std::string_view name) {
      const auto callee = callers.find(name);
      if (callee != callers.end()) callee->second.push_back(function.name());
    });
  }

  FunctionNames& dropped = plan.dropped_functions;
  std::vector<std::string_view> waiting;
  for (const std::size_t index : plan.obstacles) waiting.push_back(graph.functions()[index].name());
  while (!waiting.empty()) {
    const std::string_view name = waiting.back();
    waiting.pop_back();
    if (!dropped.insert(name).second) continue;
    waiting.insert(waiting.end(), callers[name].begin(), callers[name].end());
  }

  bool is_needed = false;
  each_callee(graph.nodes(), [&](std::string_view name) { is_needed |= dropped.count(name) != 0; });
  for (std::size_t i = 0; i < graph.functions().size(); ++i) {
    if (dropped.count(graph.functions()[i].name()) != 0) plan.edits.erase(i);
  }
  return !is_needed;
}

void forget_gradients(ModelEditor& editor, const ModelEditor::Spots& library,
                      const FunctionNames& functions) {
  remove_mentions(editor, editor.find_in(library, field::kGradient),
                  {&field::kGradientOf, &field::kGradientFunction}, functions);
  remove_mentions(editor, editor.find_in(library, field::kRegisteredGradient),
                  {&field::kRegisteredFunction}, functions);
}

void forget_objects(ModelEditor& editor, ModelEditor::Spot meta_graph,
                    const FunctionNames& functions) {
  const auto info = editor.find(meta_graph, field::kMetaInfo);
  remove_mentions(editor, editor.find_in(info, field::kAliases), {&field::kKey}, functions);
  const auto objects = editor.find(meta_graph, field::kObjectGraph);
  remove_mentions(editor, editor.find_in(objects, field::kConcreteFunctions), {&field::kKey},
                  functions);
  for (const ModelEditor::Spot object : editor.find_in(objects, field::kObjects)) {
    forget_in_object(editor, object, functions);
  }
}

}  // namespace ophist::detail
