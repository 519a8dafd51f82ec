// Adding definitions to the text of a history, leaving every byte that is there as it is.
#pragma once

#include <string>
#include <vector>

#include "history/op_file.hpp"
#include "ophist/op.hpp"
#include "ophist/result.hpp"

namespace ophist::detail {

/// The text of `file` with each of `ops`, which are sorted by name, after the last definition
/// whose name does not come later. They go in without their documentation.
Result<std::string> with_definitions(const OpFile& file, const std::vector<Op>& ops);

}  // namespace ophist::detail
