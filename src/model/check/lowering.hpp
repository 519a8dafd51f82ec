// Control flow that asks to be lowered to Switch and Merge nodes before it runs.
#pragma once

#include "model/check/node_faults.hpp"

namespace ophist::detail {

/// Adds a fault for the releases that fail to lower the node. Lowering is only for speed, so the
/// attr that asks for it can go.
void add_lowering_faults(const Meaning& meaning, List<NamedValue> attrs, const Registry& registry,
                         NodeFaults& found);

}  // namespace ophist::detail
