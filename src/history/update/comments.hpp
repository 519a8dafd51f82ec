// Carrying the comments of a file over to the canonical text that replaces it.
#pragma once

#include <string>
#include <string_view>

#include "ophist/result.hpp"

namespace ophist::detail {

/// `canonical` with every comment of `old`, each by the field that it was by. Those of a field that
/// is gone go to the end of the message that held it, and one that starts the file stays there.
Result<std::string> with_comments_of(std::string_view old, std::string canonical);

}  // namespace ophist::detail
