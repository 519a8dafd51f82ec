// The whole schema of a text model. A release parses text by its own schema, and refuses any name
// that is not in it. field_rows.hpp has the data.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "message/schema.hpp"

#include "base/held_name.hpp"

namespace ophist::detail {

/// The releases that have a name. A release is numbered 100 * major + minor.
struct Lifetime {
  enum class Presence { kAbsent, kPresent, kNotKnown };

  [[nodiscard]] constexpr Presence in(unsigned release) const {
    if (first == 0) return Presence::kPresent;
    if (release <= last_before || (first_after != 0 && release >= first_after)) {
      return Presence::kAbsent;
    }
    const bool is_sure = first_after == 0 ? release >= first : release == first;
    return is_sure ? Presence::kPresent : Presence::kNotKnown;
  }

  std::uint16_t last_before = 0;
  std::uint16_t first = 0;        ///< 0 if every release has it.
  std::uint16_t first_after = 0;  ///< 0 unless it has been removed. Then `first` is also the last.
};

enum class TextLabel : std::uint8_t { kSingle, kRepeated, kOneof, kEnumValue };

enum class TextType : std::uint8_t { kMessage, kEnum, kDataType, kString, kNumberOrBool };

/// A field, or a value of an enum.
struct TextField {
  HeldName<44> name;
  TextLabel label = TextLabel::kSingle;
  TextType type = TextType::kMessage;
  Type scalar = Type::kInt32;  ///< What a value has to fit, unless it is a string or a name.
  std::uint8_t child = 0;      ///< The owner that is its type, if that is a message or an enum.
  Lifetime lifetime;
};

/// A message or an enum.
struct TextOwner {
  [[nodiscard]] const TextField* begin() const;
  [[nodiscard]] const TextField* end() const { return begin() + size; }
  /// Null if it has no such field or value.
  [[nodiscard]] const TextField* find(std::string_view wanted) const;

  HeldName<58> name;
  std::uint8_t size = 0;
  std::uint16_t first = 0;
};

/// `name` must be that of an owner, such as "OpDef.ArgDef".
const TextOwner& text_owner(std::string_view name);
const TextOwner& child_of(const TextField& field);

/// The fields of all owners are numbered from 0 up to text_field_count().
std::size_t number_of(const TextField& field);
std::size_t text_field_count();

}  // namespace ophist::detail
