// Not for use by programs: the tables that the library walks to fill a struct.
//
// The library owns the grammar, the conversions and the errors. For each field, the templates here
// give it a name to match, a kind of value to read, and a function that stores one.
#pragma once

#include <cstdint>
#include <iterator>
#include <limits>
#include <string_view>

#include "ophist/pbtxt/struct_traits.hpp"
#include "ophist/result.hpp"

namespace ophist::detail::structs {

class StructReader;

/// A name, with its first 16 bytes as two words so that it is quick to compare.
struct NameKey {
  constexpr NameKey() = default;
  constexpr explicit NameKey(std::string_view name) : text(name) {
    for (std::size_t i = 0; i < name.size() && i < 16; ++i) {
      words[i / 8] |= std::uint64_t{static_cast<unsigned char>(name[i])} << i % 8 * 8;
      masks[i / 8] |= std::uint64_t{0xFF} << i % 8 * 8;
    }
  }

  std::array<std::uint64_t, 2> words{};
  std::array<std::uint64_t, 2> masks{};  ///< Ones in the bytes that the name has.
  std::string_view text;
};

struct EnumEntry {
  NameKey name;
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

struct FieldEntry {
  NameKey name;
  void (*store)(void* object, ReadValue value) = nullptr;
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
  std::string (*check)(const void* object);  ///< Null if the mapping has none.
  bool has_required;
};

/// Reads the message that is next into `object`. `given` has one false for each member.
void read_message(StructReader& reader, const StructTable& table, void* object, bool* given);

/// What to read a whole text into.
struct Destination {
  void* object;
  void (*store)(void* object, ReadValue value);
  bool skips_unknown_fields;
};

Status read_text(std::string_view text, std::string_view name, const Destination& destination);
Status read_file(const std::string& path, const Destination& destination);

// ---- Storing a value

template <class T>
void read_struct(StructReader& reader, T& object);

/// A scalar as something that a `Value` can be made from.
template <class Value>
auto scalar_for(ReadValue value) {
  if constexpr (kIsString<Value>) {
    return std::string_view(value.text.data, value.text.size);
  } else if constexpr (std::is_same_v<Value, float>) {
    return value.as_float;
  } else if constexpr (std::is_same_v<Value, double>) {
    return value.as_double;
  } else {
    return static_cast<Value>(value.integer);
  }
}

template <class Value>
void assign(Value& target, ReadValue value) {
  if constexpr (kIsPointer<Value>) {
    target = std::make_unique<typename Value::element_type>();
    read_struct(*value.reader, *target);
  } else if constexpr (kIsStruct<Value>) {
    read_struct(*value.reader, target);
  } else {
    target = scalar_for<Value>(value);
  }
}

/// Makes a new `Value` by calling `emplace`, with a scalar or else with nothing.
template <class Value, class Emplace>
void construct(ReadValue value, const Emplace& emplace) {
  if constexpr (kind_of<Value>() == ValueKind::kMessage) {
    assign(emplace(), value);
  } else {
    emplace(scalar_for<Value>(value));
  }
}

template <class Value>
void store_optional(std::optional<Value>& optional, ReadValue value) {
  construct<Value>(value, [&](auto... from) -> Value& { return optional.emplace(from...); });
}

/// A map is a repeated field of these.
template <class Key, class Value, bool kHoldsBytes>
struct MapEntry {
  static_assert(std::is_integral_v<Key> || kIsString<Key>,
                "a map's key must be an integer, a bool or a std::string");
  Key key{};
  Value value{};
};

template <bool kHoldsBytes, class Map>
void store_map_entry(Map& map, ReadValue value) {
  using Value = typename Map::mapped_type;
  MapEntry<typename Map::key_type, Value, kHoldsBytes> entry;
  read_struct(*value.reader, entry);
  if constexpr (kIsPointer<Value>) {
    if (!entry.value) entry.value = std::make_unique<typename Value::element_type>();
  }
  // Printed maps are sorted, so the end is the likeliest place.
  map.insert_or_assign(map.end(), std::move(entry.key), std::move(entry.value));
}

/// The field that is name number `kName` of member number `kMember` of `T`.
template <class T, std::size_t kMember, std::size_t kName>
class FieldOf {
 public:
  static constexpr FieldEntry entry();

 private:
  using At = MemberAt<T, kMember>;
  using Member = typename At::Type;
  static constexpr FieldName kFieldName = At::kMapped.names[kName];

  static Member& member(void* object) { return static_cast<T*>(object)->*At::kMapped.pointer; }

  // A null pointer of the type of one value; for a map, of its values.
  static constexpr auto* value_pointer() {
    if constexpr (At::kHolder == Holder::kPlain) {
      return static_cast<Member*>(nullptr);
    } else if constexpr (At::kHolder == Holder::kOneof) {
      using Alternative = std::variant_alternative_t<kFirstNamed<Member> + kName, Member>;
      return static_cast<Alternative*>(nullptr);
    } else if constexpr (At::kHolder == Holder::kMap) {
      return static_cast<typename Member::mapped_type*>(nullptr);
    } else {
      return static_cast<typename Member::value_type*>(nullptr);
    }
  }

