// An attr's type, such as "list(int)", as a number: a ValueKind, plus kListOf for a list.
#pragma once

#include <string_view>

#include "message/blob.hpp"
#include "ophist/dtype.hpp"
#include "ophist/value.hpp"
#include "ops/schema.hpp"

namespace ophist::detail {

inline constexpr Cell kListOf = 0x10;

constexpr ValueKind element_kind(Cell attr_kind) {
  const Cell kind = attr_kind & ~kListOf;
  return kind <= static_cast<Cell>(ValueKind::kFunc) ? static_cast<ValueKind>(kind)
                                                     : ValueKind::kUnset;
}

constexpr bool is_dtype_kind(Cell attr_kind) {
  return (attr_kind & ~kListOf) == static_cast<Cell>(ValueKind::kType);
}

/// The list of dtypes in an attr's `allowed_values`.
inline Blob listed_dtypes(Blob allowed) {
  return oneof_value(allowed, static_cast<Cell>(ValueKind::kList))
      .child(OPHIST_SLOT(kListValue, type));
}

/// The bit of a dtype in a mask, or 0 if it has none.
constexpr std::uint64_t dtype_bit(Cell dtype) {
  return dtype < kMaskedDTypes ? std::uint64_t{1} << dtype : 0;
}

/// The word for a kind in an attr's type: "int" for kInt.
constexpr std::string_view kind_name(ValueKind kind) {
  constexpr std::string_view kNames[] = {"unset", "list",  "string", "int",         "float", "bool",
                                         "type",  "shape", "tensor", "placeholder", "func"};
  return kNames[static_cast<std::size_t>(kind)];
}

}  // namespace ophist::detail
