#include "cli/database.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "ophist/catalog.hpp"
#include "ophist/kernels.hpp"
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

std::vector<Source> parse_sources(const std::vector<std::string>& texts) {
  std::vector<Source> sources(texts.size());
  std::transform(texts.begin(), texts.end(), sources.begin(), parse_source);
  return sources;
}

Status apply_like(const Arguments& arguments, std::vector<Source>& sources,
                  std::vector<Source>& added) {
  for (const std::string& text : arguments.values(Option::kLike)) {
    const Source like = parse_source(text);
    Source* target = nullptr;
    for (std::vector<Source>* list : {&sources, &added}) {
      for (Source& source : *list) target = source.label == like.label ? &source : target;
    }
    if (like.label.empty() || target == nullptr) {
      return arguments.misuse("--like " + text +
                              " does not start with the label of a --db or a --with");
    }
    const auto traits = release_traits(like.path);
    if (!traits) return traits.error();
    target->traits = *traits;
  }
  return Done{};
}

}  // namespace

std::vector<std::string> database_names(const Arguments& arguments) {
  if (arguments.has(Option::kDb)) return arguments.values(Option::kDb);
  const char* const name = std::getenv("OPHIST_DB");  // NOLINT(concurrency-mt-unsafe): one thread.
  if (name == nullptr || *name == '\0') return {};
  return {name};
}

Result<Store> open_database(const Arguments& arguments) {
  std::vector<Source> sources = parse_sources(database_names(arguments));
  std::vector<Source> added = parse_sources(arguments.values(Option::kWith));
  if (Status status = apply_like(arguments, sources, added); !status) return status.error();
  Result<Store> base = sources.empty() ? catalog() : load_all(sources);
  if (!base && !arguments.has(Option::kDb)) {
    Error error = base.error();
    error.hint += (error.hint.empty() ? "" : "; ") + std::string("OPHIST_DB names this database");
    return error;
  }
  return !base || added.empty() ? std::move(base) : with_releases(*base, added);
}

Result<std::optional<Device>> chosen_device(const Arguments& arguments) {
  const auto name = arguments.value(Option::kDevice);
  const std::optional<Device> device = name ? parse_device(*name) : std::nullopt;
  if (name && !device) return arguments.misuse("--device takes cpu or gpu, not '" + *name + '\'');
  return device;
}

std::string device_text(Device device) { return device == Device::kCpu ? "CPU" : "GPU"; }

std::string source_text(const Store& store) {
  if (store.sources().empty()) return std::string(kCatalogName);
  if (store.sources().size() > 3) {
    return store.sources()[0] + " and " + counted(store.sources().size() - 1, "other");
  }
  return joined(store.sources());
}

void print_gaps(const Store& store, Output& out) {
  const List<Release> all = store.releases();
  const auto follows_gap = [&](Release next) { return has_gap(all[next.index() - 1], next); };
  if (std::none_of(all.begin(), all.end(), follows_gap)) return;
  out.wrap("Releases between these are inferred, when --at names one.", 0, Style::kDim);
}

Json labels_json(const std::vector<Release>& releases) {
  return Json::array(releases, [](Release release) { return release.label(); });
}

Json dtypes_json(DTypeMask dtypes) {
  return Json::array(dtypes.to_vector(), [](DType dtype) { return DTypeValue(dtype).name(); });
}

Json evidence_json(const ReleaseChoice& choice) {
  return labels_json(choice.is_inferred() ? choice.evidence() : std::vector<Release>());
}

std::string subject_text(const Store& store, History history, const Selection& selection) {
  std::string text(history.name());
  if (selection.release) text += " in " + selection.choice.to_string();
  const std::size_t version = selection.op.version();
  const bool has_two = selection.newer_op.version() != version;
  text += (has_two ? ": between versions " : ": version ") + std::to_string(version);
  if (has_two) text += " and " + std::to_string(selection.newer_op.version());
  text += " of " + std::to_string(history.size());
  if (!store.releases().empty() && !has_two) {
    text += " (" + describe_releases(store.releases(), releases_with(history, version)) + ')';
  }
  return text + ", from " + source_text(store);
}

Json subject_json(const Store& store, History history, const Selection& selection) {
  return Json::object()
      .add("op", history.name())
      .add("version", selection.op.version())
      .add("versions", history.size())
      .add("release", Json::unless_empty(selection.choice.label))
      .add("releases", labels_json(releases_with(history, selection.op.version())))
      .add("inferred", selection.choice.is_inferred())
      .add("inferred_from", evidence_json(selection.choice))
      .add("source", source_text(store));
}

}  // namespace ophist::cli
