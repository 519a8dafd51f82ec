#include "ophist/select.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "ophist/console.hpp"
#include "ophist/dtype_history.hpp"
#include "ophist/print.hpp"
#include "ophist/releases.hpp"
#include "query/labels.hpp"
#include "query/not_found.hpp"

namespace ophist {
namespace {

using detail::guarded;
using detail::in_quotes;

Error not_found(std::string message, std::string hint = {}) {
  return Error(ErrorCode::kNotFound, std::move(message), std::move(hint));
}

void add_names(Op op, std::vector<std::string_view>& names) {
  for (const Attr attr : op.attrs()) names.push_back(attr.name());
  for (const Arg arg : op.inputs()) names.push_back(arg.name());
  for (const Arg arg : op.outputs()) names.push_back(arg.name());
}

Error missing_name(std::string subject, std::string_view name,
                   const std::vector<std::string_view>& names) {
  return not_found(std::move(subject) + " has no attr, input or output " + in_quotes(name),
                   did_you_mean(name, names));
}

Error missing_release(List<Release> releases, std::string_view version) {
  if (releases.empty()) {
    return not_found(
        "there is no release " + in_quotes(version) + ": history files carry no releases",
        "name an op and its version by number, where 1 is the oldest, or leave out --db");
  }
  const std::string message = "there is no release " + in_quotes(version) + " in the database";
  const auto wanted = detail::minor_release(version);
  Release below;
  Release above;
  std::vector<Release> all;
  for (const Release release : releases) {
    all.push_back(release);
    const auto number = detail::minor_release(release.label());
    if (!wanted || !number) continue;
    if (*number < *wanted) below = release;
    if (*number > *wanted && !above) above = release;
  }
  if (below && above) {
    return not_found(message, "its neighbours are " + std::string(below.label()) + " and " +
                                  std::string(above.label()));
  }
  if (below || above) {
    return not_found(message, "the nearest is " + std::string((below ? below : above).label()));
  }
  return not_found(message, "it has " + describe_releases(releases, all));
}

// Adds the dtypes that `op` names and this build does not know.
void add_unknown_dtypes(Op op, std::vector<DTypeValue>& found) {
  const auto add = [&](DTypeValue dtype) {
    if (dtype_name(dtype.code()).empty()) found.push_back(dtype);
  };
  for (const Attr attr : op.attrs()) {
    for (const DTypeValue dtype : attr.allowed_dtypes().listed()) add(dtype);
  }
  for (const Arg arg : op.inputs()) add(arg.type());
  for (const Arg arg : op.outputs()) add(arg.type());
}

template <class Histories>
Result<DTypeValue> find_dtype(const Histories& histories, std::string_view name) {
  if (const auto dtype = parse_dtype(name)) return DTypeValue(*dtype);
  std::vector<DTypeValue> dtypes;
  for (const History history : histories) {
    for (const Op op : history) add_unknown_dtypes(op, dtypes);
  }
  for (int number = 1; !dtype_name(static_cast<DType>(number)).empty(); ++number) {
    dtypes.emplace_back(static_cast<DType>(number));
  }
  std::vector<std::string> names = {"float16", "float32", "float64"};
  for (const DTypeValue dtype : dtypes) {
    if (detail::equal_ignoring_case(dtype.name(), name) ||
        detail::equal_ignoring_case(dtype.name(), "DT_" + std::string(name))) {
      return dtype;
    }
    names.insert(names.end(), {summarize(dtype), dtype.name()});
  }
  return not_found("there is no dtype " + in_quotes(name),
                   did_you_mean(name, {names.begin(), names.end()}));
}

// A version as typed, made ready to apply to any op of one store.
class Version {
 public:
  static Result<Version> parse(List<Release> releases, std::string_view text) {
    Version version;
    if (detail::is_number(text)) {
      version.number_ = 0;  // Stays 0, which no op has, if the number is too large.
      std::from_chars(text.data(), text.data() + text.size(), *version.number_);
    } else if (text != "latest" || !releases.empty()) {
      const auto release = select_release(releases, text);
      if (!release) return release.error();
      version.release_ = *release;
    }
    return version;
  }

  [[nodiscard]] Selection of(History history) const {
    if (release_) return {history.in(release_), release_};
    return {history.at(number_.value_or(history.size())), {}};
  }

 private:
  std::optional<std::size_t> number_;
  Release release_;
};

}  // namespace

Error detail::no_such_name(History history, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Op op : history) add_names(op, names);
  return missing_name(in_quotes(history.name()), name, names);
}

