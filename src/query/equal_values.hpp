#pragma once

#include "ophist/value.hpp"

namespace ophist::detail {

/// TensorFlow's equality of attr values: a tensor by its decoded contents, a func by its name and
/// attrs, and all else by encoding. Weights that were not read equal nothing.
bool equal_values(Value a, Value b);

}  // namespace ophist::detail
