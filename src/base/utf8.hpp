#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace ophist::detail {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// The size of the character that `text` starts with, or 0 if it is empty or not UTF-8 there.
std::size_t character_size(std::string_view text);

bool is_utf8(std::string_view text);

/// `offset`, moved back to the start of the character that it is in.
std::size_t character_start(std::string_view text, std::size_t offset);

/// Writes a code point in up to four bytes, and returns their end.
char* put_utf8(char* out, std::uint32_t code_point);

}  // namespace ophist::detail
