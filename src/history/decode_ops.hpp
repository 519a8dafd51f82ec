// Reading definitions from bytes in any form that ophist knows.
#pragma once

#include <string_view>

#include "ophist/result.hpp"
#include "ops/decode.hpp"

namespace ophist::detail {

enum class OpFormat { kText, kBinary, kSource };

/// What to do with bytes that are no OpList, and may be C++: add their `REGISTER_OP`s, if any, or
/// fail.
using CppPolicy = Status (*)(std::string_view bytes, std::string_view name, Decoding& decoding);

/// A program that has only this policy does not link the reader of C++, which is large.
Status refuse_cpp(std::string_view bytes, std::string_view name, Decoding& decoding);
Status read_cpp(std::string_view bytes, std::string_view name, Decoding& decoding);

/// Adds the definitions of a text or binary OpList, or of C++ source, to `decoding`. Errors call
/// the bytes `name`.
Result<OpFormat> decode_ops(std::string_view bytes, std::string_view name, Decoding& decoding,
                            CppPolicy cpp = read_cpp);

}  // namespace ophist::detail
