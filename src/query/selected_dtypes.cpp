// The dtypes on which the neighbours of an inferred release agree, and those on which they do not.
#include <unordered_set>

#include "base/errors.hpp"
#include "ophist/select.hpp"
#include "query/attr_index.hpp"

namespace ophist {
namespace detail {
namespace {

// What a set allows, with "any" spelt out, and a test that takes constant time.
class AllowedDTypes {
 public:
  explicit AllowedDTypes(const DTypeSet& set) : set_(set), mask_(DTypeMask::of(set)) {
    for (const DTypeValue dtype : set.listed()) {
      items_.push_back(dtype);
      if (!mask_.has(dtype.code())) unnamed_.insert(dtype.name());
    }
    if (!set.is_any()) return;
    for (const DType dtype : mask_.to_vector()) items_.emplace_back(dtype);
  }

  [[nodiscard]] const std::vector<DTypeValue>& items() const { return items_; }
  [[nodiscard]] bool has(DTypeValue dtype) const {
    if (set_.is_any()) return set_.allows(dtype) == Answer::kYes;
    return mask_.has(dtype.code()) || (!unnamed_.empty() && unnamed_.count(dtype.name()) != 0);
  }

 private:
  DTypeSet set_;
  DTypeMask mask_;
  std::vector<DTypeValue> items_;
  std::unordered_set<std::string> unnamed_;
};

SelectedDTypes agreed_dtypes(std::string_view name, const DTypeSet& older, const DTypeSet& newer,
                             const ReleaseChoice& choice) {
  SelectedDTypes result;
  result.name = name;
  result.older = older;
  result.is_any = older.is_any() && newer.is_any();
  result.mask = DTypeMask::of(older) & DTypeMask::of(newer);
  if (!older || !newer) result.only_in = older ? choice.older : choice.newer;
  // A list has an order to keep, and "any" has none.
  const AllowedDTypes first(older.is_any() ? newer : older);
  const AllowedDTypes second(older.is_any() ? older : newer);
  for (const DTypeValue dtype : first.items()) {
    if (!second.has(dtype)) {
      result.maybe.push_back(dtype);
    } else if (!result.is_any) {
      result.listed.push_back(dtype);
    }
  }
  for (const DTypeValue dtype : second.items()) {
    if (!first.has(dtype)) result.maybe.push_back(dtype);
  }
  return result;
}

std::vector<SelectedDTypes> agreed_attrs(Op older, Op newer, const ReleaseChoice& choice) {
  const AttrIndex older_attrs(older);
  const AttrIndex newer_attrs(newer);
  std::vector<SelectedDTypes> all;
  for (const Attr attr : older.attrs()) {
    const DTypeSet dtypes = attr.allowed_dtypes();
    if (!dtypes) continue;
    const DTypeSet later =
        choice.is_inferred() ? newer_attrs[attr.name()].allowed_dtypes() : dtypes;
    all.push_back(agreed_dtypes(attr.name(), dtypes, later, choice));
  }
  if (!choice.is_inferred()) return all;
  for (const Attr attr : newer.attrs()) {
    if (attr.allowed_dtypes() && !older_attrs[attr.name()].allowed_dtypes()) {
      all.push_back(agreed_dtypes(attr.name(), {}, attr.allowed_dtypes(), choice));
    }
  }
  return all;
}

}  // namespace
}  // namespace detail

Result<std::vector<SelectedDTypes>> selected_dtypes(const Selection& selection,
                                                    std::optional<std::string_view> name) {
  return detail::guarded([&]() -> Result<std::vector<SelectedDTypes>> {
    const Op newer_op = selection.newer_op ? selection.newer_op : selection.op;
    if (!name) return detail::agreed_attrs(selection.op, newer_op, selection.choice);
    const DTypeSet older = selection.op.allowed_dtypes(*name);
    const DTypeSet newer = newer_op.allowed_dtypes(*name);
    if (!older && !newer) return select_dtypes(newer_op, *name).error();
    return std::vector{detail::agreed_dtypes(*name, older, newer, selection.choice)};
  });
}

}  // namespace ophist
