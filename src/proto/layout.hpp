// The lines and indentation of text that the scanner has accepted.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace ophist::detail {

inline bool has_line_break(std::string_view text) {
  return text.find('\n') != std::string_view::npos;
}

/// "\r\n" if the first line of `text` ends so, and otherwise "\n".
std::string_view line_end_of(std::string_view text);

/// `text` with each of its line ends replaced by `line_end`.
std::string with_line_ends(std::string_view text, std::string_view line_end);

/// `offset`, moved back or on over white space, but not over a line end.
std::size_t blanks_start(std::string_view text, std::size_t offset);
std::size_t blanks_end(std::string_view text, std::size_t offset);

/// Whether only white space is before `offset` on its line.
bool starts_line(std::string_view text, std::size_t offset);

/// Where the line of `offset` ends, before any CR or LF, if at most a comment follows on it.
std::optional<std::size_t> rest_of_line(std::string_view text, std::size_t offset);

/// The start of the line after that of `offset`, or the size of the text.
std::size_t next_line(std::string_view text, std::size_t offset);

/// The start of the comment lines that are right above the line that starts at `line`.
std::size_t comment_lines_start(std::string_view text, std::size_t line);

/// The indentation of the line that `offset` is on. It is empty if that is very far back.
std::string_view line_indent(std::string_view text, std::size_t offset);

/// How a file lays out what is nested.
struct TextStyle {
  explicit TextStyle(std::string_view text);

  /// The indentation that the token at `offset` would have if it started a line.
  [[nodiscard]] std::string indent_for(std::string_view text, std::size_t offset) const;
  /// A value for a line that has `indent`, with its further lines indented to match.
  [[nodiscard]] std::string reindent(std::string_view value, std::string_view indent) const;

  std::string_view line_end;
  std::string_view indent_unit = "  ";
};

/// A value with a space for each line break, without its comments, and with heredocs in quotes.
std::string on_one_line(std::string_view value);

/// `bytes` as a string in quotes. Text that is UTF-8 stays readable.
std::string quoted_string(std::string_view bytes);

}  // namespace ophist::detail