  static void store(void* object, ReadValue value) {
    using Value = std::remove_pointer_t<decltype(value_pointer())>;
    Member& target = member(object);
    if constexpr (At::kHolder == Holder::kPlain) {
      assign(target, value);
    } else if constexpr (At::kHolder == Holder::kOptional) {
      store_optional(target, value);
    } else if constexpr (At::kHolder == Holder::kMap) {
      store_map_entry<kFieldName.holds_bytes>(target, value);
    } else if constexpr (At::kHolder == Holder::kList) {
      construct<Value>(
          value, [&](auto... from) -> decltype(auto) { return target.emplace_back(from...); });
    } else {
      construct<Value>(value, [&](auto... from) -> Value& {
        return target.template emplace<kFirstNamed<Member> + kName>(from...);
      });
    }
  }

  static void start_list(void* object) { member(object).clear(); }
};

// ---- The tables

template <class Enum>
constexpr auto make_enum_entries() {
  std::array<EnumEntry, std::size(Mapping<Enum>::values)> entries{};
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto& named = Mapping<Enum>::values[i];
    entries[i] = {NameKey(named.name), static_cast<std::int64_t>(named.value)};
  }
  return entries;
}

template <class Enum>
inline constexpr auto kEnumEntries = make_enum_entries<Enum>();

template <class T, std::size_t kMember, std::size_t kName>
constexpr FieldEntry FieldOf<T, kMember, kName>::entry() {
  using Value = std::remove_pointer_t<decltype(value_pointer())>;
  static_assert(kIsString<Value> || !kFieldName.holds_bytes, "bytes() is for std::string values");
  FieldEntry field;
  field.name = NameKey(kFieldName.text);
  field.store = store;
  field.member = kMember;
  field.kind = At::kHolder == Holder::kMap ? ValueKind::kMessage : kind_of<Value>();
  field.holds_bytes = kFieldName.holds_bytes;
  field.is_required = At::kMapped.is_required;
  if constexpr (At::kHolder == Holder::kList || At::kHolder == Holder::kMap) {
    field.start_list = start_list;
  }
  if constexpr (std::is_enum_v<Value>) {
    field.enum_first = kEnumEntries<Value>.data();
    field.enum_last = field.enum_first + kEnumEntries<Value>.size();
  } else if constexpr (std::is_integral_v<Value>) {
    field.most = static_cast<std::uint64_t>((std::numeric_limits<Value>::max)());
  }
  return field;
}

template <class T, std::size_t kMember, std::size_t... kNames>
constexpr void append_entries(FieldEntry*& out, std::index_sequence<kNames...> /*indexes*/) {
  ((*out++ = FieldOf<T, kMember, kNames>::entry()), ...);
}

template <class T, std::size_t... kMembers>
constexpr auto make_field_entries(std::index_sequence<kMembers...> members) {
  std::array<FieldEntry, field_names<T>(decltype(members)()).size()> entries{};
  [[maybe_unused]] FieldEntry* out = entries.data();
  (append_entries<T, kMembers>(
       out, std::make_index_sequence<MemberAt<T, kMembers>::kMapped.names.size()>()),
   ...);
  return entries;
}

template <class T>
inline constexpr auto kFieldEntries = make_field_entries<T>(MemberIndexes<T>());

template <class T>
std::string check_struct(const void* object) {
  return Mapping<T>::check(*static_cast<const T*>(object));
}

template <class T>
constexpr StructTable make_table() {
  const auto& entries = kFieldEntries<T>;
  StructTable table{entries.data(), entries.data() + entries.size(), nullptr,
                    has_required_field<T>()};
  if constexpr (kHas<MappedCheck, T>) table.check = check_struct<T>;
  return table;
}

template <class T>
void read_struct(StructReader& reader, T& object) {
  require_mapped_struct<T>();
  static constexpr StructTable kTable = make_table<T>();
  std::array<bool, MemberIndexes<T>::size()> given{};
  read_message(reader, kTable, &object, given.data());
}

/// Makes a `T` by calling `read` with a Destination. The library constructs it, through `store`,
/// so that running out of memory is an Error even there.
template <class T, class Read>
Result<T> read_whole(bool skips_unknown_fields, const Read& read) {
  std::optional<T> object;
  const auto store = [](void* target, ReadValue value) {
    store_optional(*static_cast<std::optional<T>*>(target), value);
  };
  Status status = read(Destination{&object, store, skips_unknown_fields});
  if (!status) return std::move(status).error();
  return std::move(*object);
}

}  // namespace ophist::detail::structs

template <class Key, class Value, bool kHoldsBytes>
struct ophist::pbtxt::Mapping<ophist::detail::structs::MapEntry<Key, Value, kHoldsBytes>> {
  using Entry = detail::structs::MapEntry<Key, Value, kHoldsBytes>;
  static constexpr auto kValue = field(kHoldsBytes ? bytes("value") : "value", &Entry::value);
  // An entry with no value stands for an empty message, which would lack any required field.
  static constexpr std::tuple fields{
      field("key", &Entry::key),
      detail::structs::has_required_field<Value>() ? kValue.required() : kValue};
};
