#pragma once

#include <vector>

#include "ophist/diff.hpp"

namespace ophist::detail {

/// Whether `to` is not before `from`.
bool is_forwards(const ReleaseChoice& from, const ReleaseChoice& to);

/// For each device, which releases between these two can be compared. It has no changes yet.
std::vector<KernelDiff> kernel_spans(List<Release> releases, const ReleaseChoice& from,
                                     const ReleaseChoice& to);

/// Adds what changed for one op between `diff.from` and `diff.to`.
void add_kernel_changes(History history, KernelDiff& diff);

}  // namespace ophist::detail
