// The ops that C++ source registers with `REGISTER_OP`.
#pragma once

#include <string_view>

#include "ophist/result.hpp"
#include "ops/decode.hpp"

namespace ophist::detail {

/// Whether a file of this name is C++ or CUDA, source or header.
OPHIST_COLD bool is_source_name(std::string_view name);

/// Whether `bytes` are UTF-16, UTF-32 or binary, so that no registration would be found in them.
inline bool is_wide_or_binary(std::string_view bytes) {
  return bytes.substr(0, 4).find('\0') != std::string_view::npos ||
         likely_encoding(bytes) == Encoding::kBinary;
}

/// The error for a source, or a directory of them, that registers no op.
OPHIST_COLD Error no_registration(std::string_view name);

/// Whether `text` names a macro that registers an op, be it only in a comment.
bool may_register_ops(std::string_view text);

/// Adds them to `decoding`, each with the offset of its macro. There may be none. Errors call the
/// text `name`.
Status decode_cpp_source(std::string_view text, std::string_view name, Decoding& decoding);

}  // namespace ophist::detail
