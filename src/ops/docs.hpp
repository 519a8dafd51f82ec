#pragma once

#include "ophist/op.hpp"
#include "ops/schema.hpp"

namespace ophist::detail {

/// Whether `docs` leaves this field of a `type` message out.
constexpr bool is_omitted(Type type, const Field& field, Docs docs) {
  if (docs == Docs::kAll || field.type != Type::kString) return false;
  if (type == Type::kDeprecation) return docs == Docs::kNone;
  return field.name == "summary" || field.name == "description";
}

}  // namespace ophist::detail