Error detail::no_such_op() { return not_found("there is no such op"); }

Result<History> select_history(const Store& store, std::string_view op) {
  return guarded([&]() -> Result<History> {
    if (const History history = store.history(op)) return history;
    std::vector<std::string_view> names;
    for (const History history : store.histories()) names.push_back(history.name());
    return not_found("there is no op " + in_quotes(op),
                     names.empty() ? "the database is empty" : did_you_mean(op, names));
  });
}

Result<Release> select_release(List<Release> releases, std::string_view version) {
  return guarded([&]() -> Result<Release> {
    if (version == "latest" && !releases.empty()) return releases[releases.size() - 1];
    const auto wanted = detail::minor_release(version);
    std::vector<Release> matches;
    for (const Release release : releases) {
      if (release.label() == version) return release;
      if (wanted && detail::minor_release(release.label()) == wanted) matches.push_back(release);
    }
    if (matches.size() == 1) return matches[0];
    if (matches.empty()) return missing_release(releases, version);
    return not_found(in_quotes(version) + " could mean more than one release",
                     "give the whole label: " + describe_releases(releases, matches));
  });
}

Result<Selection> select_op(History history, std::string_view version) {
  return guarded([&]() -> Result<Selection> {
    if (!history) return detail::no_such_op();
    const auto parsed = Version::parse(history.store_releases(), version);
    if (!parsed) return parsed.error();
    const Selection selection = parsed->of(history);
    if (selection.op) return selection;
    if (selection.release) {
      return not_found(
          in_quotes(history.name()) + " is not in " + std::string(selection.release.label()),
          "it is in " +
              describe_releases(history.store_releases(), releases_with(history), Gaps::kShow));
    }
    return not_found(in_quotes(history.name()) + " has no version " + std::string(version),
                     history.size() == 1
                         ? "it has only version 1"
                         : "its versions are 1 to " + std::to_string(history.size()));
  });
}

Result<std::vector<Op>> select_ops(const Store& store, std::string_view version) {
  return guarded([&]() -> Result<std::vector<Op>> {
    const auto parsed = Version::parse(store.releases(), version);
    if (!parsed) return parsed.error();
    std::vector<Op> ops;
    ops.reserve(store.histories().size());
    for (const History history : store.histories()) {
      if (const Op op = parsed->of(history).op) ops.push_back(op);
    }
    if (ops.empty() && detail::is_number(version)) {
      return not_found("no op has a version " + std::string(version));
    }
    return ops;
  });
}

Result<DTypeSet> select_dtypes(Op op, std::string_view name) {
  return guarded([&]() -> Result<DTypeSet> {
    const DTypeSet dtypes = op.allowed_dtypes(name);
    if (dtypes) return dtypes;
    if (!op) return detail::no_such_op();
    if (dtypes.kind() == DTypeSet::Kind::kNotDType) {
      const Attr attr = op.attr(name);
      return not_found(in_quotes(name) + " of " + in_quotes(op.name()) + " has no dtypes: " +
                       (attr ? "its type is " + in_quotes(attr.type()) : "it has no valid type"));
    }
    std::vector<std::string_view> names;
    add_names(op, names);
    const std::string version = "version " + std::to_string(op.version()) + " of ";
    return missing_name((op.version() == 0 ? "" : version) + in_quotes(op.name()), name, names);
  });
}

Result<DTypeValue> select_dtype(History history, std::string_view name) {
  return guarded([&] { return find_dtype(std::array{history}, name); });
}

Result<DTypeValue> select_dtype(const Store& store, std::string_view name) {
  return guarded([&] { return find_dtype(store.histories(), name); });
}

Result<DTypeHistory> DTypeHistory::resolve(History history, std::string_view name) {
  return guarded([&]() -> Result<DTypeHistory> {
    if (!history) return detail::no_such_op();
    DTypeHistory result;
    result.sets_.reserve(history.size() + 1);
    result.sets_.emplace_back(DTypeSet::Kind::kNoSuchVersion);
    Op without_dtypes;
    for (const Op op : history) {
      result.sets_.push_back(op.allowed_dtypes(name));
      if (result.sets_.back().kind() == DTypeSet::Kind::kNotDType) without_dtypes = op;
    }
    const auto found = [](const DTypeSet& set) { return static_cast<bool>(set); };
    if (std::any_of(result.sets_.begin(), result.sets_.end(), found)) return result;
    return without_dtypes ? select_dtypes(without_dtypes, name).error()
                          : detail::no_such_name(history, name);
  });
}

}  // namespace ophist
