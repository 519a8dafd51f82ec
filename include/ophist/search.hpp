// When was something there, and which ops have it?
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ophist/result.hpp"
#include "ophist/store.hpp"

namespace ophist {

/// Support comes and goes, so these are sets, oldest first.
struct Presence {
  std::vector<std::size_t> versions;
  std::vector<Release> releases;
};

/// Where the op is present; or its attr, input or output `name`; or where that allows `value`,
/// which is a dtype or a string. A release allows no dtype that it does not know yet.
/// kNotFound if no version has `name`, or if `value` is not the kind of thing that it takes.
Result<Presence> since(History history, std::optional<std::string_view> name = {},
                       std::optional<std::string_view> value = {});

/// An op must match everything that is set.
struct Filter {
  std::optional<std::string> name;  ///< A pattern with `*`, `?` and `[a-z]`.
  std::optional<DTypeValue> dtype;  ///< Allowed by some attr, or the fixed type of some arg.
  std::optional<std::string> attr;
  bool deprecated = false;
  bool stateful = false;
  std::string version = "latest";  ///< As select.hpp writes it.
};

/// Sorted by name.
Result<std::vector<Op>> find_ops(const Store& store, const Filter& filter);
Result<std::vector<Op>> find_ops(const Store&& store, const Filter& filter) = delete;

}  // namespace ophist
