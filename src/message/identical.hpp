#pragma once

#include "message/blob.hpp"
#include "ophist/op.hpp"

namespace ophist::detail {

/// Whether two words, each in the `ref` of a blob of its own store, mean the same `type`.
bool same_value(Type type, Blob a, Blob b, Docs docs = Docs::kAll);

/// Whether a field is the same in two records of one type.
bool same_field(const Field& field, Blob a, Blob b, Docs docs = Docs::kAll);

}  // namespace ophist::detail
