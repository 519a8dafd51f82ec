// What has been asked of each place in a text.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proto/edit/slot.hpp"

namespace ophist::detail {

/// One valid value, with nothing before or after it.
struct NewValue {
  /// `level` is that of the field that it is for, which bounds how deep it may be.
  static Result<NewValue> parse(std::string_view text, std::size_t level);

  [[nodiscard]] bool is_list() const { return text[0] == '['; }

  std::string text;
  bool needs_colon = false;
};

struct NewField {
  std::string name;
  NewValue value;
  pbtxt::Comments comments;
};

/// Indexes in Changes::added.
using Additions = std::vector<std::size_t>;

/// The edits of one field or item.
struct FieldChange {
  Slot slot;
  Fields field;  ///< What is in the slot. It is read only for an item.
  bool is_removed = false;
  bool ends_list = false;  ///< No later item of its list stays. write_changes() works this out.
  std::optional<NewValue> value;
  std::optional<pbtxt::Comments> comments;
  Additions before;
  Additions after;
};

/// What is added to a message that has no field to put it next to.
struct Filling {
  std::optional<Slot> slot;  ///< The message's. The root has none.
  Additions fields;
};

struct Changes {
  /// The change for `slot`, which is made if there is none yet.
  FieldChange& at(const Slot& slot, Fields field);
  /// Forgets the edits inside a slot's value.
  void clear_inside(const Slot& slot);

  std::map<std::size_t, FieldChange> by_start;
  std::map<std::size_t, Filling> by_closer;  ///< The root's closer is the end of the text.
  std::vector<NewField> added;
};

/// `text` with the changes made.
std::string write_changes(std::string_view text, Changes changes);

}  // namespace ophist::detail
