// Look-ups in a model's maps, which are lists of entries sorted by their key.
#pragma once

#include <cstddef>
#include <string_view>

#include "ophist/value.hpp"
#include "ops/access.hpp"
#include "ops/value_schema.hpp"

namespace ophist::detail {

/// The entry whose first slot is `name`, or an absent one.
inline Blob find_entry(Blob entries, std::string_view name) {
  constexpr std::size_t kFew = 8;  // Among so few, asking only whether each is the same is quicker.
  std::size_t low = 0;
  std::size_t high = entries.size();
  while (high - low > kFew) {
    const std::size_t middle = low + (high - low) / 2;
    (name < entries.child(middle).child(0).text() ? high : low) = middle;
  }
  for (; low < high; ++low) {
    const Blob entry = entries.at(entries.item(low));
    if (same_bytes(entry.child(0).text(), name)) return entry;
  }
  return entries.at(0);
}

inline Value find_value(List<NamedValue> attrs, std::string_view name) {
  return Access::view<Value>(
      find_entry(Access::blob(attrs), name).child(OPHIST_SLOT(kNamedValue, value)));
}

}  // namespace ophist::detail
