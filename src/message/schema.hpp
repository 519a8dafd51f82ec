// Describing a schema. A client declares each field once, as a constant. The layout of records,
// both decoders, the printer, comparison, copying, verifying and did-you-mean all work from that.
//
//   inline constexpr auto kPointFields = with_slots({{"x", 1, Type::kFloat}, kUnknownFields});
//   inline constexpr Message kPoint = describe("Point", kFirstMessageTag, kPointFields);
//
// A record has one cell, called a slot, for each field in the order of declaration, and leaves out
// the zero slots at its end. So the commonest fields should come first, which is also the order in
// which the decoders try them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "base/word_table.hpp"

namespace ophist::detail {

/// The unit of a block.
using Cell = std::uint32_t;
/// Where a blob starts in its block, in cells. 0 stands for none.
using Ref = std::uint32_t;
/// Six bits in a blob's header that say what it holds. A scalar's tag is its Type. The enums and
/// messages that meet in one block each need a tag of their own.
using Tag = std::uint8_t;

enum class Type : std::uint8_t {
  // A slot holds the value itself.
  kBool,
  kInt32,
  kUint32,
  kFloat,
  // A slot holds an enum cell. The tags 4 and 5 are for enums.
  kEnum,
  // A slot refers to bytes, eight of them for a number. It is 0 for zero and for "".
  kInt64 = 6,
  kUint64,
  kDouble,
  kString,
  kBytes,
  // A slot refers to a record.
  kMessage,
};

inline constexpr Tag kFirstMessageTag = static_cast<Tag>(Type::kMessage);
inline constexpr std::size_t kTagCount = 64;

constexpr bool is_wide(Type type) { return type >= Type::kInt64 && type <= Type::kDouble; }
constexpr bool is_text(Type type) { return type == Type::kString || type == Type::kBytes; }
constexpr bool is_reference(Type type) { return type >= Type::kInt64; }

/// An enum cell holds a number that is not negative. Any other value, such as a name from a newer
/// schema, is kept as it is spelt: the cell is then kSpelt plus a reference to the text.
inline constexpr Cell kSpelt = Cell{1} << 31;

struct Enum {
  Tag tag;
  std::string_view prefix;       ///< What each name starts with, and so must a name that is new.
  std::string_view expectation;  ///< What an error says was expected.
  std::string_view (*name)(Cell number);  ///< Empty if the number has none.
  Cell (*number)(std::string_view name);  ///< kSpelt if the name is not known.
  const WordTable* common_names;  ///< A shortcut for number(). It may be null, or lack any name.
};

enum class Label : std::uint8_t {
  kSingle,
  kRepeated,
  kMap,      ///< Repeated entries, sorted by the key in their first slot, the last of each key.
  kOneof,    ///< Slot 0 holds the number of the member that is set, and slot 1 its value.
  kIgnored,  ///< In the schema, but of no use to the client. It is read past, and has no slot.
  kOwn,      ///< Not in the schema: a slot that the client or the decoder fills.
};

/// A set of the bits below.
using FieldTraits = std::uint8_t;
/// The same bytes occur again and again as its value, so remembering them pays. Only speed
/// depends on this.
inline constexpr FieldTraits kOftenSame = 1;
/// It may be huge, and a decoder can be told not to keep it then.
inline constexpr FieldTraits kBulk = 2;
/// A TextObserver is told of it.
inline constexpr FieldTraits kObserved = 4;
/// It is a single field that Message::derive may set.
inline constexpr FieldTraits kDerived = 8;
/// It is seldom there, so it is not worth code of its own. Only speed and code size depend on this.
inline constexpr FieldTraits kRare = 16;
/// It is a repeated field whose whole list is seldom the same twice. See Interning::kMost.
inline constexpr FieldTraits kSeldomSameList = 32;
/// The first of the bits that are the client's own. Printing, comparing and copying take a set of
/// them, and leave out the fields that have any.
inline constexpr FieldTraits kFirstClientTrait = 64;

struct Message;

/// What a field holds. A Type, an Enum and a Message each convert to it.
struct FieldType {
  constexpr FieldType(Type scalar = Type::kBool) : type(scalar) {}
  constexpr FieldType(const Enum& values) : enumeration(&values), type(Type::kEnum) {}
  constexpr FieldType(const Message& fields) : message(&fields), type(Type::kMessage) {}

  [[nodiscard]] constexpr bool is_message() const { return type == Type::kMessage; }
  [[nodiscard]] constexpr Tag tag() const;

  const Enum* enumeration = nullptr;
  const Message* message = nullptr;
  Type type;
};

struct Field : FieldType {
  constexpr Field() = default;
  constexpr Field(std::string_view its_name, std::uint32_t its_number, FieldType its_type,
                  Label its_label = Label::kSingle, FieldTraits its_traits = 0)
      : FieldType(its_type),
        label(its_label),
        traits(its_traits),
        number(its_number),
        name(its_name) {}

  [[nodiscard]] constexpr bool is_list() const {
    return label == Label::kRepeated || label == Label::kMap;
  }
  /// Whether the decoders read it into a slot.
  [[nodiscard]] constexpr bool is_read() const {
    return label != Label::kOwn && label != Label::kIgnored;
  }
  [[nodiscard]] constexpr bool has(FieldTraits any) const { return (traits & any) != 0; }

