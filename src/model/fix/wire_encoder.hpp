// Records to the binary encoding.
#pragma once

#include <string>

#include "message/blob.hpp"

namespace ophist::detail {

/// Appends one value of a field, which is the cell `value.ref`, with its tag. Fields and enum names
/// that the schema does not know have no number, and are left out.
void append_encoded(std::string& out, const Field& field, Blob value);

}  // namespace ophist::detail
