// Not for use by programs: the tables that the library walks to fill a struct.
//
// The library owns the grammar, the conversions and the errors. For each field, a table gives it a
// name to match, a kind of value to read, and a function that stores one.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "ophist/pbtxt/struct_traits.hpp"
#include "ophist/result.hpp"

namespace ophist::detail::structs {

class StructReader;

/// Text that is looked for by comparing two words. Text of more than 16 bytes is never found.
struct ShortText {
  constexpr ShortText() = default;
  constexpr explicit ShortText(std::string_view name, std::string_view suffix = {}) {
    const std::size_t size = name.size() + suffix.size();
    if (size > sizeof words) return;
    words[0] = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const char byte = i < name.size() ? name[i] : suffix[i - name.size()];
      words[i / 8] |= std::uint64_t{static_cast<unsigned char>(byte)} << i % 8 * 8;
      masks[i / 8] |= std::uint64_t{0xFF} << i % 8 * 8;
    }
  }

  std::array<std::uint64_t, 2> words{1, 0};  ///< No word has this 1 once it has been masked.
  std::array<std::uint64_t, 2> masks{};      ///< Ones in the bytes that the text has.
};

struct EnumEntry {
  ShortText spelling;
  std::string_view name;
  std::int64_t number = 0;
};

/// One value that the library has read. Its field's ValueKind says which member is set.
union ReadValue {
  struct Text {
    const char* data;
    std::size_t size;
  };

  std::uint64_t integer;  ///< Also a bool or an enum. A negative one is in two's complement.
  float as_float;
  double as_double;
  Text text;
  StructReader* reader;  ///< A message is not read yet: `store` reads it in place.
};

/// Puts a value into the member of `object` that it is for.
using Store = void (*)(void* object, ReadValue value);
/// What is wrong with `object`, or nothing.
using Check = std::string (*)(const void* object);

/// What follows the name of a field where it is printed: for a message or a string, up to and with
/// the first byte of the value.
constexpr std::string_view usual_suffix(ValueKind kind) {
  if (kind == ValueKind::kMessage) return " {";
  return kind == ValueKind::kString ? ": \"" : ":";
}

struct FieldEntry {
  ShortText usual_start;  ///< The name and its usual_suffix().
  std::string_view name;
  Store store = nullptr;
  /// Empties a list or a map before its first value. Null for a field that is not repeated.
  void (*start_list)(void* object) = nullptr;
  const EnumEntry* enum_first = nullptr;
  const EnumEntry* enum_last = nullptr;
  std::uint64_t most = 0;    ///< The largest value of an integer.
  std::uint32_t member = 0;  ///< Its index in the mapping. The fields of a oneof share one.
  ValueKind kind = ValueKind::kMessage;
  bool holds_bytes = false;
  bool is_required = false;
};

struct StructTable {
  const FieldEntry* first;
  const FieldEntry* last;
  Check check;  ///< Null if the mapping has none.
  bool has_required;
};

/// Reads the message that is next into `object`. `given` has one false for each member.
void read_message(StructReader& reader, const StructTable& table, void* object, bool* given);

/// How many messages to make room for in a vector that is full with `size`, as the next is read.
std::size_t next_capacity(const StructReader& reader, std::size_t size);

/// What to read a whole text into.
struct Destination {
  void* object;
  Store store;
  bool skips_unknown_fields;
};

Status read_text(std::string_view text, std::string_view name, const Destination& destination);
Status read_file(const std::string& path, const Destination& destination);

}  // namespace ophist::detail::structs
