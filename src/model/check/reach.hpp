#pragma once

#include <vector>

#include "model/check/entries.hpp"
#include "model/check/layout.hpp"

namespace ophist::detail {

/// Sets how far Serving's loader takes each body and node, when it loads the graph and then runs
/// `entries`, or every node if there are none. Adds a fault for a Placeholder that a signature
/// needs and does not feed.
void trace_reach(Layout& layout, const std::vector<EntryPoint>& entries, const ReleaseSet& all);

}  // namespace ophist::detail
