// Not for use by programs: the walk over a struct's members that writes them out.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string_view>
#include <vector>

#include "ophist/pbtxt/struct_traits.hpp"
#include "ophist/result.hpp"

namespace ophist::detail::structs {

/// Lays out fields, and refuses any that would not read back the same. The first refusal is kept.
class StructWriter {
 public:
  /// What write_text() calls to write the fields of `object`.
  using WriteFields = void (*)(StructWriter& out, const void* object);

  static Result<std::string> write_text(const void* object, WriteFields write_fields);
  static Status write_file(const std::string& path, const void* object, WriteFields write_fields);

  /// False after a refusal, and then the message must be passed over.
  bool begin(std::string_view name);
  void end();

  void write(const FieldName& name, bool value);
  void write(const FieldName& name, std::int64_t value);
  void write(const FieldName& name, std::uint64_t value);
  void write(const FieldName& name, float value);
  void write(const FieldName& name, double value);
  void write(const FieldName& name, const std::string& value);
  void write_enum(const FieldName& name, std::string_view value);
  void write_empty_list(const FieldName& name);

  void refuse_unnamed_value(const FieldName& name, std::int64_t number);
  void refuse_null(const FieldName& name);
  void refuse_absent(const FieldName& name, bool is_required);
  /// Refuses the open message, unless `complaint` is empty.
  void refuse_if(const std::string& complaint);

 private:
  struct State;
  explicit StructWriter(State& state) : state_(state) {}
  State& state_;
};

template <class T>
void write_fields(StructWriter& out, const T& object, const T& initial);

// ---- Which members to leave out

template <class T, std::size_t... kMembers>
bool are_blank(const T& object, std::index_sequence<kMembers...> /*indexes*/);

/// Whether a member is zero, empty or absent, as protobuf takes a missing field to be.
template <class Member>
bool is_blank(const Member& member) {
  constexpr Holder kHolder = holder_of<Member>();
  if constexpr (kIsStruct<Member>) {
    return are_blank(member, MemberIndexes<Member>());
  } else if constexpr (kHolder == Holder::kOneof) {
    return member.index() < kFirstNamed<Member>;
  } else if constexpr (kHolder == Holder::kOptional || kIsPointer<Member>) {
    return !member;
  } else if constexpr (kHolder != Holder::kPlain || kIsString<Member>) {
    return member.empty();
  } else if constexpr (std::is_floating_point_v<Member>) {
    return std::fpclassify(member) == FP_ZERO && !std::signbit(member);
  } else {
    return member == Member{};
  }
}

template <class T, std::size_t... kMembers>
bool are_blank([[maybe_unused]] const T& object, std::index_sequence<kMembers...> /*indexes*/) {
  return (is_blank(object.*MemberAt<T, kMembers>::kMapped.pointer) && ...);
}

// ---- Values

template <class Enum>
void write_enum(StructWriter& out, const FieldName& name, Enum value) {
  for (const auto& named : Mapping<Enum>::values) {
    if (named.value == value) return out.write_enum(name, named.name);
  }
  out.refuse_unnamed_value(name, static_cast<std::int64_t>(value));
}

/// `initial` is what a reader has before it reads the message.
template <class T>
void write_message(StructWriter& out, const FieldName& name, const T& object, const T& initial) {
  if (!out.begin(name.text)) return;
  write_fields(out, object, initial);
  out.end();
}

template <class Value>
void write_value(StructWriter& out, const FieldName& name, const Value& value) {
  constexpr ValueKind kKind = kind_of<Value>();
  if constexpr (kIsPointer<Value>) {
    value ? write_value(out, name, *value) : out.refuse_null(name);
  } else if constexpr (kKind == ValueKind::kMessage) {
    write_message(out, name, value, Value());
  } else if constexpr (kKind == ValueKind::kEnum) {
    write_enum(out, name, value);
  } else if constexpr (kKind == ValueKind::kSigned) {
    out.write(name, std::int64_t{value});
  } else if constexpr (kKind == ValueKind::kUnsigned) {
    out.write(name, std::uint64_t{value});
  } else {
    out.write(name, value);
  }
}

// ---- Members

/// Sorts by key, so that equal maps give equal text.
template <class Map>
void write_map(StructWriter& out, const FieldName& name, const Map& map) {
  std::vector<const typename Map::value_type*> entries;
  entries.reserve(map.size());
  for (const auto& entry : map) entries.push_back(&entry);
  std::sort(entries.begin(), entries.end(), [](auto* a, auto* b) { return a->first < b->first; });
  for (const auto* entry : entries) {
    if (!out.begin(name.text)) return;
    write_value(out, "key", entry->first);
    write_value(out, map_value_name(name.holds_bytes), entry->second);
    out.end();
  }
}

template <class Variant, std::size_t... kNames>
void write_oneof(StructWriter& out, const FieldName* names, const Variant& variant,
                 std::index_sequence<kNames...> /*indexes*/) {
  const auto write_if_held = [&](const FieldName& name, const auto* value) {
    if (value != nullptr) write_value(out, name, *value);
  };
  (write_if_held(names[kNames], std::get_if<kFirstNamed<Variant> + kNames>(&variant)), ...);
}

/// A member is left out only if it is blank and starts blank. Then this library and protobuf both
/// read the text as the struct that was written.
template <class At>
void write_member(StructWriter& out, const typename At::Type& member,
                  const typename At::Type& initial) {
  using Member = typename At::Type;
  const FieldName& name = At::kMapped.names[0];
  const bool blank = is_blank(member);
  if (blank && !At::kMapped.is_required && is_blank(initial)) return;

  if constexpr (kIsStruct<Member>) {
    write_message(out, name, member, initial);
  } else if constexpr (At::kHolder == Holder::kPlain && !kIsPointer<Member>) {
    write_value(out, name, member);
  } else if constexpr (At::kHolder == Holder::kList) {
    if (blank) out.write_empty_list(name);
    for (const auto& value : member) write_value<typename Member::value_type>(out, name, value);
  } else if constexpr (At::kHolder == Holder::kMap) {
    blank ? out.write_empty_list(name) : write_map(out, name, member);
  } else if (blank) {
    out.refuse_absent(name, At::kMapped.is_required);
  } else if constexpr (At::kHolder == Holder::kOneof) {
    write_oneof(out, &name, member, std::make_index_sequence<At::kMapped.names.size()>());
  } else {
    write_value(out, name, *member);
  }
}

template <class T, std::size_t... kMembers>
void write_members([[maybe_unused]] StructWriter& out, [[maybe_unused]] const T& object,
                   [[maybe_unused]] const T& initial,
                   std::index_sequence<kMembers...> /*indexes*/) {
  (write_member<MemberAt<T, kMembers>>(out, object.*MemberAt<T, kMembers>::kMapped.pointer,
                                       initial.*MemberAt<T, kMembers>::kMapped.pointer),
   ...);
}

template <class T>
void write_fields(StructWriter& out, const T& object, const T& initial) {
  require_mapped_struct<T>();
  write_members(out, object, initial, MemberIndexes<T>());
  if constexpr (kHas<MappedCheck, T>) out.refuse_if(Mapping<T>::check(object));
}

/// A StructWriter::WriteFields for a `T`.
template <class T>
void write_whole(StructWriter& out, const void* object) {
  write_fields(out, *static_cast<const T*>(object), T());
}

}  // namespace ophist::detail::structs
