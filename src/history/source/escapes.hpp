// The values of C string literals.
#pragma once

#include <string>
#include <string_view>

namespace ophist::detail {

enum class Escapes {
  kCompiler,  ///< As GCC and Clang read a literal: lines may be joined, and `\q` is `q`.
  kStrict,    ///< As TensorFlow reads an allowed string inside a spec.
};

/// Adds the bytes that `text`, which stood between quotes, stands for. False for a bad escape.
bool append_unescaped(std::string_view text, Escapes escapes, std::string& out);

/// Adds `text` with each CRLF as a line feed, as a compiler reads a raw string.
void append_with_line_feeds(std::string_view text, std::string& out);

}  // namespace ophist::detail
