#include "model/fix/own_ops.hpp"

#include <map>
#include <set>

#include "model/fix/fields.hpp"
#include "ophist/print.hpp"

namespace ophist::detail {
namespace {

struct OpChanges {
  std::set<std::string_view> gone;
  std::map<std::string_view, Op> brought;
};

OpChanges op_changes(Graph graph, const GraphPlan& plan) {
  OpChanges changes;
  std::set<std::string_view> staying;
  const auto add_nodes = [&](List<Node> nodes, std::size_t scope, bool is_dropped) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const Mending* const mending = plan.mending_at(scope, i);
      (is_dropped || mending != nullptr ? changes.gone : staying).insert(nodes[i].op());
      if (mending == nullptr) continue;
      for (const Mending::Part& part : mending->parts) {
        changes.brought.emplace(part.node.op, part.definition);
        staying.insert(part.node.op);
      }
    }
  };
  add_nodes(graph.nodes(), NodePlace::kTopLevel, false);
  for (std::size_t i = 0; i < graph.functions().size(); ++i) {
    const Function function = graph.functions()[i];
    add_nodes(function.nodes(), i, plan.dropped_functions.count(function.name()) != 0);
  }
  for (const std::string_view op : staying) changes.gone.erase(op);
  return changes;
}

Op definition_for_list(Op newest, const Store& releases, const std::vector<Release>& targets) {
  for (const Release release : targets) {
    if (const Op op = releases.history(newest.name()).in(release)) return op;
  }
  return newest;
}

}  // namespace

Status edit_own_ops(ModelEditor& editor, ModelEditor::Spot spot, MetaGraph meta_graph,
                    const GraphPlan& plan, const Store& releases,
                    const std::vector<Release>& targets) {
  if (meta_graph.ops().empty() || plan.only_drops_attrs()) return Done{};
  OpChanges changes = op_changes(meta_graph.graph(), plan);
  for (const Op listed : meta_graph.ops()) changes.brought.erase(listed.name());

  const auto lists = editor.find_in(editor.find(spot, field::kMetaInfo), field::kOwnOps);
  const auto entries = editor.find_in(lists, field::kListedOp);
  const auto name_at = [&](std::size_t i) { return editor.string_in(entries[i], field::kOpName); };
  std::size_t next = 0;  // TensorFlow sorts the list by name.
  for (const auto& [name, newest] : changes.brought) {
    const auto text =
        to_text(std::vector<Op>{definition_for_list(newest, releases, targets)}, Docs::kNone);
    if (!text) return text.error();
    const std::size_t start = text->find('{') + 1;
    const std::string value = text->substr(start, text->rfind('}') - start);
    while (next < entries.size() && name_at(next) < name) ++next;
    if (next < entries.size()) {
      editor.insert_before(entries[next], field::kListedOp, value);
    } else {
      editor.add(lists.back(), field::kListedOp, value);
    }
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (changes.gone.count(name_at(i)) != 0) editor.remove(entries[i]);
  }
  return Done{};
}

}  // namespace ophist::detail
