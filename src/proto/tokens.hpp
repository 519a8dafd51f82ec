// Where tokens start and end in text that the scanner has already accepted. The scanner keeps no
// such record, because only edits, the formatter and error messages need it.
#pragma once

#include <cstddef>
#include <string_view>

namespace ophist::detail {

/// The end of the token at `offset`: a comment, one quoted string, a heredoc, a name or a number
/// with any sign that touches it, or else one byte.
std::size_t token_end(std::string_view text, std::size_t offset);

/// The start of the first token at or after `offset` that is not a comment, or the text's size.
std::size_t next_token(std::string_view text, std::size_t offset);

/// The end of the scalar at `offset`, with all its pieces.
std::size_t scalar_end(std::string_view text, std::size_t offset);

}  // namespace ophist::detail
