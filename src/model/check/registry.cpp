#include "model/check/registry.hpp"

#include <algorithm>

#include "base/strings.hpp"

namespace ophist::detail {

Registry::Registry(const Store& its_store, const CheckOptions& its_options)
    : store(its_store),
      options(its_options),
      last_op_(store.histories()[store.histories().size() - 1].name()),
      custom_places_(options.custom_ops.size()),
      common_dtypes_(DTypeMask::from_bits(~std::uint64_t{0})) {
  // In a history, the last definition is the current one.
  for (std::size_t i = options.custom_ops.size(); i-- > 0;) {
    custom_places_.insert(options.custom_ops[i].name(), i);
  }
  const List<Release> listed = store.releases();
  releases.reserve(listed.size());
  numbers_.reserve(listed.size());
  before_.reserve(listed.size() + 1);
  before_.emplace_back();
  for (std::size_t i = 0; i < listed.size(); ++i) {
    const ReleaseTraits traits = releases.emplace_back(listed[i]).traits();
    before_.push_back(all.set(i));
    from_checkouts_.set(i, traits.is_from_checkout);
    ignoring.set(i, traits.ignores_unknown_attrs);
    with_kernels.set(i, releases[i].knows_kernels(options.device));
    if (!traits.dtypes.empty()) common_dtypes_ = common_dtypes_ & traits.dtypes;
    numbers_.push_back(minor_release(releases[i].label()));
  }
}

Op Registry::custom_op(std::string_view name) const {
  if (options.custom_ops.empty()) return {};
  const std::size_t place = custom_places_.find(name);
  return place == NameIndex::kAbsent ? Op() : options.custom_ops[place];
}

ReleaseSet Registry::having(std::string_view name) const {
  if (custom_op(name)) return all;
  ReleaseSet set;
  // This is asked about each function, and nearly all of their names sort after those of ops.
  if (name > last_op_) return set;
  const History history = store.history(name);
  for (std::size_t i = 0; history && i < releases.size(); ++i) {
    set.set(i, static_cast<bool>(history.in(releases[i])));
  }
  return set;
}

ReleaseSet Registry::omitting(std::string_view name, const ReleaseSet& among) const {
  ReleaseSet set = among & from_checkouts_;
  for (std::size_t i = 0; i < releases.size() && set.any(); ++i) {
    set[i] = set[i] && releases[i].may_omit(name);
  }
  return set;
}

ReleaseSet Registry::lacking(DTypeValue dtype) const {
  ReleaseSet set;
  if (common_dtypes_.has(dtype.code())) return set;
  for (std::size_t i = 0; i < releases.size(); ++i) set.set(i, !releases[i].has_dtype(dtype));
  return set;
}

ReleaseSet Registry::up_to(MinorRelease last) const {
  ReleaseSet set;
  for (std::size_t i = 0; i < numbers_.size(); ++i) {
    const std::optional<MinorRelease>& number = numbers_[i];
    set.set(i, number && *number <= last);
  }
  return set;
}

bool Registry::may_drop(std::string_view op, std::string_view attr) const {
  return std::any_of(
      options.drop_attrs.begin(), options.drop_attrs.end(), [&](std::string_view given) {
        return given.size() == op.size() + 1 + attr.size() && starts_with(given, op) &&
               given[op.size()] == '.' && ends_with(given, attr);
      });
}

}  // namespace ophist::detail
