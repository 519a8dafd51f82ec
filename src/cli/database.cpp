#include "cli/database.hpp"

#include <algorithm>

#include "ophist/catalog.hpp"
#include "ophist/load.hpp"
#include "ophist/releases.hpp"

namespace ophist::cli {

// A path with a '=' in it is told from a label by a slash before that, as in `./a=b`.
Source parse_source(const std::string& text) {
  const std::size_t equals = text.find_first_of("=/\\");
  if (equals == 0 || equals == std::string::npos || text[equals] != '=') return {text};
  return {text.substr(equals + 1), text.substr(0, equals)};
}

namespace {

// An op list does not say how its release treats graphs. That is taken from the catalog for a label
// that selects one of its releases, or that --like ties to one.
Status add_traits(const Arguments& arguments, std::vector<Source>& sources) {
  const Store known = catalog();
  for (Source& source : sources) {
    if (source.label.empty()) continue;
    if (const auto same = select_release(known.releases(), source.label)) {
      source.traits = same->traits();
    }
  }
  for (const std::string& text : arguments.values(Option::kLike)) {
    const Source like = parse_source(text);
    const auto source = std::find_if(sources.begin(), sources.end(),
                                     [&](const Source& s) { return s.label == like.label; });
    if (like.label.empty() || source == sources.end()) {
      return arguments.misuse("--like " + text + " does not start with the label of a --db");
    }
    const auto release = select_release(known.releases(), like.path);
    if (!release) return release.error();
    source->traits = release->traits();
  }
  return Done{};
}

}  // namespace

Result<Store> open_database(const Arguments& arguments) {
  std::vector<Source> sources;
  for (const std::string& text : arguments.values(Option::kDb)) {
    sources.push_back(parse_source(text));
  }
  if (Status status = add_traits(arguments, sources); !status) return status.error();
  return sources.empty() ? catalog() : load_all(sources);
}

std::string source_text(const Store& store) {
  if (store.sources().empty()) return "the built-in catalog";
  if (store.sources().size() > 3) {
    return store.sources()[0] + " and " + counted(store.sources().size() - 1, "other");
  }
  return joined(store.sources());
}

void print_gaps(const Store& store, Output& out) {
  std::string gaps;
  for (const Release release : store.releases()) {
    const Release before = store.releases()[release.index() - 1];
    if (!has_gap(before, release)) continue;
    gaps += (gaps.empty() ? "" : ", or ") + std::string(before.label()) + " and " +
            std::string(release.label());
  }
  if (!gaps.empty()) out.wrap("Nothing is known of releases between " + gaps + '.', 0, Style::kDim);
}

Json labels_json(const std::vector<Release>& releases) {
  return Json::array(releases, [](Release release) { return release.label(); });
}

std::string subject_text(const Store& store, History history, const Selection& selection) {
  std::string text(history.name());
  if (selection.release) text += " in " + std::string(selection.release.label());
  const std::size_t version = selection.op.version();
  text += ": version " + std::to_string(version) + " of " + std::to_string(history.size());
  if (!store.releases().empty()) {
    text += " (" + describe_releases(store.releases(), releases_with(history, version)) + ')';
  }
  return text + ", from " + source_text(store);
}

Json subject_json(const Store& store, History history, const Selection& selection) {
  return Json::object()
      .add("op", history.name())
      .add("version", selection.op.version())
      .add("versions", history.size())
      .add("release", Json::unless_empty(selection.release.label()))
      .add("releases", labels_json(releases_with(history, selection.op.version())))
      .add("source", source_text(store));
}

}  // namespace ophist::cli
