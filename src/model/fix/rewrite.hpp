// Carries out a plan on the bytes of a model.
#pragma once

#include <string>
#include <vector>

#include "model/fix/plan.hpp"
#include "ophist/fix.hpp"

namespace ophist::detail {

/// The model with the plan for each of its graphs carried out.
Result<std::string> rewrite_graphs(const Model& model, const std::vector<GraphPlan>& plans,
                                   const Store& releases, const std::vector<Release>& targets);

/// A text model without the fields that a target cannot parse and does not need, which are counted
/// in `removed`.
Result<std::string> remove_unparsed(const Model& model, const std::vector<Release>& targets,
                                    std::vector<FixReport::RemovedField>& removed);

}  // namespace ophist::detail
