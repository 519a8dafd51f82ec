#pragma once

#include <string_view>

namespace ophist::detail {

/// Whether all of `text` matches a pattern with `*`, `?`, `[a-z]` and `[!a-z]`.
bool matches_glob(std::string_view pattern, std::string_view text);

}  // namespace ophist::detail
