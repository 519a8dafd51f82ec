// From a version as typed to a release, whether the store has it or it must be inferred.
#include "query/version.hpp"

#include <algorithm>
#include <charconv>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "ophist/releases.hpp"
#include "query/labels.hpp"
#include "query/not_found.hpp"

namespace ophist {
namespace detail {
namespace {

// Those that `version` may mean. An added release is the one that the user has, so it goes first.
std::vector<Release> releases_meant(List<Release> releases, std::string_view version) {
  if (version == "latest" && !releases.empty()) return {releases[releases.size() - 1]};
  const auto wanted = release_number(version);
  std::vector<Release> matches;
  for (const Release release : releases) {
    if (release.label() == version) return {release};
    if (wanted && minor_release(release.label()) == wanted->minor) matches.push_back(release);
  }
  const auto prefer = [&](const auto& is_better) {
    const auto end = std::stable_partition(matches.begin(), matches.end(), is_better);
    if (end != matches.begin()) matches.erase(end, matches.end());
  };
  prefer([&](Release release) {
    return wanted->patch && release_number(release.label())->patch == wanted->patch;
  });
  prefer([](Release release) { return release.is_added(); });
  return matches;
}

// The releases with the nearest numbers below and above. Either may be absent.
ReleaseChoice neighbours_of(List<Release> releases, MinorRelease wanted) {
  ReleaseChoice choice{minor_label(wanted), {}, {}};
  for (const Release release : releases) {
    const auto number = minor_release(release.label());
    if (!number) continue;
    if (*number < wanted && (!choice.older || number >= minor_release(choice.older.label()))) {
      choice.older = release;
    }
    if (*number > wanted && (!choice.newer || number < minor_release(choice.newer.label()))) {
      choice.newer = release;
    }
  }
  return choice;
}

// A new major version cannot be foreseen from the one before it.
bool can_be_inferred(const ReleaseChoice& choice, MinorRelease wanted) {
  if (!choice.older || never_was(wanted)) return false;
  return choice.newer || minor_release(choice.older.label())->first == wanted.first;
}

Error missing_release(List<Release> releases, std::string_view version) {
  const std::string message = "there is no release " + in_quotes(version);
  if (releases.empty()) {
    return with_remedy(Remedy::kUseCatalog,
                       not_found(message + ": history files carry no releases",
                                 "name an op and its version by number, where 1 is the oldest"));
  }
  const auto wanted = minor_release(version);
  const ReleaseChoice around = wanted ? neighbours_of(releases, *wanted) : ReleaseChoice();
  const std::string older(around.older.label());
  const std::string newer(around.newer.label());
  if (around.older && around.newer) {
    return not_found(
        message + (can_be_inferred(around, *wanted)
                       ? " in the database"
                       : ": TensorFlow 1 ended with " + minor_label(kLastOfTensorFlow1)),
        "its neighbours are " + older + " and " + newer);
  }
  if (around.newer) {
    return not_found(message + " in the database, and none before it to infer it from",
                     "the nearest is " + newer);
  }
  return not_found(
      message + " in the database",
      around.older ? "the nearest is " + older
                   : "it has " + describe_releases(releases, {releases.begin(), releases.end()}));
}

}  // namespace

std::pair<Release, Release> witnesses(History history, const ReleaseChoice& choice) {
  const List<Release> all = history.store_releases();
  Release older = choice.older;
  Release newer = choice.newer;
  while (older.may_omit(history.name())) older = all[older.index() - 1];
  while (newer.may_omit(history.name())) newer = all[newer.index() + 1];
  if (!older) return {choice.older, choice.newer ? choice.newer : choice.older};
  return {older, newer ? newer : older};
}

Result<Version> Version::parse(List<Release> releases, std::string_view text) {
  Version version;
  if (is_number(text)) {
    version.number_ = 0;  // Stays 0, which no op has, if the number is too large.
    std::from_chars(text.data(), text.data() + text.size(), *version.number_);
  } else if (text != "latest" || !releases.empty()) {
    auto release = infer_release(releases, text);
    if (!release) return release.error();
    version.release_ = std::move(*release);
  }
  return version;
}

Selection Version::select(History history) const {
  if (!release_.older) {
    const Op op = history.at(number_.value_or(history.size()));
    return {op, {}, {}, op};
  }
  const auto [older, newer] = witnesses(history, release_);
  const bool is_own = !release_.is_inferred() && older.index() == release_.older.index();
  const bool has_newer = is_own || older.index() != newer.index();
  return {history.in(older),
          older,
          {release_.label, older, has_newer ? newer : Release()},
          history.in(newer)};
}

std::pair<Op, Op> Version::listed(History history) const {
  if (release_.is_inferred()) {
    const auto [older, newer] = witnesses(history, release_);
    return {history.in(older), history.in(newer)};
  }
  const Op op =
      release_.older ? history.in(release_.older) : history.at(number_.value_or(history.size()));
  return {op, op};
}

}  // namespace detail

std::vector<Release> ReleaseChoice::evidence() const {
  if (!older) return {};
  return newer && is_inferred() ? std::vector{older, newer} : std::vector{older};
}

std::string ReleaseChoice::to_string() const {
  if (!is_inferred()) return label;
  return label + " (inferred from " + std::string(older.label()) +
         (newer ? " and " + std::string(newer.label()) : "") + ')';
}

Result<Release> select_release(List<Release> releases, std::string_view version) {
  return detail::guarded([&]() -> Result<Release> {
    const std::vector<Release> matches = detail::releases_meant(releases, version);
    if (matches.size() == 1) return matches[0];
    if (matches.empty()) return detail::missing_release(releases, version);
    return detail::not_found(detail::in_quotes(version) + " could mean more than one release",
                             "give the whole label: " + describe_releases(releases, matches));
  });
}

Result<ReleaseChoice> infer_release(List<Release> releases, std::string_view version) {
  return detail::guarded([&]() -> Result<ReleaseChoice> {
    const auto wanted = detail::minor_release(version);
    if (wanted && detail::releases_meant(releases, version).empty()) {
      ReleaseChoice choice = detail::neighbours_of(releases, *wanted);
      if (detail::can_be_inferred(choice, *wanted)) return choice;
    }
    const auto release = select_release(releases, version);
    if (!release) return release.error();
    return ReleaseChoice{std::string(release->label()), *release, *release};
  });
}

}  // namespace ophist
