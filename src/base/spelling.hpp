#pragma once

#include <cstddef>
#include <string_view>

namespace ophist::detail {

/// How many insertions, deletions, changes and swaps of neighbours turn `a` into `b`.
/// Any answer over `limit` means only "more than that".
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit);

}  // namespace ophist::detail
