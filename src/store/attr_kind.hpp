// An attr's type, such as "list(int)", as a number: a ValueKind, plus kListOf for a list.
#pragma once

#include <string_view>

#include "base/strings.hpp"
#include "ophist/value.hpp"
#include "store/blob.hpp"

namespace ophist::detail {

inline constexpr Word kListOf = 0x10;

constexpr ValueKind element_kind(Word attr_kind) {
  const Word kind = attr_kind & ~kListOf;
  return kind <= static_cast<Word>(ValueKind::kFunc) ? static_cast<ValueKind>(kind)
                                                     : ValueKind::kUnset;
}

/// The word for a kind in an attr's type: "int" for kInt.
constexpr std::string_view kind_name(ValueKind kind) {
  constexpr std::string_view kNames[] = {"unset", "list",  "string", "int",         "float", "bool",
                                         "type",  "shape", "tensor", "placeholder", "func"};
  return kNames[static_cast<std::size_t>(kind)];
}

/// 0 if `type` is not a valid attr type.
inline Word parse_attr_kind(std::string_view type) {
  const bool is_list = starts_with(type, "list(") && ends_with(type, ")");
  if (is_list) type = type.substr(5, type.size() - 6);
  for (const ValueKind kind :
       {ValueKind::kType, ValueKind::kInt, ValueKind::kString, ValueKind::kBool, ValueKind::kFloat,
        ValueKind::kShape, ValueKind::kFunc, ValueKind::kTensor}) {
    if (same_bytes(type, kind_name(kind))) return static_cast<Word>(kind) | (is_list ? kListOf : 0);
  }
  return 0;
}

}  // namespace ophist::detail
