#include "base/spelling.hpp"

#include <algorithm>
#include <string>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "ophist/console.hpp"

namespace ophist {
namespace detail {
namespace {

// Any answer over `limit` means only "more than that". It tries each edit at the first difference.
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

}  // namespace

bool NearestName::consider(std::string_view name, std::size_t most_typos) {
  if (typos_ == 0 || name.empty()) return false;
  const std::size_t limit = std::min(most_typos, typos_ - 1);
  const std::size_t typos = edit_distance(typed_, name, limit);
  if (typos > limit) return false;
  nearest_ = name;
  typos_ = typos;
  return true;
}

}  // namespace detail

std::string did_you_mean(std::string_view typed, const std::vector<std::string_view>& candidates) {
  const std::string wanted = detail::lower_case(typed);
  const std::size_t most_typos = std::clamp<std::size_t>(typed.size() / 3, 1, 3);
  detail::NearestName nearest(wanted);
  std::string hint;
  for (const std::string_view candidate : candidates) {
    if (!nearest.consider(detail::lower_case(candidate), most_typos)) continue;
    hint = detail::sentence({"did you mean ", detail::Quoted{candidate}, "?"});
  }
  return hint;
}

}  // namespace ophist
