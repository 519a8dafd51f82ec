// Changes as diff, log and show print them.
#pragma once

#include <cstddef>
#include <vector>

#include "cli/output.hpp"
#include "ophist/diff.hpp"

namespace ophist::cli {

Json changes_json(const std::vector<Change>& changes);
Json kernel_diff_json(const KernelDiff& kernels);

/// The first goes on the present line, which has reached `indent`.
void print_changes(const std::vector<Change>& changes, std::size_t indent, Output& out);

}  // namespace ophist::cli
