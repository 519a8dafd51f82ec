// since, find and releases: where things are.
#include "ophist/search.hpp"

#include <algorithm>
#include <iterator>

#include "cli/commands.hpp"
#include "cli/database.hpp"
#include "ophist/kernels.hpp"
#include "ophist/releases.hpp"

namespace ophist::cli {
namespace {

std::string number_ranges(const std::vector<std::size_t>& numbers, const std::string& to) {
  std::vector<std::string> ranges;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const std::size_t first = numbers[i];
    while (i + 1 < numbers.size() && numbers[i + 1] == numbers[i] + 1) ++i;
    ranges.push_back(std::to_string(first));
    if (numbers[i] != first) ranges.back() += to + std::to_string(numbers[i]);
  }
  return joined(ranges);
}

// "versions 1, 3 to 6".
std::string version_ranges(const std::vector<std::size_t>& versions) {
  if (versions.empty()) return "no version";
  return (versions.size() == 1 ? "version " : "versions ") + number_ranges(versions, " to ");
}

// "1-25, 29-30".
std::string dtype_numbers(DTypeMask dtypes) {
  std::vector<std::size_t> numbers;
  for (const DType dtype : dtypes.to_vector()) numbers.push_back(static_cast<std::size_t>(dtype));
  return numbers.empty() ? "?" : number_ranges(numbers, "-");
}

std::vector<std::string_view> known_devices(Release release) {
  std::vector<std::string_view> devices;
  for (const Device device : kDevices) {
    if (release.knows_kernels(device)) devices.push_back(to_string(device));
  }
  return devices;
}

Json release_json(Release release) {
  const ReleaseTraits traits = release.traits();
  const bool knows_dtypes = !traits.dtypes.empty();
  return Json::object()
      .add("release", release.label())
      .add("ops", release.op_count())
      .add("graphdef_version",
           traits.graphdef_version == 0 ? Json() : Json(traits.graphdef_version))
      .add("last_dtype", knows_dtypes ? Json(DTypeValue(traits.last_dtype).name()) : Json())
      .add("dtypes", knows_dtypes ? dtypes_json(traits.dtypes) : Json())
      .add("ignores_unknown_attrs", traits.ignores_unknown_attrs)
      .add("kernels", Json::array(known_devices(release)))
      .add("falls_back_to_xla", traits.falls_back_to_xla)
      .add("from_checkout", traits.is_from_checkout);
}

// What `since` looked for, up to the "in".
std::string claim_text(const Arguments& arguments, std::optional<Device> device) {
  const std::string& op = arguments.operands()[0];
  const auto name = arguments.operand(1);
  const auto value = arguments.operand(2);
  const std::string kernel = device ? "a " + device_text(*device) + " kernel" : "";
  if (value)
    return op + "'s " + *name + (device ? " has " + kernel + " for " : " allows ") + *value;
  if (name) return op + " has " + *name + (device ? " and " + kernel : "");
  return op + (device ? " has " + kernel : " is");
}

// "Or earlier, after 2.4.3" says that 2.4.3 lacks the kernel, which takes its kernels to be known.
Gaps gaps_around_kernels(List<Release> all, const Presence& presence) {
  std::vector<bool> is_open(all.size());
  for (const Release release : presence.not_known) is_open[release.index()] = true;
  for (const Release release : presence.releases) {
    const Release before = all[release.index() - 1];
    const Release after = all[release.index() + 1];
    if (has_gap(before, release) && is_open[before.index()]) return Gaps::kOmit;
    if (has_gap(release, after) && is_open[after.index()]) return Gaps::kOmit;
  }
  return Gaps::kShow;
}

void print_releases(const Store& store, const Presence& presence, const std::string& claim,
                    Gaps gaps, Output& out) {
  const List<Release> all = store.releases();
  std::vector<Release> sure;
  std::set_difference(presence.releases.begin(), presence.releases.end(),
                      presence.only_with_onednn.begin(), presence.only_with_onednn.end(),
                      std::back_inserter(sure),
                      [](Release a, Release b) { return a.index() < b.index(); });
  const bool is_open = sure.empty() && !presence.not_known.empty();
  out.wrap(claim + " in " + (is_open ? "no known release" : describe_releases(all, sure, gaps)), 2);
  if (!presence.only_with_onednn.empty()) {
    out.put("  ").wrap("only with oneDNN in " + describe_releases(all, presence.only_with_onednn),
                       4, Style::kWarning);
  }
  if (!presence.not_known.empty()) {
    out.put("  ").wrap("not known in " + describe_releases(all, presence.not_known), 4);
  }
}

// Allowed is not the same as runs, so an answer about a dtype says where the two part.
void print_missing_kernels(const Store& store, const Presence& allowed, const Presence& on_cpu,
                           Output& out) {
  std::vector<bool> may_run(store.releases().size());
  for (const Release release : on_cpu.releases) may_run[release.index()] = true;
  for (const Release release : on_cpu.not_known) may_run[release.index()] = true;
  std::vector<Release> missing;
  std::copy_if(allowed.releases.begin(), allowed.releases.end(), std::back_inserter(missing),
               [&](Release release) { return !may_run[release.index()]; });
  const auto print = [&](const std::string& text, const std::vector<Release>& releases) {
    if (releases.empty()) return;
    out.put("  ").wrap(text + describe_releases(store.releases(), releases), 4, Style::kWarning);
  };
  print("but has no CPU kernel for it in ", missing);
  print("but its CPU kernel works only with oneDNN in ", on_cpu.only_with_onednn);
}

Result<Filter> chosen_filter(const Arguments& arguments, const Store& store) {
  const auto device = chosen_device(arguments);
  if (!device) return device.error();
  Filter filter;
  filter.name = arguments.value(Option::kName);
  filter.attr = arguments.value(Option::kAttr);
  filter.deprecated = arguments.has(Option::kDeprecated);
  filter.stateful = arguments.has(Option::kStateful);
  filter.version = arguments.version();
  filter.device = *device;
  filter.test_ops = arguments.has(Option::kTestOps);
  if (const auto name = arguments.value(Option::kDType)) {
    const auto dtype = select_dtype(store, *name);
    if (!dtype) return dtype.error();
    filter.dtype = *dtype;
  }
  return filter;
}

Json names_json(const std::vector<Op>& ops) {
  return Json::array(ops, [](Op op) { return op.name(); });
}

// Only names go to standard output, so that they can be piped.
void print_matches(const Store& store, const Filter& filter, const Matches& found,
                   const Matches& nearest, Output& out) {
  for (const Op op : found.ops) out.line(op.name());
  const std::string at = found.release.older ? found.release.to_string() : filter.version;
  const auto say = [&](const std::string& text) { out.diagnostic(printable(text) + '\n'); };
  if (found.kernels_known) {
    say(counted(found.ops.size(), "op") + " at " + at + ", from " + source_text(store));
  } else {
    say("the " + device_text(*filter.device) + " kernels of " + at + " are not known");
  }
  if (found.nearest) {
    say("the nearest known are in " + nearest.release.label + ", where --at " +
        nearest.release.label + " finds " + counted(nearest.ops.size(), "op"));
  }
  if (found.maybe.empty()) return;
  std::vector<std::string_view> names;
  for (const Op op : found.maybe) names.push_back(op.name());
  say("maybe also: " + joined(names));
}

}  // namespace

