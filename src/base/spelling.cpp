#include "base/spelling.hpp"

#include <algorithm>
#include <string>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "ophist/console.hpp"

namespace ophist {
namespace detail {

// Tries each edit at the first difference. Limits are 3 at most, so the search stays small.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit) {
  if (a.size() > b.size() + limit || b.size() > a.size() + limit) return limit + 1;
  const auto common = static_cast<std::size_t>(
      std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
  a.remove_prefix(common);
  b.remove_prefix(common);
  if (a.empty() || b.empty()) return a.size() + b.size();
  if (limit == 0) return 1;

  const auto after = [&](std::size_t from_a, std::size_t from_b) {
    return 1 + edit_distance(a.substr(from_a), b.substr(from_b), limit - 1);
  };
  const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return std::min({after(1, 1), after(1, 0), after(0, 1), swapped ? after(2, 2) : limit + 1});
}

}  // namespace detail

std::string did_you_mean(std::string_view typed, const std::vector<std::string_view>& candidates) {
  const std::string wanted = detail::lower_case(typed);
  std::size_t best = std::clamp<std::size_t>(typed.size() / 3, 1, 3) + 1;
  std::string hint;
  for (const std::string_view candidate : candidates) {
    const std::size_t distance =
        detail::edit_distance(wanted, detail::lower_case(candidate), best - 1);
    if (distance >= best) continue;
    best = distance;
    hint = "did you mean " + detail::in_quotes(candidate) + '?';
    if (best == 0) break;
  }
  return hint;
}

}  // namespace ophist
