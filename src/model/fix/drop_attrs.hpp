// The attrs that a caller allows to be dropped, whatever their value.
#pragma once

#include "ophist/model_check.hpp"

namespace ophist::detail {

/// Fails if one of `options.drop_attrs` is neither declared by a known definition nor set by a node
/// of the model, since it is then misspelt. One that this model merely has no use for passes, so
/// that one list serves many models.
Status check_drop_attrs(const Model& model, const Store& releases, const CheckOptions& options);

}  // namespace ophist::detail
