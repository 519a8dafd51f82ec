// When was something there, and which ops have it?
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ophist/result.hpp"
#include "ophist/select.hpp"
#include "ophist/store.hpp"

namespace ophist {

/// Support comes and goes, so these are sets, oldest first.
struct Presence {
  std::vector<std::size_t> versions;
  std::vector<Release> releases;
  /// Those of `releases` whose kernel works only with oneDNN.
  std::vector<Release> only_with_onednn = {};
  /// The releases that can neither be counted nor ruled out, because their kernels are not known or
  /// because Release::may_omit() the op.
  std::vector<Release> not_known = {};
};

/// Where the op is present; or its attr, input or output `name`; or where that allows `value`,
/// which is a dtype or a string. A release allows no dtype that it lacks. With a `device`, only the
/// releases count that are known to have a kernel for that, and only their versions.
/// kNotFound if no version has `name`, or if `value` is not the kind of thing that it takes.
Result<Presence> since(History history, std::optional<std::string_view> name = {},
                       std::optional<std::string_view> value = {},
                       std::optional<Device> device = {});
Result<Presence> since(History history, std::string_view name, DType dtype,
                       std::optional<Device> device = {});

/// An op must match everything that is set.
struct Filter {
  std::optional<std::string> name;  ///< A pattern with `*`, `?` and `[a-z]`.
  std::optional<DTypeValue> dtype;  ///< Allowed by some attr, or the fixed type of some arg.
  std::optional<std::string> attr;
  bool deprecated = false;
  bool stateful = false;
  std::string version = "latest";     ///< As select.hpp writes it.
  std::optional<Device> device = {};  ///< It is known to have a kernel there, for `dtype` if set.
  bool test_ops = false;              ///< Whether History::is_test_op() may match too.
};

/// Each list is sorted by name.
struct Matches {
  std::vector<Op> ops;
  std::vector<Op> maybe;  ///< Those that match in only one neighbour of an inferred release.
  ReleaseChoice release;  ///< Empty if the version was not a release.
  /// False if a device was asked for, and its kernels are not known there. Nothing matches then.
  bool kernels_known = true;
  Release nearest;  ///< In that case, the nearest release whose kernels are known, if there is one.
};

Result<Matches> find_matches(const Store& store, const Filter& filter);
Result<Matches> find_matches(const Store&& store, const Filter& filter) = delete;

/// Just Matches::ops.
Result<std::vector<Op>> find_ops(const Store& store, const Filter& filter);
Result<std::vector<Op>> find_ops(const Store&& store, const Filter& filter) = delete;

}  // namespace ophist
