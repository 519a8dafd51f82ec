// Not for use by programs: makes the tables of struct_tables.hpp from a Mapping.
#pragma once

#include <iterator>
#include <limits>

#include "ophist/pbtxt/struct_tables.hpp"

namespace ophist::detail::structs {

// ---- One value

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
    target = Value(scalar_for<Value>(value));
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

template <class List>
void append(List& list, ReadValue value) {
  using Value = typename List::value_type;
  if constexpr (kIsStruct<Value> && kHas<Reserve, List>) {
    if (list.size() == list.capacity()) list.reserve(next_capacity(*value.reader, list.size()));
  }
  construct<Value>(value,
                   [&](auto... from) -> decltype(auto) { return list.emplace_back(from...); });
}

template <class Enum>
inline constexpr auto kEnumEntries = [] {
  std::array<EnumEntry, std::size(Mapping<Enum>::values)> entries{};
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto& named = Mapping<Enum>::values[i];
    entries[i] = {ShortText(named.name), named.name, static_cast<std::int64_t>(named.value)};
  }
  return entries;
}();

/// The entry for a field that is not repeated, and sets member number `member` to a `Value`.
template <class Value>
constexpr FieldEntry make_entry(FieldName name, std::uint32_t member, bool is_required,
                                Store store) {
  FieldEntry field;
  field.kind = kind_of<Value>();
  field.usual_start = ShortText(name.text, usual_suffix(field.kind));
  field.name = name.text;
  field.store = store;
  field.member = member;
  field.holds_bytes = name.holds_bytes;
  field.is_required = is_required;
  if constexpr (std::is_enum_v<Value>) {
    field.enum_first = kEnumEntries<Value>.data();
    field.enum_last = field.enum_first + kEnumEntries<Value>.size();
  } else if constexpr (std::is_integral_v<Value>) {
    field.most = static_cast<std::uint64_t>((std::numeric_limits<Value>::max)());
  }
  return field;
}

// ---- Maps

/// Reads a message of a `key` and a `value` into a map. The last value for a key wins.
template <class Map, bool kHoldsBytes>
class MapEntryReader {
 public:
  static void read(StructReader& reader, Map& map) {
    // An entry with no value stands for an empty message, which would lack any required field.
    constexpr bool kNeedsValue = has_required_field<Value>();
    static constexpr std::array<FieldEntry, 2> kFields{
        make_entry<Key>("key", 0, false, store_key),
        make_entry<Value>(map_value_name(kHoldsBytes), 1, kNeedsValue, store_value)};
    static constexpr StructTable kTable{kFields.data(), kFields.data() + 2, nullptr, kNeedsValue};
    MapEntryReader entry(map);
    std::array<bool, 2> given{};
    read_message(reader, kTable, &entry, given.data());
    if (entry.value_ == nullptr) entry.insert(Key());
    if constexpr (kIsPointer<Value>) {
      if (!*entry.value_) *entry.value_ = std::make_unique<typename Value::element_type>();
    }
  }

 private:
  using Key = typename Map::key_type;
  using Value = typename Map::mapped_type;
  static_assert(std::is_integral_v<Key> || kIsString<Key>,
                "a map's key must be an integer, a bool or a std::string");

  explicit MapEntryReader(Map& map) : map_(map) {}

  template <class From>
  void insert(const From& key) {
    const std::size_t size = map_.size();
    // Printed maps are sorted, so the end is the likeliest place.
    value_ = &map_.emplace_hint(map_.end(), std::piecewise_construct, std::tie(key), std::tuple())
                  ->second;
    if (early_value_) {
      *value_ = std::move(*early_value_);
    } else if (map_.size() == size) {
      *value_ = Value();
    }
  }

  static void store_key(void* object, ReadValue key) {
    static_cast<MapEntryReader*>(object)->insert(scalar_for<Key>(key));
  }

  static void store_value(void* object, ReadValue value) {
    MapEntryReader& entry = *static_cast<MapEntryReader*>(object);
    assign(entry.value_ != nullptr ? *entry.value_ : entry.early_value_.emplace(), value);
  }

  Map& map_;
  Value* value_ = nullptr;            // In the map, once the key has been read.
  std::optional<Value> early_value_;  // One that came before its key.
};

// ---- Structs

/// The field that is name number `kName` of member number `kMember` of `T`.
template <class T, std::size_t kMember, std::size_t kName>
class FieldOf {
 public:
  static constexpr FieldEntry entry() {
    static_assert(kIsString<Value> || !kFieldName.holds_bytes, "bytes() is for std::string values");
    using Read = std::conditional_t<At::kHolder == Holder::kMap, T, Value>;  // Any message will do.
    FieldEntry field = make_entry<Read>(kFieldName, kMember, At::kMapped.is_required, store);
    if constexpr (At::kHolder == Holder::kList || At::kHolder == Holder::kMap) {
      field.start_list = start_list;
    }
    return field;
  }

 private:
  using At = MemberAt<T, kMember>;
  using Member = typename At::Type;
  using Value = typename ValueIn<At::kHolder, Member, kName>::Type;
  static constexpr FieldName kFieldName = At::kMapped.names[kName];

  static Member& member(void* object) { return static_cast<T*>(object)->*At::kMapped.pointer; }

  static void store(void* object, ReadValue value) {
    Member& target = member(object);
    if constexpr (At::kHolder == Holder::kPlain) {
      assign(target, value);
    } else if constexpr (At::kHolder == Holder::kOptional) {
      store_optional(target, value);
    } else if constexpr (At::kHolder == Holder::kMap) {
      MapEntryReader<Member, kFieldName.holds_bytes>::read(*value.reader, target);
    } else if constexpr (At::kHolder == Holder::kList) {
      append(target, value);
    } else {
      construct<Value>(value, [&](auto... from) -> Value& {
        return target.template emplace<kFirstNamed<Member> + kName>(from...);
      });
    }
  }

  static void start_list(void* object) {
    member(object).clear();
    // Most lists are short. This spares those of small values from growing to 1, 2 and then 4.
    if constexpr (At::kHolder == Holder::kList && kHas<Reserve, Member> && sizeof(Value) <= 40) {
      member(object).reserve(4);
    }
  }
};

template <class T, std::size_t kMember, std::size_t... kNames>
constexpr void append_entries(FieldEntry*& out, std::index_sequence<kNames...> /*indexes*/) {
  ((*out++ = FieldOf<T, kMember, kNames>::entry()), ...);
}

template <class T, std::size_t... kMembers>
constexpr auto make_field_entries(std::index_sequence<kMembers...> /*indexes*/) {
  std::array<FieldEntry, field_names<T>(MemberIndexes<T>()).size()> entries{};
  [[maybe_unused]] FieldEntry* out = entries.data();
  (append_entries<T, kMembers>(
       out, std::make_index_sequence<MemberAt<T, kMembers>::kMapped.names.size()>()),
   ...);
  return entries;
}

template <class T>
constexpr Check check_of() {
  if constexpr (kHas<MappedCheck, T>) {
    return [](const void* object) { return Mapping<T>::check(*static_cast<const T*>(object)); };
  } else {
    return nullptr;
  }
}

template <class T>
void read_struct(StructReader& reader, T& object) {
  require_mapped_struct<T>();
  static constexpr auto kFields = make_field_entries<T>(MemberIndexes<T>());
  static constexpr StructTable kTable{kFields.data(), kFields.data() + kFields.size(),
                                      check_of<T>(), has_required_field<T>()};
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
