#include "ophist/releases.hpp"

#include <charconv>

#include "base/strings.hpp"
#include "query/labels.hpp"

namespace ophist {

std::optional<detail::MinorRelease> detail::minor_release(std::string_view label) {
  if (starts_with(label, "v") || starts_with(label, "V")) label.remove_prefix(1);
  const char* const end = label.data() + label.size();
  MinorRelease number;
  const auto major = std::from_chars(label.data(), end, number.first);
  if (major.ec != std::errc() || major.ptr == end || *major.ptr != '.') return std::nullopt;
  const auto minor = std::from_chars(major.ptr + 1, end, number.second);
  const bool has_patch = end - minor.ptr > 1 && minor.ptr[0] == '.' && is_digit(minor.ptr[1]);
  if (minor.ec != std::errc() || (minor.ptr != end && !has_patch)) return std::nullopt;
  return number;
}

bool has_gap(Release older, Release newer) noexcept {
  const auto from = detail::minor_release(older.label());
  const auto to = detail::minor_release(newer.label());
  if (!from || !to || *from >= *to) return false;
  if (from->first == to->first) return to->second > from->second + 1;
  // Only of TensorFlow 1 is it known which minor release was the last.
  return *from != detail::MinorRelease(1, 15) || *to != detail::MinorRelease(2, 0);
}

std::vector<Release> releases_with(History history, std::size_t version) {
  std::vector<Release> found;
  for (const Release release : history.store_releases()) {
    const Op op = history.in(release);
    if (op && op.version() == version) found.push_back(release);
  }
  return found;
}

std::vector<Release> releases_with(History history) {
  std::vector<Release> found;
  for (const Release release : history.store_releases()) {
    if (history.in(release)) found.push_back(release);
  }
  return found;
}

std::string describe_releases(List<Release> all, const std::vector<Release>& some, Gaps gaps) {
  if (some.empty()) return "no release";
  std::string text;
  for (std::size_t i = 0; i < some.size(); ++i) {
    const Release first = some[i];
    while (i + 1 < some.size() && some[i + 1].index() == some[i].index() + 1) ++i;
    const Release last = some[i];
    const Release before = all[first.index() - 1];
    const Release after = all[last.index() + 1];

    if (!text.empty()) text += ", ";
    text += first.label();
    if (gaps == Gaps::kShow && has_gap(before, first)) {
      text += " (or earlier, after " + std::string(before.label()) + ')';
    }
    if (last.index() != first.index()) text += " to " + std::string(last.label());
    if (gaps == Gaps::kShow && has_gap(last, after)) {
      text += " (or later, before " + std::string(after.label()) + ')';
    }
  }
  return text;
}

}  // namespace ophist
