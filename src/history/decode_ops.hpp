// Reading definitions from bytes in any form that ophist knows.
#pragma once

#include <string_view>

#include "ophist/result.hpp"
#include "ops/decode.hpp"

namespace ophist::detail {

enum class OpFormat { kText, kBinary, kSource };

/// Adds the definitions of a text or binary OpList, or the `REGISTER_OP`s of C++ source, to
/// `decoding`. Errors call the bytes `name`.
Result<OpFormat> decode_ops(std::string_view bytes, std::string_view name, Decoding& decoding);

}  // namespace ophist::detail
