// More releases, put among those of a store by their numbers.
#include <algorithm>

#include "base/errors.hpp"
#include "history/load/load_all.hpp"
#include "ops/assembler.hpp"
#include "ops/docs.hpp"
#include "query/labels.hpp"

namespace ophist {
namespace detail {
namespace {

bool replaces_release(Release added, Release old) {
  const auto number = release_number(added.label());
  const auto old_number = release_number(old.label());
  return added.label() == old.label() ||
         (number && old_number && number->minor == old_number->minor &&
          (!number->patch || number->patch == old_number->patch));
}

// Before the first with a higher number, or else after the last with any, or else at the end.
std::vector<Release>::const_iterator place_for(Release added,
                                               const std::vector<Release>& releases) {
  const auto has_number = [](Release release) {
    return release_number(release.label()).has_value();
  };
  const auto last_numbered = std::find_if(releases.rbegin(), releases.rend(), has_number);
  if (!has_number(added) || last_numbered == releases.rend()) return releases.end();
  return std::find_if(releases.begin(), last_numbered.base(), [&](Release release) {
    return is_numbered_after(release.label(), added.label());
  });
}

std::vector<Release> merged_releases(const Store& base, const Store& more) {
  std::vector<Release> releases;
  for (const Release old : base.releases()) {
    if (std::none_of(more.releases().begin(), more.releases().end(),
                     [&](Release added) { return replaces_release(added, old); })) {
      releases.push_back(old);
    }
  }
  for (const Release added : more.releases()) releases.insert(place_for(added, releases), added);
  return releases;
}

template <class Items>
bool any_described(const Items& items) {
  return std::any_of(items.begin(), items.end(),
                     [](const auto& item) { return !item.description().empty(); });
}

bool is_documented(History history) {
  return any_described(history) || std::any_of(history.begin(), history.end(), [](Op op) {
           return !op.summary().empty() || any_described(op.attrs()) ||
                  any_described(op.inputs()) || any_described(op.outputs());
         });
}

// Next to releases that have no documentation, a summary would pass for a new version of its op.
Docs docs_to_keep(const Store& base) {
  const List<History> all = base.histories();
  return all.empty() || std::any_of(all.begin(), all.end(), is_documented) ? Docs::kAll
                                                                           : Docs::kDeprecationOnly;
}

Result<Store> merge_stores(const Store& base, const Store& more) {
  Assembler assembler(4 * base.size_in_bytes(), omitted_by(docs_to_keep(base)));
  for (const Release release : merged_releases(base, more)) {
    const bool is_new = Access::has(more, release);
    assembler.copy_release(is_new ? more : base, release, std::string(release.label()),
                           is_new || release.is_added());
  }
  Result<Store> store = assembler.finish();
  if (!store) return store;
  std::vector<std::string>& names = Access::sources(*store);
  std::vector<std::string>& paths = Access::paths(*store);
  // Only the catalog has releases and no sources.
  if (base.sources().empty() && !base.releases().empty()) names.emplace_back(kCatalogName);
  for (const Store* part : {&base, &more}) {
    names.insert(names.end(), part->sources().begin(), part->sources().end());
    paths.insert(paths.end(), part->source_paths().begin(), part->source_paths().end());
  }
  return store;
}

}  // namespace
}  // namespace detail

Result<Store> with_releases(const Store& base, const std::vector<Source>& sources) {
  return detail::guarded([&]() -> Result<Store> {
    if (base.releases().empty() && !base.histories().empty()) {
      return detail::with_remedy(
          Remedy::kUseCatalog,
          Error(ErrorCode::kBadRequest, "a release cannot join history files, which have none"));
    }
    const auto more = detail::load_sources(sources, detail::Labelling::kAllReleases);
    if (!more) return more.error();
    for (const Release release : more->releases()) {
      if (release.op_count() != 0) continue;
      return Error(ErrorCode::kMalformed,
                   "the op list of release " + detail::in_quotes(release.label()) + " is empty");
    }
    return detail::merge_stores(base, *more);
  });
}

}  // namespace ophist
