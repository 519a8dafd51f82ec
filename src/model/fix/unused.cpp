#include "model/fix/unused.hpp"

#include <algorithm>
#include <initializer_list>

#include "model/fix/fields.hpp"

namespace ophist::detail {
namespace {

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
  const List<Function> functions = graph.functions();
  FunctionNames& dropped = plan.dropped_functions;
  for (const std::size_t index : plan.obstacles) dropped.insert(functions[index].name());
  dropped = with_callers(graph, dropped);
  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (dropped.count(functions[i].name()) != 0) plan.edits.erase(i);
  }
  const List<Node> top_level = graph.nodes();
  return std::none_of(top_level.begin(), top_level.end(),
                      [&](Node node) { return calls_any(node, dropped); });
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
