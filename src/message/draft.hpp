// A record that is being filled in.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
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

/// Interns the end of `text`, from `base`, and erases it.
OPHIST_COLD Ref take_text(Builder& builder, std::string& text, std::size_t base);

/// All of a Draft that does not depend on its message, for code that every message shares.
class DraftFields {
 public:
  /// For a repeated field, how many items it has so far.
  OPHIST_INLINE Cell operator[](std::size_t slot) const { return slots_[slot]; }

  /// Adds to a repeated field, or sets another one that has no earlier() value.
  OPHIST_INLINE void add(const Field& field, Cell value) {
    OPHIST_ASSERT(field.label != Label::kIgnored && earlier(field) == 0);
    if (field.is_list()) {
      builder_.pending(field.list_index).push(value);
      return count_pending(field, 1);
    }
    set(field, value);
    if (field.label != Label::kOwn && is_reference(field.type)) newest_ = std::max(newest_, value);
  }

  /// Adds to a repeated field the last `count` of the builder's pending items.
  OPHIST_INLINE void count_pending(const Field& field, Cell count) { slots_[field.slot] += count; }

  /// Sets a single field to a cell that is no reference, or is one only for the time being.
  OPHIST_INLINE void set(const Field& field, Cell value) {
    if (field.label == Label::kOneof) slots_[kOneofCase] = field.number;
    set_slot(field.slot, value);
  }

  /// Takes away the earlier() value of a single field. No single message may have been added yet.
  OPHIST_COLD void clear(const Message& message, const Field& field);

  /// Gives a single message field that was set() its record.
  OPHIST_INLINE void settle(const Field& field, Ref record) {
    slots_[field.slot] = record;
    newest_ = std::max(newest_, record);
  }

  OPHIST_INLINE void mark_skipped(const Message& message) { set_slot(message.skipped_slot, 1); }

  /// Not 0 if add() would replace a value. For a oneof, it is the number of the member that is set.
  /// As in libprotobuf, any other field that holds its default counts as not set.
  [[nodiscard]] OPHIST_INLINE Cell earlier(const Field& field) const {
    return field.is_list() ? 0 : slots_[field.label == Label::kOneof ? kOneofCase : field.slot];
  }

 private:
  template <class MessageHandle>
  friend class Draft;

  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only `slots` of them are ever read.
  OPHIST_INLINE DraftFields(Builder& builder, std::size_t slots) : builder_(builder) {
    std::memset(slots_.data(), 0, slots * sizeof(Cell));
  }

  OPHIST_INLINE void set_slot(std::size_t slot, Cell value) {
    slots_[slot] = value;
    used_ |= std::uint64_t{1} << slot;
  }

  Builder& builder_;
  std::uint64_t used_ = 1;  // A bit for each slot that may not be 0.
  Ref newest_ = 0;          // The greatest reference in the slots.
  std::array<Cell, kMostSlots> slots_;
};

/// Drafts that are open at once must be finished in the reverse order of their making.
template <class MessageHandle>
class Draft : public DraftFields {
 public:
  OPHIST_INLINE Draft(Builder& builder, MessageHandle message)
      : DraftFields(builder, MessageHandle::kSlots), message_(message) {}

  /// Moves the fields that are not in the schema here from `text`, where they start at `base`.
  OPHIST_INLINE void take_unknown(std::string& text, std::size_t base) {
    if (!message_->keeps_unknown() || OPHIST_LIKELY(text.size() == base)) return;
    set_slot(message_->unknown_slot, take_text(builder_, text, base));
  }

  OPHIST_INLINE Ref finish() {
    if (message_->derive != nullptr) {
      newest_ = std::max(newest_, message_->derive(builder_, slots_.data()));
      used_ |= message_->derived_slots;
    }
    each_field(message_, [&](auto field) OPHIST_INLINE_LAMBDA {
      if (!field->is_list() || slots_[field->slot] == 0) return;
      set_slot(field->slot, take_list(*field, slots_[field->slot]));
      newest_ = std::max(newest_, slots_[field->slot]);
    });
    std::size_t size = bit_width(used_);
    OPHIST_ASSERT(size <= message_->slots);
    while (OPHIST_UNLIKELY(slots_[size - 1] == 0) && --size != 0) {
    }
    return builder_.record<MessageHandle::kSlots>(record_header(*message_, size), slots_.data(),
                                                  newest_);
  }

 private:
  OPHIST_INLINE Ref take_list(const Field& field, std::size_t size) {
    if (field.label == Label::kMap) return take_map(builder_, field, size);
    if (field.has(kSeldomSameList) && builder_.interning() == Interning::kMost &&
        size <= kMaxListSize) {
      return builder_.append(list_header(field, size),
                             builder_.take_pending(field.list_index, size));
    }
    return builder_.pending_list(field.list_index, field.tag(), size);
  }

  MessageHandle message_;
};

/// Draft::finish() for any message, compiled once.
Ref finish_record(Draft<Interpreted>& draft);

template <const Message& M>
OPHIST_INLINE Ref finish_record(Draft<Generated<M>>& draft) {
  return draft.finish();
}

}  // namespace ophist::detail
