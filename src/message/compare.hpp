// Whether two values would print the same. They may be in different blocks.
#pragma once

#include "message/blob.hpp"

namespace ophist::detail {

/// The cells to compare are `a.ref` and `b.ref`. Fields with any of the `omitted` traits do not
/// count.
bool same_value(FieldType type, Blob a, Blob b, FieldTraits omitted = 0);

/// Whether a field is the same in two records of one message.
bool same_field(const Field& field, Blob a, Blob b, FieldTraits omitted = 0);

}  // namespace ophist::detail
