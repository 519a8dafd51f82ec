#include "ophist/search.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "ophist/select.hpp"
#include "query/glob.hpp"
#include "query/labels.hpp"
#include "query/not_found.hpp"

namespace ophist {
namespace {

template <class Items, class Test>
bool any_of(const Items& items, const Test& test) {
  return std::any_of(items.begin(), items.end(), test);
}

bool has_name(Op op, std::string_view name) {
  return op.allowed_dtypes(name).kind() != DTypeSet::Kind::kNoSuchName;
}

bool allows_string(Attr attr, std::string_view value) {
  if (attr.element_kind() != ValueKind::kString) return false;
  return !attr.allowed_values() || any_of(attr.allowed_values().list().strings(),
                                          [&](std::string_view item) { return item == value; });
}

bool takes_dtype(Op op, DTypeValue dtype) {
  const auto allows = [&](Attr attr) {
    return attr.allowed_dtypes().allows(dtype) == Answer::kYes;
  };
  const auto is_fixed = [&](Arg arg) { return arg.type() == dtype; };
  return any_of(op.attrs(), allows) || any_of(op.inputs(), is_fixed) ||
         any_of(op.outputs(), is_fixed);
}

bool matches(Op op, const Filter& filter) {
  return (!filter.name || detail::matches_glob(*filter.name, op.name())) &&
         (!filter.deprecated || op.deprecation()) && (!filter.stateful || op.is_stateful()) &&
         (!filter.attr || op.attr(*filter.attr)) &&
         (!filter.dtype || takes_dtype(op, *filter.dtype));
}

template <class Test>
Presence presence(History history, std::optional<DTypeValue> dtype, const Test& is_present) {
  Presence found;
  for (const Op op : history) {
    if (is_present(op)) found.versions.push_back(op.version());
  }
  for (const Release release : history.store_releases()) {
    const std::size_t version = history.in(release).version();
    if (std::binary_search(found.versions.begin(), found.versions.end(), version) &&
        (!dtype || detail::knows_dtype(release, *dtype))) {
      found.releases.push_back(release);
    }
  }
  return found;
}

Result<Presence> value_presence(History history, std::string_view name, std::string_view value) {
  if (any_of(history, [&](Op op) { return static_cast<bool>(op.allowed_dtypes(name)); })) {
    const auto dtype = select_dtype(history, value);
    if (!dtype) return dtype.error();
    return presence(history, *dtype,
                    [&](Op op) { return op.allowed_dtypes(name).allows(*dtype) == Answer::kYes; });
  }
  if (any_of(history, [&](Op op) { return op.attr(name).element_kind() == ValueKind::kString; })) {
    return presence(history, {}, [&](Op op) { return allows_string(op.attr(name), value); });
  }
  return Error(ErrorCode::kNotFound, detail::in_quotes(name) + " takes neither dtypes nor strings",
               "leave out the value, to see when it was there");
}

}  // namespace

Result<Presence> since(History history, std::optional<std::string_view> name,
                       std::optional<std::string_view> value) {
  return detail::guarded([&]() -> Result<Presence> {
    if (!history) return detail::no_such_op();
    if (!name && value) return Error(ErrorCode::kBadRequest, "a value needs a name");
    const auto is_present = [&](Op op) { return !name || has_name(op, *name); };
    if (name && !any_of(history, is_present)) return detail::no_such_name(history, *name);
    return value ? value_presence(history, *name, *value) : presence(history, {}, is_present);
  });
}

Result<std::vector<Op>> find_ops(const Store& store, const Filter& filter) {
  return detail::guarded([&] {
    Result<std::vector<Op>> ops = select_ops(store, filter.version);
    if (!ops) return ops;
    const auto release = select_release(store.releases(), filter.version);
    if (release && filter.dtype && !detail::knows_dtype(*release, *filter.dtype)) ops->clear();
    const auto fails = [&](Op op) { return !matches(op, filter); };
    ops->erase(std::remove_if(ops->begin(), ops->end(), fails), ops->end());
    return ops;
  });
}

}  // namespace ophist
