#pragma once

#include <vector>

#include "ophist/store.hpp"
#include "rules/findings.hpp"
#include "rules/part_names.hpp"
#include "rules/passed.hpp"

namespace ophist::detail {

/// What one check leaves for the next, which spares it work and allocations.
struct ChainMemory {
  Passed passed;
  /// For each attr of the current op, the oldest version so far that has it, or 0.
  std::vector<std::size_t> oldest_with;
  /// For each attr of the last version, its place in the current op.
  std::vector<std::size_t> places;
  /// The places of the attrs that have no default.
  std::vector<std::size_t> required;
};

/// Finds every way in which `current` would break a graph made for some version in `history`.
/// Each problem is given once, for the newest version that has it. `names` are what a Validator
/// found in `current`.
void check_against_chain(Op current, const PartNames& names, History history, ChainMemory& memory,
                         Findings& findings);

}  // namespace ophist::detail
