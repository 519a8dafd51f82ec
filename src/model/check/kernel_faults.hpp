#pragma once

#include "model/check/node_faults.hpp"

namespace ophist::detail {

/// Adds to `found`, which has the faults of the node's attrs, the releases that have no kernel for
/// the node or may have none. Releases whose kernels are not known get no fault.
void add_kernel_faults(const Meaning& meaning, List<NamedValue> attrs, const Registry& registry,
                       NodeFaults& found);

}  // namespace ophist::detail
