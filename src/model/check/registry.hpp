// What a model is checked against: the releases, their traits as sets, and the caller's options.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "base/name_index.hpp"
#include "model/release_set.hpp"
#include "query/labels.hpp"

namespace ophist::detail {

class Registry {
 public:
  Registry(const Store& its_store, const CheckOptions& its_options);

  /// Absent if the caller gave none of that name.
  [[nodiscard]] Op custom_op(std::string_view name) const;
  /// The releases in which `name` is a registered op.
  [[nodiscard]] ReleaseSet having(std::string_view name) const;
  /// Those of `among` whose op list may leave out the op though they have it.
  [[nodiscard]] ReleaseSet omitting(std::string_view name, const ReleaseSet& among) const;
  /// The releases whose index is from `first` up to but not including `end`.
  [[nodiscard]] ReleaseSet between(std::size_t first, std::size_t end) const {
    return before_[end] ^ before_[first];
  }
  /// The releases that have no such dtype.
  [[nodiscard]] ReleaseSet lacking(DTypeValue dtype) const;
  /// The releases whose label is a number no higher than that.
  [[nodiscard]] ReleaseSet up_to(MinorRelease last) const;
  /// Whether the caller lets a release do without this attr.
  [[nodiscard]] bool may_drop(std::string_view op, std::string_view attr) const;

  const Store& store;
  const CheckOptions& options;
  std::vector<Release> releases;
  ReleaseSet all;
  ReleaseSet ignoring;      ///< Those that ignore an attr that they do not know.
  ReleaseSet with_kernels;  ///< Those whose kernels for the device are known.

 private:
  std::vector<ReleaseSet> before_;  // For each index, and the count: the releases before it.
  ReleaseSet from_checkouts_;
  std::string_view last_op_;  // In the order of names.
  NameIndex custom_places_;
  DTypeMask common_dtypes_;  // Those that every release has.
  std::vector<std::optional<MinorRelease>> numbers_;
};

}  // namespace ophist::detail
