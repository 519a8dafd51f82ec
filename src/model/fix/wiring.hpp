// Puts the planned nodes into one function, or into the top level of a graph.
#pragma once

#include "model/fix/model_editor.hpp"
#include "model/fix/plan.hpp"
#include "ophist/graph.hpp"

namespace ophist::detail {

/// `parts` are those of the GraphDef.
void edit_top_level(ModelEditor& editor, const ModelEditor::Spots& parts, Graph graph,
                    const NodeEdits& edits);

void edit_function(ModelEditor& editor, ModelEditor::Spot spot, Function function,
                   const NodeEdits& edits);

}  // namespace ophist::detail
