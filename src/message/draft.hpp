// A record that is being filled in.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "base/assert.hpp"
#include "message/builder.hpp"
#include "message/handles.hpp"

namespace ophist::detail {

/// The enum cell for a number.
Cell enum_cell(Builder& builder, std::int32_t number);

/// Turns the last `size` pending items of a map field into a list: sorted by key, and with the
/// last entry of each key.
Ref take_map(Builder& builder, const Field& field, std::size_t size);

/// Drafts that are open at once must be finished in the reverse order of their making.
template <class MessageHandle>
class Draft {
 public:
  Draft(Builder& builder, MessageHandle message) : builder_(builder), message_(message) {}

  /// For a repeated field, how many items it has so far.
  OPHIST_INLINE Cell& operator[](std::size_t slot) { return slots_[slot]; }

  /// Sets the field, or adds to it if it is repeated.
  OPHIST_INLINE void add(const Field& field, Cell value) {
    OPHIST_ASSERT(field.label != Label::kIgnored && field.slot < message_->slots);
    if (field.is_list()) {
      builder_.pending(field.list_index).push(value);
      ++slots_[field.slot];
    } else {
      if (field.label == Label::kOneof) slots_[kOneofCase] = field.number;
      slots_[field.slot] = value;
    }
  }

  /// Not 0 if add() would replace a value. For a oneof, it is the number of the member that is set.
  /// As in libprotobuf, any other field that holds its default counts as not set.
  [[nodiscard]] OPHIST_INLINE Cell earlier(const Field& field) const {
    return field.is_list() ? 0 : slots_[field.label == Label::kOneof ? kOneofCase : field.slot];
  }

  /// Moves the fields that are not in the schema here from `text`, where they start at `base`.
  OPHIST_INLINE void take_unknown(std::string& text, std::size_t base) {
    if (!message_->keeps_unknown() || OPHIST_LIKELY(text.size() == base)) return;
    slots_[message_->unknown_slot] = builder_.bytes({text.data() + base, text.size() - base});
    text.erase(base);
  }

  OPHIST_INLINE Ref finish() {
    if (message_->derive != nullptr) message_->derive(builder_, slots_.data());
    Ref newest = 0;
    std::size_t size = 0;
    each_field(message_, [&](auto field) OPHIST_INLINE_LAMBDA {
      if (field->label == Label::kIgnored) return;
      Cell& slot = slots_[field->slot];
      if (field->is_list() && slot != 0) slot = take_list(*field, slot);
      if (holds_reference(*field)) newest = std::max(newest, slot);
    });
#pragma GCC unroll 16
    for (std::size_t i = 0; i < message_->slots; ++i) size = slots_[i] != 0 ? i + 1 : size;
    return builder_.record(record_header(*message_, size), slots_, newest);
  }

 private:
  [[nodiscard]] OPHIST_INLINE bool holds_reference(const Field& field) const {
    if (field.label == Label::kOneof && slots_[kOneofCase] != field.number) return false;
    return field.is_list() || (field.label != Label::kOwn && is_reference(field.type));
  }

  OPHIST_INLINE Ref take_list(const Field& field, std::size_t size) {
    if (field.label == Label::kMap) return take_map(builder_, field, size);
    Builder::Pending& pending = builder_.pending(field.list_index);
    OPHIST_ASSERT(size <= pending.size());
    const Cell* const items = pending.room_for(4) - size;
    pending.set_size(pending.size() - size);
    return builder_.list(field, items, size);
  }

  Builder& builder_;
  MessageHandle message_;
  std::array<Cell, MessageHandle::kSlots> slots_{};
};

/// Draft::finish() for any message, compiled once.
Ref finish_record(Draft<Interpreted>& draft);

template <const Message& M>
OPHIST_INLINE Ref finish_record(Draft<Generated<M>>& draft) {
  return draft.finish();
}

}  // namespace ophist::detail
