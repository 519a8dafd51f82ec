// As much of C++ as it takes to find a macro call and read its literals: comments, strings,
// directives and parentheses. The first failure is kept and moves the lexer to the end of the text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/arena.hpp"
#include "base/compiler.hpp"
#include "history/source/conditions.hpp"
#include "ophist/error.hpp"

namespace ophist::detail {

class SourceLexer {
 public:
  /// `offset` must be outside any comment, literal and directive.
  explicit SourceLexer(std::string_view text, std::size_t offset = 0);

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::size_t offset() const { return static_cast<std::size_t>(p_ - text_.data()); }
  [[nodiscard]] std::size_t offset_of(std::string_view part) const {
    return static_cast<std::size_t>(part.data() - text_.data());
  }

  // ---- Passing over code. Directives and code that is never compiled are passed over too.

  /// Moves past the next identifier, and returns it. Empty at the end.
  std::string_view next_word() { return next_word_at(kNameStart); }
  /// The same for the next one that starts with a capital R, which is much quicker.
  std::string_view next_word_with_r() { return next_word_at(kCapitalR); }
  /// Moves to the ')' that closes the call whose '(' has just been read.
  void skip_arguments();

  // ---- Reading tokens

  /// Moves to the next token, and returns its first byte, or 0 at the end.
  char peek() {
    // Most tokens touch the one before, so no comment or directive can have come between.
    const bool is_at_token = p_ != end_ && *p_ > ' ' && *p_ != '/' && *p_ != '#' && *p_ != '\\';
    return is_at_token ? *p_ : skip_to_token();
  }
  bool accept(char symbol) {
    if (peek() != symbol) return false;
    ++p_;
    return true;
  }
  /// The identifier or number that is next, or empty.
  std::string_view word();
  /// The value of the string literals that are next, up to any NUL, as a `const char*` gives it.
  /// It lives as long as the lexer and its text. Empty if no literal is next.
  std::optional<std::string_view> string();

  // ---- The preprocessor

  /// Starts a statement at `start`, for doubt().
  void watch_from(std::size_t start);
  /// The first directive that makes the statement so far depend on how the file is compiled.
  [[nodiscard]] std::optional<std::size_t> doubt() const { return doubt_; }
  /// Whether the code here is compiled only under some condition.
  [[nodiscard]] bool is_conditional() const { return conditions_.innermost().doubt != 0; }
  /// The text after each `#define` that has been passed.
  [[nodiscard]] const std::vector<std::string_view>& macros() const { return macros_; }
  /// Fails if a condition is still open. For the end of a whole file.
  void finish();

  // ---- Failure

  /// Of its location, only the offset is set.
  [[nodiscard]] const std::optional<Error>& failure() const { return failure_; }
  OPHIST_COLD void fail(std::size_t offset, Error error);
  OPHIST_COLD void fail_at(std::size_t offset, const char* message,
                           ErrorCode code = ErrorCode::kMalformed);

 private:
  // Classes of bytes at which passing over code can stop.
  using Stops = std::uint8_t;
  static constexpr Stops kQuoteOrSlash = 1;
  static constexpr Stops kHash = 2;
  static constexpr Stops kParenthesis = 4;
  static constexpr Stops kLineFeed = 8;
  static constexpr Stops kCapitalR = 16;
  static constexpr Stops kNameStart = 32;
  static Stops stops_of(char byte);

  [[nodiscard]] std::string_view rest() const { return {p_, static_cast<std::size_t>(end_ - p_)}; }

  bool find_in_code(Stops stops);
  bool find_in_live_code(Stops stops);
  std::string_view next_word_at(Stops stops);
  std::string_view take_name_parts();
  bool skip_comment();
  void skip_quoted();
  std::optional<std::string_view> take_quoted();
  std::string_view take_raw_string();
  char skip_to_token();
  bool at_string();
  std::string_view read_literal(std::string& decoded);

  void pass_directives();
  void read_directive();
  void change_branch(std::size_t start, std::string_view name, Conditions::Truth truth);
  void note_doubt(std::size_t offset);

  std::string_view text_;
  const char* p_;
  const char* end_;
  std::size_t parentheses_ = 0;  // Open in the arguments that are being passed over.
  Conditions conditions_;
  std::size_t watched_ = 0;
  std::optional<std::size_t> doubt_;
  std::vector<std::string_view> macros_;
  Arena strings_;  // The values of literals that differ from their text.
  std::string joined_;
  std::string decoded_;
  std::optional<Error> failure_;
};

/// Whether the line feed at `offset` follows a backslash, which joins the two lines.
bool is_joined_line_end(std::string_view text, std::size_t offset);

/// Whether the `#` at `offset` is the first token of its line.
bool starts_directive(std::string_view text, std::size_t offset);

}  // namespace ophist::detail
