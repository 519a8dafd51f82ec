#pragma once

#include "model/check/assessor.hpp"
#include "model/model_data.hpp"

namespace ophist::detail {

/// Records the names in a text model that some release cannot parse.
void add_text_faults(const ModelData& model, const Registry& registry, ModelTally& tally);

}  // namespace ophist::detail
