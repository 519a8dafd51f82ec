// Says what a plan does, with one entry for all the nodes that it changes in the same way.
#pragma once

#include <vector>

#include "model/fix/plan.hpp"
#include "ophist/fix.hpp"

namespace ophist::detail {

/// Adds to `removed`, `rewritten` and `dropped_functions`.
void summarize_plans(const Model& model, const std::vector<GraphPlan>& plans,
                     const CheckOptions& options, FixReport& report);

}  // namespace ophist::detail
