// Field names in brackets. Space and comments may stand anywhere inside them, and mean nothing.
//
//   name = "[" [ url "/" ] identifier { "." identifier } "]"
//   url  = letters, digits, "%" with two hex digits, and "-._~!$&()*+,;=/", not starting with "/"
#include <array>
#include <string>

#include "base/errors.hpp"
#include "proto/scanner.hpp"

namespace ophist::detail {
namespace {

constexpr std::array<bool, 256> kUrlCharacters = [] {
  std::array<bool, 256> table = kNameParts;
  for (const char c : std::string_view("-.~!$&()*+,;=%/")) {
    table[static_cast<unsigned char>(c)] = true;
  }
  return table;
}();

bool is_url_character(char c) { return kUrlCharacters[static_cast<unsigned char>(c)]; }

// What is wrong with the part up to the last slash, or nothing.
std::string url_fault(std::string_view url) {
  if (starts_with(url, "/")) return "a type URL cannot start with '/'";
  for (std::size_t i = url.find('%'); i != std::string_view::npos; i = url.find('%', i + 1)) {
    const std::string_view escape = url.substr(i, 3);
    if (escape.size() < 3 || digit_value(escape[1]) >= 16 || digit_value(escape[2]) >= 16) {
      return sentence({Quoted{escape}, " is not a percent escape, which has two hex digits"});
    }
  }
  return {};
}

bool is_dotted_name(std::string_view name) {
  bool at_start = true;  // Of an identifier.
  for (const char c : name) {
    if (at_start ? !is_name_start(c) : !is_name_part(c) && c != '.') return false;
    at_start = c == '.';
  }
  return !at_start;
}

std::string bracketed_name_fault(std::string_view name) {
  const std::size_t type = name.rfind('/') + 1;  // 0 if there is no slash.
  if (is_dotted_name(name.substr(type))) return url_fault(name.substr(0, type));
  return sentence({Quoted{name.substr(type)}, " is not the name of an extension or a type"});
}

}  // namespace

std::string_view Scanner::bracketed_name() {
  const char* const start = p_;
  if (!accept('[')) expected("a field name");
  std::string name;
  while (is_url_character(next_)) {
    const char* stop = p_;
    while (stop != end_ && is_url_character(*stop)) ++stop;
    name.append(p_, stop);
    seek_slowly(stop);
  }
  if (next_ != ']') expected("']'");
  if (const std::string fault = bracketed_name_fault(name); !fault.empty()) fail(start, fault);
  if (failed()) return between(p_, p_);
  const std::string_view written = between(start, p_ + 1);
  rest_at(start);
  return written;
}

}  // namespace ophist::detail
