// Where tokens start and end in text that the scanner has already accepted. The scanner keeps no
// such record, because only edits, the formatter and error messages need it.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace ophist::detail {

/// The end of the token at `offset`: a comment, one quoted string, a heredoc, a name or a number
/// with any sign that touches it, or else one byte.
std::size_t token_end(std::string_view text, std::size_t offset);

/// The start of the first token at or after `offset` that is not a comment, or the text's size.
std::size_t next_token(std::string_view text, std::size_t offset);

/// The end of the scalar at `offset`, with all its pieces.
std::size_t scalar_end(std::string_view text, std::size_t offset);

/// The end of the bracket that closes the message that `inside` is in.
std::size_t message_end(std::string_view text, std::size_t inside);

/// The same for a list, or a name in brackets.
std::size_t list_end(std::string_view text, std::size_t inside);

/// The end of the scalar, message or list at `offset`.
std::size_t value_end(std::string_view text, std::size_t offset);

/// The end of the field name at `offset`.
std::size_t name_end(std::string_view text, std::size_t offset);

/// Each comment, from its '#' to the end of its line, without the line end.
std::vector<std::string_view> find_comments(std::string_view text);

constexpr bool is_opener(std::string_view token) {
  return token == "{" || token == "<" || token == "[";
}

constexpr bool is_closer(std::string_view token) {
  return token == "}" || token == ">" || token == "]";
}

constexpr bool is_separator(std::string_view token) { return token == "," || token == ";"; }

/// Steps through tokens, comments included.
class Tokens {
 public:
  explicit Tokens(std::string_view text, std::size_t offset = 0) : text_(text), end_(offset) {
    next();
  }

  explicit operator bool() const { return start_ < text_.size(); }
  void next();

  /// A comment is without any CR at its end.
  [[nodiscard]] std::string_view token() const { return text_.substr(start_, end_ - start_); }
  [[nodiscard]] bool at_comment() const { return *this && text_[start_] == '#'; }
  /// The white space before the token.
  [[nodiscard]] std::string_view gap() const { return text_.substr(gap_, start_ - gap_); }
  [[nodiscard]] std::size_t start() const { return start_; }
  [[nodiscard]] std::size_t end() const { return end_; }

 private:
  std::string_view text_;
  std::size_t gap_ = 0;
  std::size_t start_ = 0;
  std::size_t end_;
};

}  // namespace ophist::detail
