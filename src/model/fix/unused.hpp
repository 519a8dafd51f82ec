// Leaving out functions that stand in the way of a fix, and that the graph never calls.
#pragma once

#include "model/fix/callers.hpp"
#include "model/fix/model_editor.hpp"
#include "model/fix/plan.hpp"
#include "ophist/graph.hpp"

namespace ophist::detail {

/// Plans to drop the functions that have an obstacle, and those that call them. False if that would
/// leave an obstacle, because one is at the top level or is reached from there.
bool plan_dropping(Graph graph, GraphPlan& plan);

/// Removes the gradients of a library that name any of the functions.
void forget_gradients(ModelEditor& editor, const ModelEditor::Spots& library,
                      const FunctionNames& functions);

/// Removes what a meta graph says of the functions, so that Python still loads the rest.
void forget_objects(ModelEditor& editor, ModelEditor::Spot meta_graph,
                    const FunctionNames& functions);

}  // namespace ophist::detail
