// Not for use by programs: what structs.hpp needs to know about a member's type and its Mapping.
#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

#include "ophist/pbtxt/struct_mapping.hpp"

namespace ophist::detail::structs {

using pbtxt::FieldName;
using pbtxt::Mapping;

template <template <class...> class Template, class T>
inline constexpr bool kIsInstance = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool kIsInstance<Template, Template<Arguments...>> = true;

/// Whether `Probe<T>` compiles.
template <template <class> class Probe, class T, class = void>
inline constexpr bool kHas = false;
template <template <class> class Probe, class T>
inline constexpr bool kHas<Probe, T, std::void_t<Probe<T>>> = true;

template <class T>
using MappedFields = decltype(Mapping<T>::fields);
template <class T>
using MappedValues = decltype(Mapping<T>::values);
template <class T>
using MappedCheck = decltype(&Mapping<T>::check);
template <class T>
using EmplaceBack = decltype(std::declval<T&>().emplace_back());
template <class T>
using MappedType = typename T::mapped_type;
template <class T>
using Reserve = decltype(std::declval<T&>().reserve(1));

template <class T>
inline constexpr bool kIsStruct = kHas<MappedFields, T>;
template <class T>
inline constexpr bool kIsPointer = kIsInstance<std::unique_ptr, T>;
template <class T>
inline constexpr bool kIsString = std::is_same_v<T, std::string>;

/// How many values a member holds.
enum class Holder : unsigned char { kPlain, kOptional, kList, kMap, kOneof };

template <class Member>
constexpr Holder holder_of() {
  if (kIsStruct<Member>) return Holder::kPlain;
  if (kIsInstance<std::optional, Member>) return Holder::kOptional;
  if (kIsInstance<std::variant, Member>) return Holder::kOneof;
  if (kHas<MappedType, Member>) return Holder::kMap;
  return kHas<EmplaceBack, Member> ? Holder::kList : Holder::kPlain;
}

/// Whether `name` is an identifier or, if `may_be_bracketed`, such as `[acme.tracing]`.
constexpr bool is_good_name(std::string_view name, bool may_be_bracketed) {
  const bool is_bracketed =
      may_be_bracketed && name.size() > 2 && name.front() == '[' && name.back() == ']';
  if (is_bracketed) name = name.substr(1, name.size() - 2);
  bool is_good = !name.empty() && name.front() > '9';
  for (const char c : name) {
    is_good &= (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               c == '_' || (is_bracketed && (c == '.' || c == '/' || c == '-'));
  }
  return is_good;
}

/// Whether each name can be written in a file, and differs from the others. It uses a hash table,
/// because comparing every pair of a few hundred names is past what a compiler will evaluate.
template <std::size_t kSize>
constexpr bool are_good_names(const std::array<std::string_view, kSize>& names,
                              bool may_be_bracketed) {
  std::array<std::string_view, 2 * kSize + 1> seen{};
  for (const std::string_view name : names) {
    std::size_t slot = 0;
    for (const char c : name) slot = slot * 131 + static_cast<unsigned char>(c);
    while (!seen[slot %= seen.size()].empty() && seen[slot] != name) ++slot;
    if (!seen[slot].empty() || !is_good_name(name, may_be_bracketed)) return false;
    seen[slot] = name;
  }
  return true;
}

template <class Enum>
constexpr bool has_good_value_names() {
  std::array<std::string_view, std::size(Mapping<Enum>::values)> names{};
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = Mapping<Enum>::values[i].name;
  return are_good_names(names, /*may_be_bracketed=*/false);
}

enum class ValueKind : unsigned char {
  kBool,
  kSigned,
  kUnsigned,
  kFloat,
  kDouble,
  kString,
  kEnum,
  kMessage,
};

template <class Value>
constexpr ValueKind kind_of() {
  if constexpr (std::is_same_v<Value, bool>) {
    return ValueKind::kBool;
  } else if constexpr (std::is_integral_v<Value>) {
    return std::is_signed_v<Value> ? ValueKind::kSigned : ValueKind::kUnsigned;
  } else if constexpr (std::is_same_v<Value, float> || std::is_same_v<Value, double>) {
    return std::is_same_v<Value, float> ? ValueKind::kFloat : ValueKind::kDouble;
  } else if constexpr (kIsString<Value>) {
    return ValueKind::kString;
  } else if constexpr (std::is_enum_v<Value>) {
    static_assert(kHas<MappedValues, Value>, "this enum needs a pbtxt::Mapping with `values`");
    static_assert(has_good_value_names<Value>(),
                  "each enum value needs a name of its own that is an identifier");
    return ValueKind::kEnum;
  } else if constexpr (kIsPointer<Value>) {
    static_assert(kIsStruct<typename Value::element_type>,
                  "a std::unique_ptr must point to a struct that has a pbtxt::Mapping");
    return ValueKind::kMessage;
  } else {
    static_assert(kIsStruct<Value>,
                  "a value must be a number, a bool, a std::string, or an enum or a struct that "
                  "has a pbtxt::Mapping");
    return ValueKind::kMessage;
  }
}

/// The index of a variant's first alternative that has a name.
template <class Variant>
inline constexpr std::size_t kFirstNamed =
    std::is_same_v<std::variant_alternative_t<0, Variant>, std::monostate> ? 1 : 0;

/// The type of one value of a member, for the member's name number `kName`.
template <Holder kHolder, class Member, std::size_t kName>
struct ValueIn {
  using Type = typename Member::value_type;
};
template <class Member>
struct ValueIn<Holder::kPlain, Member, 0> {
  using Type = Member;
};
template <class Member>
struct ValueIn<Holder::kMap, Member, 0> {
  using Type = typename Member::mapped_type;
};
template <class Member, std::size_t kName>
struct ValueIn<Holder::kOneof, Member, kName> {
  using Type = std::variant_alternative_t<kFirstNamed<Member> + kName, Member>;
};

constexpr FieldName map_value_name(bool holds_bytes) {
  return holds_bytes ? pbtxt::bytes("value") : "value";
}

/// The indexes of the members that the mapping of `T` lists.
template <class T>
using MemberIndexes =
    std::make_index_sequence<std::tuple_size_v<std::remove_const_t<MappedFields<T>>>>;

/// The name of every field of `T`, in order.
template <class T, std::size_t... kMembers>
constexpr auto field_names(std::index_sequence<kMembers...> /*indexes*/) {
  std::array<std::string_view, (0 + ... + std::get<kMembers>(Mapping<T>::fields).names.size())>
      names{};
  std::size_t count = 0;
  [[maybe_unused]] const auto append = [&](const auto& member) {
    for (const FieldName& name : member.names) names[count++] = name.text;
  };
  (append(std::get<kMembers>(Mapping<T>::fields)), ...);
  return names;
}

/// Whether a value is a message that may not be empty.
template <class Value>
constexpr bool has_required_field() {
  if constexpr (kIsPointer<Value>) {
    return has_required_field<typename Value::element_type>();
  } else if constexpr (kIsStruct<Value>) {
    return std::apply([](const auto&... members) { return (members.is_required || ...); },
                      Mapping<Value>::fields);
  } else {
    return false;
  }
}

/// The member at `kIndex` in the mapping of `T`. Mistakes in the mapping are refused here.
template <class T, std::size_t kIndex>
struct MemberAt {
  static constexpr const auto& kMapped = std::get<kIndex>(Mapping<T>::fields);
  using Type = std::remove_reference_t<decltype(std::declval<T&>().*kMapped.pointer)>;
  static constexpr Holder kHolder = holder_of<Type>();

  static constexpr bool names_each_alternative() {
    if constexpr (kHolder == Holder::kOneof) {
      return kMapped.is_oneof &&
             kFirstNamed<Type> + kMapped.names.size() == std::variant_size_v<Type>;
    } else {
      return !kMapped.is_oneof;
    }
  }

  static_assert(names_each_alternative(),
                "oneof() is for a std::variant, and takes one name for each alternative");
};

template <class T>
constexpr void require_mapped_struct() {
  static_assert(kIsStruct<T>, "this struct needs a pbtxt::Mapping with `fields`");
  static_assert(are_good_names(field_names<T>(MemberIndexes<T>()), /*may_be_bracketed=*/true),
                "each field needs a name of its own that is an identifier");
}

}  // namespace ophist::detail::structs
