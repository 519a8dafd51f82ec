#include "ophist/select.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "ophist/console.hpp"
#include "ophist/dtype_history.hpp"
#include "ophist/print.hpp"
#include "ophist/releases.hpp"
#include "query/glob.hpp"
#include "query/not_found.hpp"
#include "query/version.hpp"

namespace ophist {
namespace {

using detail::guarded;
using detail::in_quotes;
using detail::not_found;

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
  for (const DType dtype : DTypeMask::named().to_vector()) dtypes.emplace_back(dtype);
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

Error missing_from_release(History history, const Selection& selection) {
  const ReleaseChoice& choice = selection.choice;
  const std::string op = in_quotes(history.name());
  const std::string hint = "it is in " + describe_releases(history.store_releases(),
                                                           releases_with(history), Gaps::kShow);
  if (selection.op || selection.newer_op) {
    const Release has = selection.op ? choice.older : choice.newer;
    const Release lacks = selection.op ? choice.newer : choice.older;
    return not_found(op + " may or may not be in " + choice.label + ": it is in " +
                         std::string(has.label()) + ", but not in " + std::string(lacks.label()),
                     hint);
  }
  if (choice.older.may_omit(history.name())) {
    return not_found(
        op + " may or may not be in " + choice.label + ": a checkout lists no internal or XLA ops",
        hint);
  }
  return not_found(op + " is not in " + choice.to_string(), hint);
}

}  // namespace

Error detail::no_such_name(History history, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Op op : history) add_names(op, names);
  return missing_name(in_quotes(history.name()), name, names);
}

Error detail::no_such_op() { return not_found("there is no such op"); }

Error detail::no_kernels_in_history() {
  return with_remedy(Remedy::kUseCatalog,
                     not_found("history files carry no releases, and so no kernels"));
}

Result<History> select_history(const Store& store, std::string_view op) {
  return guarded([&]() -> Result<History> {
    if (const History history = store.history(op)) return history;
    std::vector<std::string_view> names;
    for (const History history : store.histories()) {
      if (!history.is_test_op()) names.push_back(history.name());
    }
    return not_found("there is no op " + in_quotes(op),
                     names.empty() ? "the database is empty" : did_you_mean(op, names));
  });
}

Result<Selection> select_op(History history, std::string_view version) {
  return guarded([&]() -> Result<Selection> {
    if (!history) return detail::no_such_op();
    const auto parsed = detail::Version::parse(history.store_releases(), version);
    if (!parsed) return parsed.error();
    Selection selection = parsed->select(history);
    if (selection.op && selection.newer_op) return selection;
    if (selection.release) return missing_from_release(history, selection);
    return not_found(in_quotes(history.name()) + " has no version " + std::string(version),
                     history.size() == 1
                         ? "it has only version 1"
                         : "its versions are 1 to " + std::to_string(history.size()));
  });
}

Result<std::vector<Op>> select_ops(const Store& store, std::string_view version) {
  return guarded([&]() -> Result<std::vector<Op>> {
    const auto parsed = detail::Version::parse(store.releases(), version);
    if (!parsed) return parsed.error();
    std::vector<Op> ops;
    ops.reserve(store.histories().size());
    for (const History history : store.histories()) {
      const auto [older, newer] = parsed->listed(history);
      if (older && newer) ops.push_back(older);
    }
    if (ops.empty() && detail::is_number(version)) {
      return not_found("no op has a version " + std::string(version));
    }
    return ops;
  });
}

Result<std::vector<Op>> select_named(const std::vector<Op>& ops, std::string_view pattern) {
  return guarded([&]() -> Result<std::vector<Op>> {
    std::vector<Op> named;
    std::copy_if(ops.begin(), ops.end(), std::back_inserter(named),
                 [&](Op op) { return detail::matches_glob(pattern, op.name()); });
    if (named.empty()) return not_found("no op's name matches " + in_quotes(pattern));
    return named;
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
