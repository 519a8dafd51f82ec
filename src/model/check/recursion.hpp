// Functions that call themselves, directly or through others.
#pragma once

#include "model/check/layout.hpp"
#include "model/check/registry.hpp"

namespace ophist::detail {

/// Adds a fault for each kind of recursion that real releases do not get through, if a function
/// that Serving's loader builds leads to one. The layout's reach must have been traced.
void find_recursion(Layout& layout, const Registry& registry);

}  // namespace ophist::detail
