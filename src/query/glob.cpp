#include "query/glob.hpp"

namespace ophist::detail {
namespace {

constexpr std::size_t kNoMatch = std::string_view::npos;

// The size of the element that `pattern` starts with if that matches `c`, and else 0.
std::size_t match_one(std::string_view pattern, char c) {
  if (pattern.empty()) return 0;
  const std::size_t close = pattern[0] == '[' ? pattern.find(']', 2) : kNoMatch;
  if (close == kNoMatch) return pattern[0] == '?' || pattern[0] == c ? 1 : 0;

  std::string_view set = pattern.substr(1, close - 1);
  const bool negated = set[0] == '!' || set[0] == '^';
  if (negated) set.remove_prefix(1);
  bool found = false;
  while (!set.empty()) {
    const std::size_t size = set.size() >= 3 && set[1] == '-' ? 3 : 1;
    found |= c >= set[0] && c <= set[size - 1];
    set.remove_prefix(size);
  }
  return found != negated ? close + 1 : 0;
}

}  // namespace

// On a mismatch only the last star need take one more character, so there is no recursion.
bool matches_glob(std::string_view pattern, std::string_view text) {
  std::size_t p = 0;
  std::size_t after_star = kNoMatch;
  std::size_t star_end = 0;
  for (std::size_t t = 0; t < text.size();) {
    if (p < pattern.size() && pattern[p] == '*') {
      after_star = ++p;
      star_end = t;
    } else if (const std::size_t size = match_one(pattern.substr(p), text[t])) {
      p += size;
      ++t;
    } else if (after_star != kNoMatch) {
      p = after_star;
      t = ++star_end;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == kNoMatch;
}

}  // namespace ophist::detail
