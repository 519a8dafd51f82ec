// Reading a message that has been through loggers, terminals and chat windows.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

namespace ophist::detail {

/// `log` with escapes undone, without colour codes, and with `'` for every kind of quote. It has
/// the same lines, and its only other white space is ' '.
std::string clean_log(std::string_view log);

/// A place in a clean log. A line may have been wrapped anywhere, even inside a word, and a logger
/// may have put its prefix on each part. The cursor reads through both.
class LogCursor {
 public:
  struct Word {
    std::string text;
    bool is_whole = false;  ///< Else the message may have been cut short inside it.
  };
  using Phrases = std::initializer_list<std::string_view>;

  /// `lead` is what comes before `text` on its line, and so starts with the logger's prefix.
  LogCursor(std::string_view text, std::string_view lead) : rest_(text), lead_(lead) {}

  [[nodiscard]] const char* position() const { return rest_.data(); }
  /// Reads nothing from `end` on.
  void stop_at(const char* end) {
    rest_ = rest_.substr(0, static_cast<std::size_t>(end - position()));
  }

  /// Moves past `phrase` if it is next. White space counts in neither.
  bool take(std::string_view phrase);
  [[nodiscard]] bool is_at(std::string_view phrase) const { return LogCursor(*this).take(phrase); }
  [[nodiscard]] bool is_at_gap() const {
    return !rest_.empty() && (rest_[0] == ' ' || rest_[0] == '\n');
  }
  /// Moves past `phrase` if it starts within `reach` characters, not counting white space.
  bool find(std::string_view phrase, std::size_t reach);

  /// A name or a number. It goes on over a line end only if one of `followers` then comes after it.
  Word word(Phrases followers);
  /// The same for the name of a node, which is a path.
  Word path(Phrases followers);
  /// What is between quotes. Empty, and not whole, if no quote is next.
  Word quoted();

  /// Moves to the next of the characters `stops` that is outside brackets and quotes.
  bool skip_to(std::string_view stops);

 private:
  bool skip_gap();  // Returns whether it passed the end of a line.
  Word run_of(bool (*is_part)(char), Phrases followers);

  std::string_view rest_;
  std::string_view lead_;
};

}  // namespace ophist::detail
