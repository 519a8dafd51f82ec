#pragma once

#include "ophist/store.hpp"
#include "rules/findings.hpp"
#include "rules/passed.hpp"

namespace ophist::detail {

/// Finds every way in which `current` would break a graph made for some version in `history`.
/// Each problem is given once, for the newest version that has it. One `passed` may serve many
/// calls.
void check_against_chain(Op current, History history, Passed& passed, Findings& findings);

}  // namespace ophist::detail
