#include "ophist/search.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "ophist/kernels.hpp"
#include "query/glob.hpp"
#include "query/not_found.hpp"
#include "query/version.hpp"

namespace ophist {
namespace {

template <class Items, class Test>
bool any_of(const Items& items, const Test& test) {
  return std::any_of(items.begin(), items.end(), test);
}

bool is_placed(HasKernel answer) {
  return answer == HasKernel::kYes || answer == HasKernel::kOnlyWithOneDnn;
}

// ---- since

// What is looked for in each version of an op. With nothing set, that is the op itself.
struct Sought {
  std::optional<std::string_view> name = {};
  std::optional<DTypeValue> dtype = {};
  std::optional<std::string_view> string = {};

  [[nodiscard]] bool is_in(Op op) const {
    if (!op || !name) return static_cast<bool>(op);
    if (dtype) return op.allowed_dtypes(*name).allows(*dtype) == Answer::kYes;
    if (!string) return op.allowed_dtypes(*name).kind() != DTypeSet::Kind::kNoSuchName;
    const Attr attr = op.attr(*name);
    if (attr.element_kind() != ValueKind::kString) return false;
    return !attr.allowed_values() || any_of(attr.allowed_values().list().strings(),
                                            [&](std::string_view item) { return item == *string; });
  }

