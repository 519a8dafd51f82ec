// A node that is replaced stays where it is, with its name, and is edited into the last of the new
// nodes. The others go before it. So whatever names the node, such as a signature, a control input
// or a colocation, needs no change. Only in a function, where an input also names an output of the
// op, do its consumers change.
#include "model/fix/wiring.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <unordered_set>

#include "base/assert.hpp"
#include "base/strings.hpp"
#include "model/fix/fields.hpp"
#include "model/fix/value_text.hpp"

namespace ophist::detail {
namespace {

using adapt::string_literal;
using Spot = ModelEditor::Spot;
using AttrNames = std::unordered_set<std::string_view>;
using InputTexts = std::vector<std::string>;

// How a function names an output, after the node's name.
std::string output_in_function(Op definition, std::size_t index) {
  const List<Arg> args = definition.outputs();
  const bool is_one_arg = args.size() == 1;
  return ':' + std::string(args[is_one_arg ? 0 : index].name()) + ':' +
         std::to_string(is_one_arg ? index : 0);
}

// An input that names an output of a node that is replaced, as it has to be written afterwards.
std::string redirected(std::string_view text, const InputName& name, const Mending& mending) {
  const List<Arg> before = mending.definition.outputs();
  const List<Arg> after = mending.parts.back().definition.outputs();
  std::size_t arg = 0;
  while (arg < before.size() && before[arg].name() != name.output) ++arg;
  if (arg == before.size()) return std::string(text);
  if (before.size() > 1 && after.size() == 1) {
    return std::string(name.node) + output_in_function(mending.parts.back().definition, arg);
  }
  return std::string(name.node) + ':' + std::string(after[arg].name()) +
         (name.has_index ? ':' + std::to_string(name.index) : "");
}

bool is_control(std::string_view input) { return starts_with(input, "^"); }

class ScopeEditor {
 public:
  // `function` is absent at the top level.
  ScopeEditor(ModelEditor& editor, List<Node> nodes, Function function, const NodeEdits& edits)
      : editor_(editor), nodes_(nodes), function_(function), edits_(edits) {
    for (const NodeEdit& edit : edits) {
      if (function && edit.mending) replaced_.emplace(edit.node.name(), edit.mending.get());
    }
  }

  void edit_nodes(const ModelEditor::Spots& spots, const Field& node_field) {
    OPHIST_ASSERT(spots.size() == nodes_.size());
    auto edit = edits_.begin();
    for (std::size_t i = 0; i < spots.size(); ++i) {
      const NodeEdit* const own = edit != edits_.end() && edit->index == i ? &*edit++ : nullptr;
      if (own != nullptr && own->mending) {
        replace(spots[i], node_field, nodes_[i], *own->mending);
        continue;
      }
      if (own != nullptr) drop_attrs(spots[i], own->dropped);
      if (!replaced_.empty()) set_inputs(spots[i], nodes_[i], updated_inputs(nodes_[i]));
    }
    OPHIST_ASSERT(edit == edits_.end());
  }

  void edit_rets(Spot function) {
    if (replaced_.empty()) return;
    for (const Spot value : editor_.find_in(editor_.find(function, field::kRet), field::kValue)) {
      const std::string text = updated(editor_.string_at(value));
      if (text != editor_.string_at(value)) editor_.set(value, field::kValue, text);
    }
  }

 private:
  [[nodiscard]] InputName parsed(std::string_view text) const {
    return function_ ? InputName::in_function(text) : InputName::in_graph(text);
  }

  [[nodiscard]] std::string updated(std::string_view text) const {
    const InputName name = parsed(text);
    const auto found = name.output.empty() ? replaced_.end() : replaced_.find(name.node);
    return found == replaced_.end() ? std::string(text) : redirected(text, name, *found->second);
  }

  [[nodiscard]] InputTexts updated_inputs(Node node) const {
    InputTexts inputs;
    for (const std::string_view text : node.inputs()) inputs.push_back(updated(text));
    return inputs;
  }

  std::string fresh_name(std::string_view owner, std::string_view op) {
    if (taken_names_.empty()) {
      for (const Node node : nodes_) taken_names_.emplace(node.name(), 0);
    }
    const std::string base = std::string(owner) + '/' + std::string(op);
    std::string name = base;
    while (!taken_names_.emplace(name, 0).second) {
      name = base + '_' + std::to_string(++taken_names_[base]);
    }
    return name;
  }

  void replace(Spot spot, const Field& node_field, Node node, const Mending& mending) {
    InputTexts inputs = updated_inputs(node);
    if (!mending.takes_inputs_as_they_are()) {
      inputs = insert_parts(spot, node_field, node, mending, inputs);
    }
    set_inputs(spot, node, inputs);
    become_last_part(spot, node, mending);
  }

  // Inserts every part but the last, and returns the inputs of the last. `outer` are the node's.
  InputTexts insert_parts(Spot spot, const Field& node_field, Node node, const Mending& mending,
                          const InputTexts& outer) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i + 1 < mending.parts.size(); ++i) {
      const adapt::NewNode& part = mending.parts[i].node;
      names.push_back(fresh_name(node.name(), part.op));
      std::string text =
          "name: " + string_literal(names.back()) + " op: " + string_literal(part.op);
      for (const std::string& input : part_inputs(mending, i, names, outer)) {
        text += " input: " + string_literal(input);
      }
      if (!node.device().empty()) text += " device: " + string_literal(node.device());
      adapt::Attrs attrs = part.attrs;
      if (part.shape && part.op != "Const") {
        attrs["_output_shapes"] = adapt::shapes_value(*part.shape, part.output_count);
      }
      editor_.insert_before(spot, node_field, text + ' ' + adapt::attr_fields(attrs));
    }
    InputTexts inputs = part_inputs(mending, names.size(), names, outer);
    if (!mending.gathers_inputs) wait_for_unused(mending, outer, inputs);
    return inputs;
  }

