#pragma once

#include <cstddef>

#include "model/check/layout.hpp"

namespace ophist::detail {

/// Adds a fault for one node of each cycle that a search of the body comes upon. There is none just
/// when every cycle has an edge from a NextIteration into a Merge.
void find_cycles(Layout& layout, std::size_t body, const ReleaseSet& all);

}  // namespace ophist::detail
