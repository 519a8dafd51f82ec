// XLA's kernels are not known, but some nodes of a compiled function are sure not to run.
#pragma once

#include "model/check/layout.hpp"
#include "model/check/registry.hpp"

namespace ophist::detail {

/// Adds a fault for a compiled node that computes with strings or tables, which XLA lacks, and for
/// those that cannot do without XLA in a release whose build has none. The layout's reach must have
/// been traced.
void find_uncompilable(Layout& layout, const Registry& registry);

}  // namespace ophist::detail