  // The node's control inputs hold back whatever reads its inputs, since one may be a variable.
  [[nodiscard]] InputTexts part_inputs(const Mending& mending, std::size_t index,
                                       const std::vector<std::string>& names,
                                       const InputTexts& outer) const {
    if (index == 0 && mending.gathers_inputs) return outer;
    const adapt::NewNode& part = mending.parts[index].node;
    bool is_held_back = index + 1 == mending.parts.size();
    InputTexts inputs;
    for (const adapt::Operand operand : part.inputs) {
      is_held_back = is_held_back || operand.is_input();
      inputs.push_back(operand.is_input() ? outer[operand.index]
                                          : names[operand.node] +
                                                output_name(mending.parts[operand.node].definition,
                                                            operand.index));
    }
    if (part.after) inputs.push_back('^' + names[*part.after]);
    if (is_held_back)
      std::copy_if(outer.begin(), outer.end(), std::back_inserter(inputs), is_control);
    return inputs;
  }

  [[nodiscard]] std::string output_name(Op definition, std::size_t index) const {
    if (function_) return output_in_function(definition, index);
    return index == 0 ? "" : ':' + std::to_string(index);
  }

  // A node whose output is no longer needed still runs first, with all that it waits for.
  void wait_for_unused(const Mending& mending, const InputTexts& outer, InputTexts& inputs) const {
    std::vector<bool> is_used(mending.input_dtypes.size());
    for (const Mending::Part& part : mending.parts) {
      for (const adapt::Operand operand : part.node.inputs) {
        if (operand.is_input()) is_used[operand.index] = true;
      }
    }
    for (std::size_t i = 0; i < is_used.size(); ++i) {
      const InputName name = parsed(outer[i]);
      if (is_used[i] || (function_ && name.output.empty())) continue;
      std::string control = '^' + std::string(name.node);
      if (std::find(inputs.begin(), inputs.end(), control) == inputs.end()) {
        inputs.push_back(std::move(control));
      }
    }
  }

  void set_inputs(Spot spot, Node node, const InputTexts& inputs) {
    const List<std::string_view> before = node.inputs();
    if (std::equal(before.begin(), before.end(), inputs.begin(), inputs.end())) return;
    const ModelEditor::Spots spots = editor_.find(spot, field::kInput);
    for (std::size_t i = 0; i < std::max(spots.size(), inputs.size()); ++i) {
      if (i >= inputs.size()) {
        editor_.remove(spots[i]);
      } else if (i >= spots.size()) {
        editor_.add(spot, field::kInput, inputs[i]);
      } else if (inputs[i] != before[i]) {
        editor_.set(spots[i], field::kInput, inputs[i]);
      }
    }
  }

  void become_last_part(Spot spot, Node node, const Mending& mending) {
    const Mending::Part& last = mending.parts.back();
    for (const Spot op : editor_.find(spot, field::kNodeOp)) {
      if (last.node.op != node.op()) editor_.set(op, field::kNodeOp, last.node.op);
    }
    // The full type is optional, and is in the terms of the op that was there.
    for (const Spot type : editor_.find(spot, field::kNodeType)) editor_.remove(type);

    const adapt::Attrs before = adapt::declared_attrs(node.attrs());
    adapt::Attrs changed = last.node.attrs;
    AttrNames dropped;
    for (const auto& [name, value] : before) {
      const auto after = changed.find(name);
      if (after == changed.end()) {
        dropped.insert(name);
      } else if (after->second == value) {
        changed.erase(after);
      }
    }
    if (!last.node.lost_attr.empty()) dropped.insert(last.node.lost_attr);
    if (last.definition.outputs().size() > mending.definition.outputs().size()) {
      dropped.insert("_output_shapes");  // It has to have one for each output.
    }
    edit_attrs(spot, dropped, changed);
  }

  void drop_attrs(Spot node, const std::vector<DroppedAttr>& attrs) {
    editor_.remove_entries(node, field::kAttr, [&attrs](std::string_view name) {
      const auto is_before = [name](const DroppedAttr& attr) { return attr.name < name; };
      const auto found = std::partition_point(attrs.begin(), attrs.end(), is_before);
      return found != attrs.end() && found->name == name;
    });
  }

  void edit_attrs(Spot node, const AttrNames& gone, const adapt::Attrs& changed) {
    for (const auto& [name, value] : changed) {
      editor_.add(node, field::kAttr, adapt::attr_entry(name, value));
    }
    editor_.remove_entries(node, field::kAttr, [&](std::string_view name) {
      return gone.count(name) != 0 || changed.count(name) != 0;
    });
  }

  ModelEditor& editor_;
  List<Node> nodes_;
  Function function_;
  const NodeEdits& edits_;
  std::unordered_map<std::string_view, const Mending*> replaced_;  // Only in a function.
  // Filled when it is first needed. With each name, the last number that was put after it.
  std::unordered_map<std::string, std::size_t> taken_names_;
};

}  // namespace

void edit_top_level(ModelEditor& editor, const ModelEditor::Spots& parts, Graph graph,
                    const NodeEdits& edits) {
  ScopeEditor(editor, graph.nodes(), Function(), edits)
      .edit_nodes(editor.find_in(parts, field::kGraphNode), field::kGraphNode);
}

void edit_function(ModelEditor& editor, Spot spot, Function function, const NodeEdits& edits) {
  ScopeEditor scope(editor, function.nodes(), function, edits);
  scope.edit_rets(spot);
  scope.edit_nodes(editor.find(spot, field::kBodyNode), field::kBodyNode);
}

}  // namespace ophist::detail
