// A record that a decoder is filling in.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include "message/builder.hpp"
#include "ops/schema.hpp"

namespace ophist::detail {

/// Field `I` of message `T`, as a type, so that code can be generated for it.
template <Type T, std::size_t I>
struct FieldAt {
  static constexpr Field kField = message_of(T).fields[I];
};

template <Type T, class Test, std::size_t... I>
OPHIST_INLINE bool any_field_of(const Test& test, std::index_sequence<I...> /*indexes*/) {
  return (test(FieldAt<T, I>()) || ...);
}

/// Calls `test` with a FieldAt for each field of `T` in turn, until it returns true.
template <Type T, class Test>
OPHIST_INLINE bool any_field(const Test& test) {
  return any_field_of<T>(test, std::make_index_sequence<message_of(T).size>());
}

/// The enum word for a number.
Cell enum_cell(Builder& builder, std::int32_t number);

/// Fills in the slots of an attr that follow from its fields.
void derive_attr_slots(const Builder& builder, Cell* slots);

/// Sorts the entries of a map by key and keeps the last of each. Returns how many are left.
std::size_t normalize_map(const Builder& builder, Cell* entries, std::size_t size);

/// The record that stands for a tensor that was not read.
Ref skipped_tensor(Builder& builder);

template <Type T>
class Draft {
 public:
  explicit Draft(Builder& builder) : builder_(builder) {}

  /// For a repeated field, how many items it has so far.
  Cell& operator[](std::size_t slot) { return slots_[slot]; }

  /// Sets field `F`, or adds to it if it is repeated.
  template <class F>
  OPHIST_INLINE void add(Cell value) {
    constexpr Field kField = F::kField;
    if constexpr (kField.is_list()) {
      builder_.pending(kField.slot).push(value);
      ++slots_[kField.slot];
    } else {
      if constexpr (kField.label == Label::kOneof) slots_[kOneofCase] = kField.number;
      slots_[kField.slot] = value;
    }
  }

  /// add(), for a field that is not in a oneof and is only known at run time.
  OPHIST_INLINE bool add_unless_set(std::size_t slot, bool is_list, Cell value) {
    if (is_list) {
      builder_.pending(slot).push(value);
      ++slots_[slot];
      return true;
    }
    if (slots_[slot] != 0) return false;
    slots_[slot] = value;
    return true;
  }

  /// Moves the fields that are not in the schema here from `text`, where they start at `base`.
  OPHIST_INLINE void take_unknown([[maybe_unused]] std::string& text,
                                  [[maybe_unused]] std::size_t base) {
    if constexpr (kKeepsUnknown) {
      if (OPHIST_LIKELY(text.size() == base)) return;
      slots_[message_of(T).unknown_slot] = builder_.bytes({text.data() + base, text.size() - base});
      text.erase(base);
    }
  }

  OPHIST_INLINE Ref finish() {
    if constexpr (T == Type::kAttr) derive_attr_slots(builder_, slots_.data());
    if constexpr (T == Type::kNamedValue) {  // A map entry always has a value.
      Cell& value = slots_[OPHIST_SLOT(kNamedValue, value)];
      if (value == 0) value = Draft<Type::kValue>(builder_).finish();
    }
    Ref newest = 0;
    any_field<T>([&](auto field) OPHIST_INLINE_LAMBDA {
      constexpr const Field& kField = decltype(field)::kField;
      Cell& slot = slots_[kField.slot];
      if constexpr (kField.is_list()) {
        if (slot != 0) slot = take_list(kField, slot);
      }
      if constexpr (kField.label == Label::kOneof) {
        if (is_reference(kField.type) && slots_[kOneofCase] == kField.number) {
          newest = std::max(newest, slot);
        }
      } else if constexpr (kField.is_list() ||
                           (kField.label == Label::kSingle && is_reference(kField.type))) {
        newest = std::max(newest, slot);
      }
      return false;
    });
    return builder_.record(T, slots_, newest);
  }

  static constexpr bool kKeepsUnknown = message_of(T).unknown_slot < message_of(T).slots;

 private:
  OPHIST_INLINE Ref take_list(const Field& field, std::size_t size) {
    Builder::Pending& pending = builder_.pending(field.slot);
    Cell* const items = pending.room_for(4) - size;
    pending.set_size(pending.size() - size);
    if (field.label == Label::kMap) size = normalize_map(builder_, items, size);
    return builder_.list(field.type, items, size);
  }

  Builder& builder_;
  std::array<Cell, std::max<std::size_t>(message_of(T).slots, 4)> slots_{};
};

}  // namespace ophist::detail
