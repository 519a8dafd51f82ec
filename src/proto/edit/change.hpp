// What has been asked of each place in a text.
#pragma once

#include <cstddef>
#include <deque>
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
  const pbtxt::Comments* comments = nullptr;  ///< Null if it has none.
  const NewField* next = nullptr;             ///< Of its Additions.
};

/// The fields that go in one place, in order. They are linked, so that a place costs no allocation.
struct Additions {
  void append(NewField& field) {
    (first == nullptr ? first : last->next) = &field;
    last = &field;
  }

  [[nodiscard]] bool empty() const { return first == nullptr; }

  const NewField* first = nullptr;
  NewField* last = nullptr;
};

/// The edits of one field or item.
struct FieldChange {
  /// Whether nothing of its old value stays.
  [[nodiscard]] bool discards_value() const { return is_removed || value != nullptr; }

  Slot slot;
  bool is_removed = false;
  bool ends_list = false;  ///< No later item of its list stays. write_changes() works this out.
  Fields field;            ///< What is in the slot. It is read only for an item.
  const NewValue* value = nullptr;
  const pbtxt::Comments* comments = nullptr;
  Additions before;
  Additions after;
};

/// What is added to a message that has no field to put it next to.
struct Filling {
  std::optional<Slot> slot;  ///< The message's. The root has none.
  Additions fields;
};

using ChangesByStart = std::map<std::size_t, FieldChange>;

/// No change is inside the value of one that discards its value.
struct Changes {
  /// The change for `slot`, which is made if there is none yet.
  FieldChange& at(const Slot& slot, Fields field);
  /// The change whose slot starts at `start`, or null.
  [[nodiscard]] const FieldChange* find(std::size_t start) const;
  /// Whether `offset` is inside a field that was removed or replaced, and not at its start.
  [[nodiscard]] bool is_discarded(std::size_t offset) const;
  /// Forgets the edits inside a slot's value.
  void clear_inside(const Slot& slot);

  ChangesByStart by_start;
  std::map<std::size_t, Filling> by_closer;  ///< The root's closer is the end of the text.
  // What those point to.
  std::deque<NewField> added;
  std::deque<NewValue> values;
  std::deque<pbtxt::Comments> comments;

 private:
  [[nodiscard]] ChangesByStart::const_iterator first_from(std::size_t offset) const;
};

/// `text` with the changes made.
std::string write_changes(std::string_view text, const Changes& changes);

}  // namespace ophist::detail
