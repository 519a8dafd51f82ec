#include "ophist/releases.hpp"

#include "query/labels.hpp"

namespace ophist {
namespace {

std::string remark(const std::string& text) { return text.empty() ? "" : " (" + text + ')'; }

std::string range_text(List<Release> all, Release first, Release last, Gaps gaps) {
  const Release before = all[first.index() - 1];
  const Release after = all[last.index() + 1];
  std::string earlier;
  std::string later;
  if (gaps == Gaps::kShow) {
    if (!before && detail::minor_release(first.label())) earlier = "or earlier";
    if (has_gap(before, first)) earlier = "or earlier, after " + std::string(before.label());
    if (has_gap(last, after)) later = "or later, before " + std::string(after.label());
  }
  const std::string start(first.label());
  if (last.index() == first.index()) {
    return start + remark(earlier + (earlier.empty() || later.empty() ? "" : "; ") + later);
  }
  return start + remark(earlier) + " to " + std::string(last.label()) + remark(later);
}

}  // namespace

bool has_gap(Release older, Release newer) noexcept {
  const auto from = detail::minor_release(older.label());
  const auto to = detail::minor_release(newer.label());
  if (!from || !to || *from >= *to) return false;
  if (from->first == to->first) return to->second > from->second + 1;
  return *from != detail::kLastOfTensorFlow1 || *to != detail::MinorRelease(2, 0);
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
    (text += text.empty() ? "" : ", ") += range_text(all, first, last, gaps);
  }
  return text;
}

}  // namespace ophist
