// The span of text that a field or a list item takes up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "proto/document/tree.hpp"

namespace ophist::detail {

struct Slot {
  /// For a field whose name and value are at these offsets.
  static Slot of_field(std::string_view text, std::size_t name, std::size_t value,
                       std::size_t value_end);
  /// For the first of `fields`, be it a field or an item.
  static Slot of_one(Fields fields);
  /// For the first of `fields`, but for its whole list if it is an item.
  static Slot of_field(Fields fields);
  /// For a whole list if `fields` are one, and otherwise for the first of them.
  static Slot of(Fields fields);

  [[nodiscard]] bool is_item() const { return start != name; }
  /// Whether the separator is not part of the slot, because a line end is before it.
  [[nodiscard]] bool has_far_separator() const { return separator && *separator >= end; }

  // Each is an offset, which 32 bits hold. An editor keeps a slot for every edit.
  std::uint32_t name = 0;
  std::uint32_t start = 0;  ///< The name of a field, and the value of an item.
  std::uint32_t value = 0;
  std::uint32_t value_end = 0;
  std::uint32_t end = 0;                   ///< Past any separator on the value's last line.
  std::optional<std::uint32_t> separator;  ///< Where the ',' or ';' after the value is.
};

}  // namespace ophist::detail