Outcome run_since(const Arguments& arguments, const Store& store, Output& out) {
  const auto device = chosen_device(arguments);
  if (!device) return device.error();
  const auto history = select_history(store, arguments.operands()[0]);
  if (!history) return history.error();
  const auto name = arguments.operand(1);
  const auto value = arguments.operand(2);
  const auto presence = since(*history, name, value, *device);
  if (!presence) return presence.error();

  if (arguments.has(Option::kJson)) {
    out.json(Json::object()
                 .add("op", history->name())
                 .add("versions", Json::array(presence->versions))
                 .add("releases", labels_json(presence->releases))
                 .add("only_with_onednn", labels_json(presence->only_with_onednn))
                 .add("not_known", labels_json(presence->not_known))
                 .add("source", source_text(store)));
    return Exit::kSuccess;
  }
  const std::string claim = claim_text(arguments, *device);
  const std::string versions = version_ranges(presence->versions) + " of " +
                               std::to_string(history->size()) + ", from " + source_text(store);
  if (store.releases().empty()) {
    out.wrap(claim + " in " + versions, 2);
    return Exit::kSuccess;
  }
  const Gaps gaps = *device ? gaps_around_kernels(store.releases(), *presence) : Gaps::kShow;
  print_releases(store, *presence, claim, gaps, out);
  if (value && !*device) {
    const auto on_cpu = since(*history, name, value, Device::kCpu);
    if (!on_cpu) return on_cpu.error();
    print_missing_kernels(store, *presence, *on_cpu, out);
  }
  out.put("  ").wrap(versions, 2, Style::kDim);
  return Exit::kSuccess;
}

Outcome run_find(const Arguments& arguments, const Store& store, Output& out) {
  const auto filter = chosen_filter(arguments, store);
  if (!filter) return filter.error();
  const auto found = find_matches(store, *filter);
  if (!found) return found.error();
  Filter in_nearest = *filter;
  in_nearest.version = found->nearest.label();
  const auto nearest = found->nearest ? find_matches(store, in_nearest) : Matches();
  if (!nearest) return nearest.error();

  if (!arguments.has(Option::kJson)) {
    print_matches(store, *filter, *found, *nearest, out);
    return Exit::kSuccess;
  }
  Json json = Json::object()
                  .add("ops", names_json(found->ops))
                  .add("at", found->release.older ? found->release.label : filter->version)
                  .add("inferred", found->release.is_inferred())
                  .add("inferred_from", evidence_json(found->release));
  if (found->release.is_inferred() || !found->maybe.empty()) {
    json.add("maybe", names_json(found->maybe));
  }
  if (filter->device) json.add("kernels_known", found->kernels_known);
  if (found->nearest) {
    json.add(
        "nearest",
        Json::object().add("release", nearest->release.label).add("ops", names_json(nearest->ops)));
  }
  out.json(json.add("source", source_text(store)));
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
  out.line(padded("release", width) + "ops    GraphDef  dtypes        undeclared attrs  kernels",
           Style::kBold);
  for (const Release release : releases) {
    if (has_gap(releases[release.index() - 1], release)) out.line("(inferred)", Style::kDim);
    const ReleaseTraits traits = release.traits();
    const std::string devices = joined(known_devices(release));
    out.put(padded(release.label(), width))
        .put(padded(std::to_string(release.op_count()), 7))
        .put(padded(traits.graphdef_version == 0 ? "?" : std::to_string(traits.graphdef_version),
                    10))
        .put(padded(dtype_numbers(traits.dtypes) + ' ', 14))
        .put(padded(traits.ignores_unknown_attrs ? "ignored" : "fatal", 18))
        .line(devices.empty() ? "?" : devices);
  }
  return Exit::kSuccess;
}

}  // namespace ophist::cli
