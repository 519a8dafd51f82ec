// Tables list names in one string, with a space between each two.
#pragma once

#include <string_view>

namespace ophist::detail {

constexpr bool is_listed(std::string_view name, std::string_view names) {
  if (name.empty() || name.find(' ') != std::string_view::npos) return false;
  for (std::size_t at = names.find(name); at != std::string_view::npos;
       at = names.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || names[at - 1] == ' ') && (end == names.size() || names[end] == ' '))
      return true;
  }
  return false;
}

}  // namespace ophist::detail
