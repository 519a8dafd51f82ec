// Keeps a meta graph's own op list true of its nodes.
#pragma once

#include <vector>

#include "model/fix/model_editor.hpp"
#include "model/fix/plan.hpp"
#include "ophist/graph.hpp"
#include "ophist/store.hpp"

namespace ophist::detail {

/// Removes each op whose last node the plan takes away, and adds each op that it brings in, as the
/// first of `targets` that has it defines it. A meta graph that has no list is given none.
Status edit_own_ops(ModelEditor& editor, ModelEditor::Spot spot, MetaGraph meta_graph,
                    const GraphPlan& plan, const Store& releases,
                    const std::vector<Release>& targets);

}  // namespace ophist::detail
