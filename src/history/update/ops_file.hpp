// The file that an update gives all the current ops.
#pragma once

#include <optional>
#include <vector>

#include "history/update/update.hpp"
#include "rules/comparison.hpp"

namespace ophist::detail {

/// The change to `request.ops_file`, or none if it is up to date. `history` is the history's path.
Result<std::optional<FileChange>> plan_ops_file(const UpdateRequest& request,
                                                const std::string& history,
                                                const std::vector<OpList>& current,
                                                const Comparison& comparison);

}  // namespace ophist::detail
