// How a program says which field each member of a struct is, and which name each enumerator has.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <tuple>

namespace ophist::pbtxt {

/// Specialise this once for each struct and enum, before the first call that reads or writes one.
///
///     template <>
///     struct ophist::pbtxt::Mapping<Server> {
///       static constexpr std::tuple fields{field("host", &Server::host).required(),
///                                          field("port", &Server::port)};
///     };
///
///     template <>
///     struct ophist::pbtxt::Mapping<Kind> {
///       static constexpr Named<Kind> values[]{{"KIND_CPU", Kind::kCpu}, {"KIND_GPU", Kind::kGpu}};
///     };
///
/// A struct's mapping may also have `static std::string check(const Server&)`, for rules of the
/// program's own. It returns what is wrong, or nothing, and must throw only std::bad_alloc.
template <class T>
struct Mapping {};

/// An enumerator and its name. Of two names for one value, the first is written.
template <class Enum>
struct Named {
  std::string_view name;
  Enum value;
};

/// An identifier, or the name of an extension in its brackets. A string literal converts to it.
struct FieldName {
  constexpr FieldName(const char* its_text) : text(its_text) {}

  std::string_view text;
  bool holds_bytes = false;
};

/// Names a field whose strings may hold any bytes. Other strings must be UTF-8.
/// For a map, this is about the values.
constexpr FieldName bytes(FieldName name) {
  name.holds_bytes = true;
  return name;
}

/// What field() and oneof() return: a member, and the `kNames` fields that can set it.
template <class Struct, class Type, std::size_t kNames>
struct MappedMember {
  Type Struct::*pointer;
  std::array<FieldName, kNames> names;
  bool is_oneof = false;
  bool is_required = false;

  /// Makes it an error for a message to leave the field out.
  [[nodiscard]] constexpr MappedMember required() const { return {pointer, names, is_oneof, true}; }
};

/// Maps a member that is a value, a std::optional of one, a std::vector of them, or a map to them.
/// A value is a number, a bool, a std::string, a mapped enum, a mapped struct, or a
/// std::unique_ptr to a mapped struct.
template <class Struct, class Type>
constexpr MappedMember<Struct, Type, 1> field(FieldName name, Type Struct::*member) {
  return {member, {name}};
}

/// Maps a std::variant of values, with one name for each in order. A std::monostate may come
/// first. It has no name, and stands for none of the fields.
template <class Struct, class Variant, class... Names>
constexpr MappedMember<Struct, Variant, sizeof...(Names)> oneof(Variant Struct::*member,
                                                                Names... names) {
  return {member, {FieldName(names)...}, true};
}

}  // namespace ophist::pbtxt
