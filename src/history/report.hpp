// What the rules found, with the file and line of each problem.
#pragma once

#include <string>
#include <vector>

#include "history/history_files.hpp"
#include "ophist/compat.hpp"
#include "rules/comparison.hpp"

namespace ophist::detail {

/// Fails if a list of current ops is also one of the history's files, under whatever name. Any
/// change to it would then pass.
Status check_apart_from_history(const std::vector<OpList>& current,
                                const std::vector<std::string>& history_files);

std::vector<NamedOps> named_ops(const std::vector<OpList>& lists);

/// The problems of removed ops come last, and have no location. It is an error if no op counts.
Result<CompatReport> take_report(Comparison& comparison, const std::vector<OpList>& current,
                                 const CompatOptions& options);

/// Points each problem from `first` on at the last definition of its op, if `history` has that.
void locate_in_history(HistoryFiles& history, std::vector<Problem>& problems, std::size_t first);

}  // namespace ophist::detail
