// Adding definitions to the text of a history, leaving every byte that is there as it is.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ophist/op_list.hpp"
#include "ophist/result.hpp"

namespace ophist::detail {

/// Whether the first line of `text` ends in CRLF.
bool has_crlf(std::string_view text);

/// The whole lines of comment that `text` starts with, such as a licence, and blank ones among
/// them.
std::string_view leading_comments(std::string_view text);

/// Canonical text, with CRLF line ends if `crlf`.
Result<std::string> print_with_line_ends(const std::vector<Op>& ops, Docs docs, bool crlf);

/// The text of `file` with each of `ops`, which are sorted by name, after the last definition
/// whose name does not come later.
Result<std::string> with_definitions(const OpList& file, const std::vector<Op>& ops);

}  // namespace ophist::detail
