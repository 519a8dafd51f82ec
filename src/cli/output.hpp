// What a command prints. Nothing but a notice reaches the terminal until it has finished.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "cli/json.hpp"

namespace ophist::cli {

enum class Style { kPlain, kBold, kDim, kGood, kWarning, kBad };

/// What standard output is: a file or a pipe, or a terminal without or with colour.
enum class Screen { kNone, kPlain, kColour };

class Output {
 public:
  /// Writes to standard error at once.
  using Notify = void (*)(std::string_view text);

  explicit Output(Screen screen = Screen::kNone, Notify notify = nullptr)
      : screen_(screen), notify_(notify) {}

  /// Part of a line. Control characters are escaped.
  Output& put(std::string_view text, Style style = Style::kPlain);
  void line(std::string_view text = {}, Style style = Style::kPlain);
  /// Ends the line with `text`, broken at spaces to fit 80 columns. Further lines are indented.
  void wrap(std::string_view text, std::size_t indent, Style style = Style::kPlain);

  void json(const Json& value) { verbatim(value.text() + '\n'); }
  /// Text that is already safe, such as canonical pbtxt.
  void verbatim(std::string text);
  /// A user's file, byte for byte. On a terminal, control characters other than tabs and line ends
  /// are escaped.
  void file_text(std::string text);
  /// For standard error. It is already safe too.
  void diagnostic(std::string_view text) { diagnostics_ += text; }
  /// A diagnostic that cannot wait for the end of the command.
  void notice(std::string_view text) { notify_ != nullptr ? notify_(text) : diagnostic(text); }

  [[nodiscard]] const std::string& results() const { return results_; }
  [[nodiscard]] const std::string& diagnostics() const { return diagnostics_; }

 private:
  Screen screen_;
  Notify notify_;
  std::size_t column_ = 0;
  std::string results_;
  std::string diagnostics_;
};

/// `text` with spaces after it up to `width`.
std::string padded(std::string_view text, std::size_t width);

/// "1 op", "2 ops".
std::string counted(std::size_t count, std::string_view noun);

/// The items, which are strings, with commas between.
template <class Items>
std::string joined(const Items& items) {
  std::string text;
  for (const auto& item : items) (text += text.empty() ? "" : ", ") += item;
  return text;
}

}  // namespace ophist::cli
