#pragma once

#include "ophist/op.hpp"
#include "ops/schema.hpp"

namespace ophist::detail {

/// The traits of the fields that `docs` leaves out.
constexpr FieldTraits omitted_by(Docs docs) {
  if (docs == Docs::kAll) return 0;
  return docs == Docs::kNone ? schema::kDescription | schema::kExplanation : schema::kDescription;
}

}  // namespace ophist::detail
