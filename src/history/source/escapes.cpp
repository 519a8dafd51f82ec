#include "history/source/escapes.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/strings.hpp"
#include "base/utf8.hpp"

namespace ophist::detail {
namespace {

constexpr std::uint32_t kPastUnicode = 0x110000;

// Takes from `least` to `most` digits. Too few, or too great a value, gives kPastUnicode.
std::uint32_t take_escape_digits(std::string_view& text, unsigned base, std::size_t least,
                                 std::size_t most) {
  std::uint32_t value = 0;
  std::size_t count = 0;
  for (; count < std::min(most, text.size()) && digit_value(text[count]) < base; ++count) {
    value = std::min(value * base + digit_value(text[count]), kPastUnicode);
  }
  text.remove_prefix(count);
  return count < least ? kPastUnicode : value;
}

bool append_escaped_byte(std::uint32_t value, std::string& out) {
  out += static_cast<char>(value);
  return value <= 0xFF;
}

bool append_escaped_character(std::uint32_t value, std::string& out) {
  const bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
  if (value == kPastUnicode || is_surrogate) return false;
  std::array<char, 4> bytes{};
  out.append(bytes.data(), put_utf8(bytes.data(), value));
  return true;
}

// Takes one escape from `text`, which starts after its backslash.
bool take_c_escape(std::string_view& text, Escapes escapes, std::string& out) {
  constexpr std::string_view kLetters = "abfnrtv\\'\"?";
  constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\\'\"?";
  if (text.empty()) return false;
  const char letter = text[0];
  if (digit_value(letter) < 8) return append_escaped_byte(take_escape_digits(text, 8, 1, 3), out);
  text.remove_prefix(1);
  if (letter == 'x' || (letter == 'X' && escapes == Escapes::kStrict)) {
    return append_escaped_byte(take_escape_digits(text, 16, 1, text.size()), out);
  }
  if (letter == 'u' || letter == 'U') {
    const std::size_t size = letter == 'u' ? 4 : 8;
    return append_escaped_character(take_escape_digits(text, 16, size, size), out);
  }
  if (const std::size_t known = kLetters.find(letter); known != std::string_view::npos) {
    out += kMeanings[known];
    return true;
  }
  if (letter == '\r' && starts_with(text, "\n")) {
    text.remove_prefix(1);
  } else if (letter != '\n') {
    out += letter == 'e' ? '\x1B' : letter;
  }
  return escapes == Escapes::kCompiler;
}

}  // namespace

bool append_unescaped(std::string_view text, Escapes escapes, std::string& out) {
  for (;;) {
    const std::size_t backslash = text.find('\\');
    out += text.substr(0, backslash);
    if (backslash == std::string_view::npos) return true;
    text.remove_prefix(backslash + 1);
    if (!take_c_escape(text, escapes, out)) return false;
  }
}

void append_with_line_feeds(std::string_view text, std::string& out) {
  for (std::size_t end = 0; (end = text.find("\r\n")) != std::string_view::npos;) {
    out += text.substr(0, end);
    text.remove_prefix(end + 1);
  }
  out += text;
}

}  // namespace ophist::detail
