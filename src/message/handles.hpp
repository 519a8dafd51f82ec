// Two ways to hold a message or a field, so that each decoder and the printer are written once.
//
// A Generated handle is an empty type that names a constant. Code that is given one is inlined for
// each field, and the compiler folds every test of the field's type and label away. An Interpreted
// handle is a pointer, and the same code then makes those tests as it runs.
#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "base/compiler.hpp"
#include "message/schema.hpp"

namespace ophist::detail {

constexpr bool holds_generated(const Field& field) {
  return field.is_message() && field.message->has(kGenerated);
}

struct Interpreted {
  /// Room for the slots of a record.
  static constexpr std::size_t kSlots = kMostSlots;

  struct FieldHandle {
    const Field* field;

    const Field& operator*() const { return *field; }
    const Field* operator->() const { return field; }
    static constexpr bool has_generated_child() { return false; }
    /// The message that the field holds.
    [[nodiscard]] Interpreted child() const { return {field->message}; }
  };

  static Interpreted of(const Message& message) { return {&message}; }

  const Message& operator*() const { return *message; }
  const Message* operator->() const { return message; }

  /// Calls `test` with a handle for each field in turn, until it returns true.
  template <class Test>
  [[nodiscard]] OPHIST_INLINE bool any_field(const Test& test) const {
    for (const Field& field : *message) {  // NOLINT(readability-use-anyofallof): it must inline.
      if (test(FieldHandle{&field})) return true;
    }
    return false;
  }

  /// Calls `visit` with a handle for each field, in the order of their numbers.
  template <class Visit>
  OPHIST_INLINE void each_by_number(const Visit& visit) const {
    for (const Field& field : *message) visit(FieldHandle{&message->fields[field.printed_here]});
  }

  const Message* message;
};

template <const Message& M>
struct Generated {
  static constexpr std::size_t kSlots = std::max<std::size_t>(M.slots, 4);

  template <std::size_t I>
  struct FieldHandle {
    static constexpr const Field& kField = M.fields[I];

    OPHIST_INLINE const Field& operator*() const { return kField; }
    OPHIST_INLINE const Field* operator->() const { return &kField; }
    static constexpr bool has_generated_child() { return holds_generated(kField); }
    [[nodiscard]] OPHIST_INLINE auto child() const {
      if constexpr (has_generated_child()) {
        return Generated<*kField.message>();
      } else {
        return Interpreted{kField.message};
      }
    }
  };

  static Generated of(const Message& /*message*/) { return {}; }

  OPHIST_INLINE const Message& operator*() const { return M; }
  OPHIST_INLINE const Message* operator->() const { return &M; }

  template <class Test>
  [[nodiscard]] OPHIST_INLINE bool any_field(const Test& test) const {
    return any_of(test, std::make_index_sequence<M.size>());
  }

  template <class Visit>
  OPHIST_INLINE void each_by_number(const Visit& visit) const {
    by_number(visit, std::make_index_sequence<M.size>());
  }

 private:
  template <class Visit, std::size_t... I>
  static OPHIST_INLINE void by_number(const Visit& visit, std::index_sequence<I...> /*indexes*/) {
    (visit(FieldHandle<M.fields[I].printed_here>()), ...);
  }

  template <class Test, std::size_t... I>
  static OPHIST_INLINE bool any_of(const Test& test, std::index_sequence<I...> /*indexes*/) {
    return (test(FieldHandle<I>()) || ...);
  }
};

/// Calls `visit` with a handle for each field of `message`.
template <class MessageHandle, class Visit>
OPHIST_INLINE void each_field(MessageHandle message, const Visit& visit) {
  static_cast<void>(message.any_field([&](auto field) OPHIST_INLINE_LAMBDA {
    visit(field);
    return false;
  }));
}

/// `pick(handle)` for the message in the field `wanted` of an `M`. It takes code that all messages
/// share back to that which is generated.
template <class M, class Pick>
OPHIST_INLINE auto pick_for_child([[maybe_unused]] const Field& wanted, const Pick& pick) {
  auto picked = pick(Interpreted{});
  if constexpr (!std::is_same_v<M, Interpreted>) {
    each_field(M(), [&](auto field) OPHIST_INLINE_LAMBDA {
      if (field.has_generated_child() && field->number == wanted.number)
        picked = pick(field.child());
    });
  }
  return picked;
}

}  // namespace ophist::detail
