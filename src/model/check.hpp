#pragma once

#include <functional>
#include <vector>

#include "model/model_data.hpp"
#include "model/node_kind.hpp"
#include "model/observer.hpp"

namespace ophist::detail {

/// Is told of each node that has attrs that some release lets a fix drop.
using OnDroppable = std::function<void(const NodePlace& place, const NodeKind& kind)>;

Result<CheckReport> check_model(const ModelData& model, const Store& releases,
                                const CheckOptions& options, const OnDroppable& on_droppable);

}  // namespace ophist::detail
