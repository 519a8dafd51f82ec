#include "model/fix/rewrite.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/assert.hpp"
#include "model/fix/fields.hpp"
#include "model/fix/own_ops.hpp"
#include "model/fix/uncompiled.hpp"
#include "model/fix/unused.hpp"
#include "model/fix/wiring.hpp"
#include "model/model_data.hpp"
#include "model/text/unparsed.hpp"
#include "ophist/pbtxt/editor.hpp"

namespace ophist::detail {
namespace {

void rewrite_graph(ModelEditor& editor, const ModelEditor::Spots& parts, Graph graph,
                   const GraphPlan& plan) {
  const ModelEditor::Spots library = editor.find_in(parts, field::kLibrary);
  const ModelEditor::Spots functions = editor.find_in(library, field::kFunction);
  OPHIST_ASSERT(functions.size() == graph.functions().size());
  for (const auto& [index, edits] : plan.edits) {
    if (index == NodePlace::kTopLevel) {
      edit_top_level(editor, parts, graph, edits);
    } else {
      edit_function(editor, functions[index], graph.functions()[index], edits);
    }
  }
  for (const std::size_t index : plan.uncompiled_functions) {
    editor.remove_entries(functions[index], field::kFunctionAttr,
                          [](std::string_view name) { return name == kMustCompile; });
  }
  if (plan.dropped_functions.empty()) return;
  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (plan.dropped_functions.count(graph.functions()[i].name()) != 0) editor.remove(functions[i]);
  }
  forget_gradients(editor, library, plan.dropped_functions);
}

// Removes fields of a text model, which are given by their offsets.
class FieldRemover {
 public:
  explicit FieldRemover(const pbtxt::Document& document) : editor_(document) {}

  void choose(const UnparsedField& field) { chosen_.emplace(field.name_offset, field.item_offset); }

  Status remove_inside(pbtxt::Fields message) {
    for (const pbtxt::Fields field : message.children()) {
      const bool is_chosen = chosen_.count({field.name_offset(), 0}) != 0 ||
                             chosen_.count({field.name_offset(), field.offset()}) != 0;
      if (is_chosen) ++counts_[std::string(message.name()) + '.' + std::string(field.name())];
      if (!is_chosen && !holds_chosen(field)) continue;
      Status status = is_chosen ? editor_.remove(field) : remove_inside(field);
      if (!status) return status;
    }
    return Done{};
  }

  [[nodiscard]] Result<std::string> text() const { return editor_.text(); }
  [[nodiscard]] const std::map<std::string, std::size_t>& counts() const { return counts_; }

 private:
  [[nodiscard]] bool holds_chosen(pbtxt::Fields field) const {
    const auto next = chosen_.lower_bound({field.offset(), 0});
    return next != chosen_.end() && next->first < field.offset() + field.written().size();
  }

  pbtxt::Editor editor_;
  std::set<std::pair<std::size_t, std::size_t>> chosen_;
  std::map<std::string, std::size_t> counts_;
};

}  // namespace

Result<std::string> rewrite_graphs(const Model& model, const std::vector<GraphPlan>& plans,
                                   const Store& releases, const std::vector<Release>& targets) {
  const ModelSource& source = ModelData::of(model).source;
  auto made = model.is_binary() ? ModelEditor::of_binary(source.bytes())
                                : ModelEditor::of_text(source.bytes(), source.name());
  if (!made) return made.error();
  ModelEditor& editor = **made;
  const ModelEditor::Spots spots = model.form() == Model::Form::kSavedModel
                                       ? editor.find(ModelEditor::kRoot, field::kMetaGraphs)
                                       : ModelEditor::Spots{ModelEditor::kRoot};
  OPHIST_ASSERT(spots.size() == plans.size());
  for (std::size_t i = 0; i < plans.size(); ++i) {
    const GraphPlan& plan = plans[i];
    const MetaGraph meta_graph = model.meta_graphs()[i];
    const bool is_bare = model.form() == Model::Form::kGraphDef;
    rewrite_graph(editor, is_bare ? spots : editor.find(spots[i], field::kGraphDef),
                  meta_graph.graph(), plan);
    const Status status = edit_own_ops(editor, spots[i], meta_graph, plan, releases, targets);
    if (!status) return status.error();
    if (!is_bare && !plan.dropped_functions.empty()) {
      forget_objects(editor, spots[i], plan.dropped_functions);
    }
  }
  return editor.bytes();
}

Result<std::string> remove_unparsed(const Model& model, const std::vector<Release>& targets,
                                    std::vector<FixReport::RemovedField>& removed) {
  const ModelData& data = ModelData::of(model);
  const auto document = pbtxt::Document::borrow(data.source.bytes(), data.source.name());
  if (!document) return document.error();
  FieldRemover remover(*document);
  for (const Release release : targets) {
    for (const UnparsedField& field : unparsed_fields(data, release)) {
      if (field.is_dispensable) remover.choose(field);
    }
  }
  if (Status status = remover.remove_inside(document->root()); !status) return status.error();
  for (const auto& [name, count] : remover.counts()) {
    removed.push_back({name.substr(name[0] == '.' ? 1 : 0), count});
  }
  return remover.text();
}

}  // namespace ophist::detail
