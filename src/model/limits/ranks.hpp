// Kernels that are compiled once for each rank, and so refuse a tensor of a higher one.
//
// Few models have such a tensor and many state no ranks, so a rank that is not known is taken to be
// low. Otherwise nearly every addition would be in doubt.
#pragma once

#include <cstddef>

#include "model/limits/input_facts.hpp"
#include "ophist/graph.hpp"

namespace ophist::detail {

/// Every kernel takes this many dimensions, and none that is limited broadcasts over more.
inline constexpr std::size_t kSafeRank = 5;

/// How many more dimensions the node's first input may have than its output, if it is a node that
/// has a limit on ranks.
std::size_t lost_axes(Node node);

/// Whether the first input is known to have more than `rank` dimensions, or the output is.
bool has_rank_above(std::size_t rank, const InputFacts& inputs);

/// Whether broadcasting the first two inputs takes more than kSafeRank dimensions, once adjacent
/// ones that broadcast alike are merged.
Truth broadcasts_widely(const InputFacts& inputs);

/// The same for the first input and the shape that the second holds.
Truth expands_widely(const InputFacts& inputs);

}  // namespace ophist::detail
