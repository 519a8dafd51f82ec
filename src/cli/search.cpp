// since, find and releases: where things are.
#include "ophist/search.hpp"

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/database.hpp"
#include "ophist/print.hpp"
#include "ophist/releases.hpp"

namespace ophist::cli {
namespace {

// "versions 1, 3 to 6".
std::string version_ranges(const std::vector<std::size_t>& versions) {
  if (versions.empty()) return "no version";
  std::vector<std::string> ranges;
  for (std::size_t i = 0; i < versions.size(); ++i) {
    const std::size_t first = versions[i];
    while (i + 1 < versions.size() && versions[i + 1] == versions[i] + 1) ++i;
    ranges.push_back(std::to_string(first));
    if (versions[i] != first) ranges.back() += " to " + std::to_string(versions[i]);
  }
  return (versions.size() == 1 ? "version " : "versions ") + joined(ranges);
}

Json release_json(Release release) {
  const ReleaseTraits traits = release.traits();
  return Json::object()
      .add("release", release.label())
      .add("ops", release.op_count())
      .add("graphdef_version",
           traits.graphdef_version == 0 ? Json() : Json(traits.graphdef_version))
      .add("last_dtype", traits.last_dtype == DType::kInvalid
                             ? Json()
                             : Json(DTypeValue(traits.last_dtype).name()))
      .add("ignores_unknown_attrs", traits.ignores_unknown_attrs);
}

}  // namespace

Outcome run_since(const Arguments& arguments, const Store& store, Output& out) {
  const auto history = select_history(store, arguments.operands()[0]);
  if (!history) return history.error();
  const auto name = arguments.operand(1);
  const auto value = arguments.operand(2);
  const auto presence = since(*history, name, value);
  if (!presence) return presence.error();

  if (arguments.has(Option::kJson)) {
    out.json(Json::object()
                 .add("op", history->name())
                 .add("versions", Json::array(presence->versions))
                 .add("releases", labels_json(presence->releases))
                 .add("source", source_text(store)));
    return Exit::kSuccess;
  }
  const std::string op(history->name());
  const std::string claim = value  ? op + "'s " + *name + " allows " + *value + " in "
                            : name ? op + " has " + *name + " in "
                                   : op + " is in ";
  const std::string versions = version_ranges(presence->versions) + " of " +
                               std::to_string(history->size()) + ", from " + source_text(store);
  if (store.releases().empty()) {
    out.wrap(claim + versions, 2);
  } else {
    out.wrap(claim + describe_releases(store.releases(), presence->releases, Gaps::kShow), 2);
    out.put("  ").wrap(versions, 2, Style::kDim);
    print_gaps(store, out);
  }
  return Exit::kSuccess;
}

Outcome run_find(const Arguments& arguments, const Store& store, Output& out) {
  Filter filter;
  filter.name = arguments.value(Option::kName);
  filter.attr = arguments.value(Option::kAttr);
  filter.deprecated = arguments.has(Option::kDeprecated);
  filter.stateful = arguments.has(Option::kStateful);
  filter.version = arguments.version();
  if (const auto name = arguments.value(Option::kDType)) {
    const auto dtype = select_dtype(store, *name);
    if (!dtype) return dtype.error();
    filter.dtype = *dtype;
  }
  const auto ops = find_ops(store, filter);
  if (!ops) return ops.error();

  const auto release = select_release(store.releases(), filter.version);
  const std::string at = release ? std::string(release->label()) : filter.version;
  if (arguments.has(Option::kJson)) {
    out.json(Json::object()
                 .add("ops", Json::array(*ops, [](Op op) { return op.name(); }))
                 .add("at", at)
                 .add("source", source_text(store)));
    return Exit::kSuccess;
  }
  // Only names go to standard output, so that they can be piped.
  for (const Op op : *ops) out.line(op.name());
  out.diagnostic(
      printable(counted(ops->size(), "op") + " at " + at + ", from " + source_text(store)) + '\n');
  return Exit::kSuccess;
}

Outcome run_releases(const Arguments& arguments, const Store& store, Output& out) {
  const List<Release> releases = store.releases();
  if (arguments.has(Option::kJson)) {
    out.json(Json::object()
                 .add("releases", Json::array(releases, release_json))
                 .add("source", source_text(store)));
    return Exit::kSuccess;
  }
  out.wrap(counted(releases.size(), "release") + ", from " + source_text(store), 0);
  if (releases.empty()) {
    out.line("History files carry none. Label an op list to make one: --db LABEL=PATH");
    return Exit::kSuccess;
  }
  std::size_t width = 10;
  for (const Release release : releases) width = std::max(width, release.label().size() + 2);
  out.line(padded("release", width) + "ops    GraphDef  newest dtype   undeclared attrs",
           Style::kBold);
  for (const Release release : releases) {
    if (has_gap(releases[release.index() - 1], release)) out.line("(a gap)", Style::kDim);
    const ReleaseTraits traits = release.traits();
    out.put(padded(release.label(), width))
        .put(padded(std::to_string(release.op_count()), 7))
        .put(padded(traits.graphdef_version == 0 ? "?" : std::to_string(traits.graphdef_version),
                    10))
        .put(padded(
            traits.last_dtype == DType::kInvalid ? "?" : summarize(DTypeValue(traits.last_dtype)),
            15))
        .line(traits.ignores_unknown_attrs ? "ignored" : "fatal");
  }
  return Exit::kSuccess;
}

}  // namespace ophist::cli
