// A record that a decoder is filling in.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

#include "store/builder.hpp"
#include "store/schema.hpp"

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
Word enum_word(Builder& builder, std::int32_t number);

/// Fills in the slots of an attr that follow from its fields.
void derive_attr_slots(const Builder& builder, Word* slots);

/// Takes a repeated field's `size` items off the builder's pending ones, and interns them.
Ref take_list(Builder& builder, const Field& field, std::size_t size);

/// The record that stands for a tensor that was not read.
Ref skipped_tensor(Builder& builder);

template <Type T>
class Draft {
 public:
  explicit Draft(Builder& builder) : builder_(builder) {}

  /// For a repeated field, how many items it has so far.
  Word& operator[](std::size_t slot) { return slots_[slot]; }

  /// Sets field `F`, or adds to it if it is repeated.
  template <class F>
  OPHIST_INLINE void add(Word value) {
    constexpr Field kField = F::kField;
    if constexpr (kField.is_list()) {
      builder_.pending(kField.slot).push(value);
      ++slots_[kField.slot];
    } else {
      if constexpr (kField.label == Label::kOneof) slots_[kOneofCase] = kField.number;
      slots_[kField.slot] = value;
    }
  }

  /// `text` has the fields that are not in the schema.
  void keep_unknown([[maybe_unused]] std::string_view text) {
    if constexpr (kKeepsUnknown) slots_[message_of(T).unknown_slot] = builder_.bytes(text);
  }

  OPHIST_INLINE Ref finish() {
    any_field<T>([this](auto field) OPHIST_INLINE_LAMBDA {
      using F = decltype(field);
      if constexpr (F::kField.is_list()) {
        Word& slot = slots_[F::kField.slot];
        if (slot != 0) slot = take_list(builder_, F::kField, slot);
      }
      return false;
    });
    if constexpr (T == Type::kAttr) derive_attr_slots(builder_, slots_.data());
    if constexpr (T == Type::kNamedValue) {  // A map entry always has a value.
      Word& value = slots_[OPHIST_SLOT(kNamedValue, value)];
      if (value == 0) value = builder_.record(Type::kValue, slots_.data(), 0);
    }
    std::size_t size = 0;
    for (std::size_t i = 0; i < slots_.size(); ++i) size = slots_[i] != 0 ? i + 1 : size;
    return builder_.record(T, slots_.data(), size);
  }

  static constexpr bool kKeepsUnknown = message_of(T).unknown_slot < message_of(T).slots;

 private:
  Builder& builder_;
  std::array<Word, message_of(T).slots> slots_{};
};

}  // namespace ophist::detail
