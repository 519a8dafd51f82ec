// Keeping text from files harmless on a terminal and in JSON.
#include <string>
#include <string_view>

#include "base/utf8.hpp"
#include "ophist/console.hpp"

namespace ophist {
namespace {

void append_hex(std::string& out, std::string_view prefix, char byte) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  const auto value = static_cast<unsigned char>(byte);
  out += prefix;
  out += kDigits[value / 16U];
  out += kDigits[value % 16U];
}

// The C0 and C1 controls. The last byte of either is its code point.
bool is_control_character(std::string_view character) {
  const auto last = static_cast<unsigned char>(character.back());
  if (character.size() == 1) return last < 0x20 || last == 0x7F;
  return character[0] == '\xC2' && last < 0xA0;
}

// The marks that reorder the text around them: U+202A to U+202E and U+2066 to U+2069.
bool is_bidi_control(std::string_view character) {
  if (character.size() != 3 || character[0] != '\xE2') return false;
  const auto last = static_cast<unsigned char>(character[2]);
  return (character[1] == '\x80' && last >= 0xAA && last <= 0xAE) ||
         (character[1] == '\x81' && last >= 0xA6 && last <= 0xA9);
}

// Calls `visit(bytes, is_valid)` for each character, and for each byte that is not part of one.
template <class Visit>
void each_character(std::string_view text, const Visit& visit) {
  while (!text.empty()) {
    const std::size_t size = detail::character_size(text);
    const std::string_view bytes = text.substr(0, size == 0 ? 1 : size);
    visit(bytes, size != 0);
    text.remove_prefix(bytes.size());
  }
}

}  // namespace

std::string printable(std::string_view text) {
  std::string out;
  each_character(text, [&](std::string_view bytes, bool is_valid) {
    if (is_valid && !is_control_character(bytes) && !is_bidi_control(bytes)) {
      out += bytes;
    } else {
      for (const char byte : bytes) append_hex(out, "\\x", byte);
    }
  });
  return out;
}

std::string json_string(std::string_view text) {
  std::string out = "\"";
  each_character(text, [&](std::string_view bytes, bool is_valid) {
    if (!is_valid) {
      out += "\\ufffd";
    } else if (is_control_character(bytes)) {
      append_hex(out, "\\u00", bytes.back());
    } else {
      if (bytes[0] == '"' || bytes[0] == '\\') out += '\\';
      out += bytes;
    }
  });
  return out += '"';
}

}  // namespace ophist