  [[nodiscard]] HasKernel kernel(History history, Release release, Device device) const {
    const Kernels kernels(history, release, device);
    if (string) return kernels.any({{*name, *string}});
    if (!dtype) return kernels.any();
    const KernelDTypes dtypes = kernels.dtypes(*name);
    if (dtypes.with_kernel.has(dtype->code())) return HasKernel::kYes;
    if (dtypes.only_with_onednn.has(dtype->code())) return HasKernel::kOnlyWithOneDnn;
    const bool is_sure =
        dtypes.without_kernel.has(dtype->code()) && !release.traits().falls_back_to_xla;
    return is_sure ? HasKernel::kNo : HasKernel::kNotKnown;
  }
};

Result<Presence> presence(History history, const Sought& sought, std::optional<Device> device) {
  if (device && history.store_releases().empty()) return detail::no_kernels_in_history();
  Presence found;
  for (const Op op : history) {
    if (!device && sought.is_in(op)) found.versions.push_back(op.version());
  }
  for (const Release release : history.store_releases()) {
    if (release.may_omit(history.name())) found.not_known.push_back(release);
    const Op op = history.in(release);
    if (!sought.is_in(op)) continue;
    const HasKernel kernel = device ? sought.kernel(history, release, *device) : HasKernel::kYes;
    if (kernel == HasKernel::kNotKnown) found.not_known.push_back(release);
    if (kernel == HasKernel::kOnlyWithOneDnn) found.only_with_onednn.push_back(release);
    if (!is_placed(kernel)) continue;
    found.releases.push_back(release);
    if (device && (found.versions.empty() || found.versions.back() != op.version())) {
      found.versions.push_back(op.version());
    }
  }
  return found;
}

Status check_name(History history, std::optional<std::string_view> name) {
  if (!history) return detail::no_such_op();
  if (name && !any_of(history, [&](Op op) { return Sought{name}.is_in(op); })) {
    return detail::no_such_name(history, *name);
  }
  return Done{};
}

bool ever_takes_dtypes(History history, std::string_view name) {
  return any_of(history, [&](Op op) { return static_cast<bool>(op.allowed_dtypes(name)); });
}

Result<Sought> sought_value(History history, std::string_view name, std::string_view value) {
  if (ever_takes_dtypes(history, name)) {
    const auto dtype = select_dtype(history, value);
    if (!dtype) return dtype.error();
    return Sought{name, *dtype};
  }
  if (any_of(history, [&](Op op) { return op.attr(name).element_kind() == ValueKind::kString; })) {
    return Sought{name, {}, value};
  }
  return detail::not_found(detail::in_quotes(name) + " takes neither dtypes nor strings",
                           "leave out the value, to see when it was there");
}

// ---- find

// `kernels` is null unless the dtype must have one.
bool takes_dtype(Op op, DTypeValue dtype, const Kernels* kernels) {
  const auto allows = [&](Attr attr) {
    return attr.allowed_dtypes().allows(dtype) == Answer::kYes &&
           (kernels == nullptr || kernels->dtypes(attr.name()).registered().has(dtype.code()));
  };
  const auto is_fixed = [&](Arg arg) { return arg.type() == dtype; };
  return any_of(op.attrs(), allows) || any_of(op.inputs(), is_fixed) ||
         any_of(op.outputs(), is_fixed);
}

bool matches(History history, Op op, Release release, const Filter& filter) {
  const Kernels kernels(history, release, filter.device.value_or(Device::kCpu));
  return op && (!filter.deprecated || op.deprecation()) && (!filter.stateful || op.is_stateful()) &&
         (!filter.attr || op.attr(*filter.attr)) && (!filter.device || is_placed(kernels.any())) &&
         (!filter.dtype || (release.has_dtype(*filter.dtype) &&
                            takes_dtype(op, *filter.dtype, filter.device ? &kernels : nullptr)));
}

// A checkout's list proves nothing about an op that it omits, so the builds around it are asked.
void add_omitted(History history, const detail::Version& version, const Filter& filter,
                 Matches& found) {
  const Selection selection = version.select(history);
  if (matches(history, selection.op, selection.choice.older, filter)) {
    found.maybe.push_back(selection.op);
  } else if (selection.choice.newer &&
             matches(history, selection.newer_op, selection.choice.newer, filter)) {
    found.maybe.push_back(selection.newer_op);
  }
}

void add_matches(const Store& store, const detail::Version& version, const Filter& filter,
                 Matches& found) {
  const ReleaseChoice& choice = version.release();
  for (const History history : store.histories()) {
    if (history.is_test_op() && !filter.test_ops) continue;
    if (filter.name && !detail::matches_glob(*filter.name, history.name())) continue;
    if (!choice.is_inferred() && choice.older.may_omit(history.name())) {
      add_omitted(history, version, filter, found);
      continue;
    }
    const auto [older, newer] = version.listed(history);
    const bool in_older = matches(history, older, choice.older, filter);
    const bool in_newer = choice.is_inferred() && choice.newer
                              ? matches(history, newer, choice.newer, filter)
                              : in_older;
    if (in_older || in_newer) {
      (in_older && in_newer ? found.ops : found.maybe).push_back(in_older ? older : newer);
    }
  }
}

}  // namespace

Result<Presence> since(History history, std::optional<std::string_view> name,
                       std::optional<std::string_view> value, std::optional<Device> device) {
  return detail::guarded([&]() -> Result<Presence> {
    if (const Status named = check_name(history, name); !named) return named.error();
    if (!value) return presence(history, {name}, device);
    if (!name) return Error(ErrorCode::kBadRequest, "a value needs a name");
    const auto sought = sought_value(history, *name, *value);
    if (!sought) return sought.error();
    return presence(history, *sought, device);
  });
}

Result<Presence> since(History history, std::string_view name, DType dtype,
                       std::optional<Device> device) {
  return detail::guarded([&]() -> Result<Presence> {
    if (const Status named = check_name(history, name); !named) return named.error();
    if (!ever_takes_dtypes(history, name)) {
      return detail::not_found(detail::in_quotes(name) + " takes no dtypes");
    }
    return presence(history, {name, DTypeValue(dtype)}, device);
  });
}

Result<Matches> find_matches(const Store& store, const Filter& filter) {
  return detail::guarded([&]() -> Result<Matches> {
    const auto version = detail::Version::parse(store.releases(), filter.version);
    if (!version) return version.error();
    Matches found;
    found.release = version->release();
    if (!found.release.older) {
      if (const auto ops = select_ops(store, filter.version); !ops) return ops.error();
      if (filter.device && store.releases().empty()) return detail::no_kernels_in_history();
      if (filter.device) return Error(ErrorCode::kBadRequest, "only a release has kernels");
    }
    if (filter.device &&
        (found.release.is_inferred() || !found.release.older.knows_kernels(*filter.device))) {
      found.kernels_known = false;
      found.nearest = nearest_with_kernels(store.releases(), found.release, *filter.device);
    } else {
      add_matches(store, *version, filter, found);
    }
    return found;
  });
}

Result<std::vector<Op>> find_ops(const Store& store, const Filter& filter) {
  Result<Matches> found = find_matches(store, filter);
  if (!found) return std::move(found).error();
  return std::move(found->ops);
}

}  // namespace ophist