  Label label = Label::kSingle;
  FieldTraits traits = 0;
  // with_slots() works out these three.
  std::uint8_t slot = 0;
  std::uint8_t list_index = 0;  ///< How many repeated fields come before it.
  /// In the nth field, the index of the one that has the nth lowest number, and so prints nth.
  std::uint8_t printed_here = 0;
  std::uint32_t number = 0;
  std::string_view name;
};

inline constexpr std::size_t kOneofCase = 0;
inline constexpr std::size_t kOneofValue = 1;
inline constexpr std::size_t kMostSlots = 64;
inline constexpr std::size_t kMostLists = 16;

/// A set of the bits below. Only speed and code size depend on them.
using MessageTraits = std::uint8_t;
/// The decoders and the printer get code of their own for it, where they reach it through such
/// messages alone. Other messages share code that interprets their tables.
inline constexpr MessageTraits kGenerated = 1;
/// Each one tends to start with the same fields as the one before it.
inline constexpr MessageTraits kLikeThePrevious = 2;

class Builder;

struct Message {
  /// Fills in the client's own slots, once the fields of a record are known. It may also
  /// set one kDerived field that has no value; it then returns what it put there, and else 0.
  using Derive = Ref (*)(Builder& builder, Cell* slots);

  [[nodiscard]] constexpr const Field* begin() const { return fields; }
  [[nodiscard]] constexpr const Field* end() const { return fields + size; }
  [[nodiscard]] constexpr bool has(MessageTraits any) const { return (traits & any) != 0; }
  [[nodiscard]] constexpr bool keeps_unknown() const { return unknown_slot < slots; }
  [[nodiscard]] constexpr bool has_bulk() const { return skipped_slot < slots; }

  std::string_view name;
  const Field* fields = nullptr;
  Derive derive = nullptr;
  std::uint64_t derived_slots = 0;  ///< A bit for each slot that `derive` may set.
  Tag tag = 0;
  MessageTraits traits = 0;
  std::uint8_t size = 0;  ///< How many fields it has.
  std::uint8_t slots = 0;
  std::uint8_t unknown_slot = kMostSlots;
  std::uint8_t skipped_slot = kMostSlots;
};

constexpr Tag FieldType::tag() const {
  if (type == Type::kMessage) return message->tag;
  return type == Type::kEnum ? enumeration->tag : static_cast<Tag>(type);
}

constexpr Field own(std::string_view name, Type type = Type::kUint32) {
  return {name, 0, type, Label::kOwn};
}

constexpr Field ignored(std::string_view name, std::uint32_t number) {
  return {name, number, Type::kBytes, Label::kIgnored};
}

/// Fields that are not in the schema, as canonical text. A message without this slot skips them.
inline constexpr Field kUnknownFields = own("unknown", Type::kBytes);

/// Where bulk is skipped, a kBulk field of more bytes than this is not kept.
inline constexpr std::size_t kLargestKeptBulk = 1024;

/// Set where a kBulk field was not kept. Whoever cuts such a field out of binary input before it is
/// decoded puts this one, as a varint, in its place.
inline constexpr Field kSkippedBulk = {"is_skipped", 536'870'000, Type::kBool, Label::kOwn};

/// It is never defined, so a constant that calls it does not compile.
void too_many_repeated_fields();

/// The fields, with their slots worked out.
template <std::size_t N>
constexpr std::array<Field, N> with_slots(const Field (&declared)[N]) {
  static_assert(N + kOneofValue < kMostSlots);
  std::array<Field, N> fields{};
  std::uint8_t slot = 0;
  std::uint8_t lists = 0;
  for (const Field& field : declared) {
    if (field.label == Label::kOneof) slot = kOneofValue + 1;
  }
  for (std::size_t i = 0; i < N; ++i) {
    Field& field = fields[i] = declared[i];
    if (field.label == Label::kOneof) {
      field.slot = kOneofValue;
    } else if (field.label != Label::kIgnored) {
      field.slot = slot++;
    }
    if (field.is_list()) field.list_index = lists++;
  }
  if (lists > kMostLists) too_many_repeated_fields();
  for (std::size_t i = 0; i < N; ++i) {
    const std::uint32_t number = fields[i].number;
    std::size_t rank = 0;
    for (std::size_t j = 0; j < N; ++j) {
      if (fields[j].number == number ? j < i : fields[j].number < number) ++rank;
    }
    fields[rank].printed_here = static_cast<std::uint8_t>(i);
  }
  return fields;
}

template <std::size_t N>
constexpr Message describe(std::string_view name, Tag tag, const std::array<Field, N>& fields,
                           MessageTraits traits = 0, Message::Derive derive = nullptr) {
  Message message{name, fields.data(), derive, 0, tag, traits, N};
  for (const Field& field : fields) {
    if (field.slot >= message.slots) message.slots = static_cast<std::uint8_t>(field.slot + 1);
    if (field.label == Label::kOwn && field.name == kUnknownFields.name) {
      message.unknown_slot = field.slot;
    } else if (field.label == Label::kOwn && field.name == kSkippedBulk.name) {
      message.skipped_slot = field.slot;
    } else if (field.label == Label::kOwn || field.has(kDerived)) {
      message.derived_slots |= std::uint64_t{1} << field.slot;
    }
  }
  return message;
}

/// The index of a field in its message, or the message's size if it has none of that name.
constexpr std::size_t field_index(const Message& message, std::string_view name) {
  std::size_t index = 0;
  while (index < message.size && message.fields[index].name != name) ++index;
  return index;
}

/// For use at compile time, where a name that is not there is an error.
constexpr const Field& field_of(const Message& message, std::string_view name) {
  return message.fields[field_index(message, name)];
}

/// Null if the message has no such field.
inline const Field* find_field(const Message& message, std::string_view name) {
  const std::size_t index = field_index(message, name);
  return index < message.size ? &message.fields[index] : nullptr;
}

}  // namespace ophist::detail

/// The slot of a field of a message in `namespace schema`, found at compile time.
#define OPHIST_SLOT(message, field) \
  (std::integral_constant<          \
      std::size_t,                  \
      ::ophist::detail::field_of(::ophist::detail::schema::message, #field).slot>::value)
