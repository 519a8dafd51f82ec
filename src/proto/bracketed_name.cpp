// Field names in brackets. Space and comments may stand anywhere inside them, and mean nothing.
//
//   name = "[" [ url "/" ] identifier { "." identifier } "]"
//   url  = letters, digits, "%" with two hex digits, and "-._~!$&()*+,;=/", not starting with "/"
#include <algorithm>
#include <string>

#include "base/errors.hpp"
#include "proto/scanner.hpp"

namespace ophist::detail {
namespace {

bool is_url_character(char c) {
  return is_name_part(c) || std::string_view("-.~!$&()*+,;=%/").find(c) != std::string_view::npos;
}

// What is wrong with the part up to the last slash, or nothing.
std::string url_fault(std::string_view url) {
  if (starts_with(url, "/")) return "a type URL cannot start with '/'";
  for (std::size_t i = url.find('%'); i != std::string_view::npos; i = url.find('%', i + 1)) {
    const std::string_view escape = url.substr(i, 3);
    if (escape.size() < 3 || digit_value(escape[1]) >= 16 || digit_value(escape[2]) >= 16) {
      return in_quotes(escape) + " is not a percent escape, which has two hex digits";
    }
  }
  return {};
}

bool is_dotted_name(std::string_view name) {
  for (std::size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.')) {
    if (!is_identifier(name.substr(0, dot))) return false;
    name.remove_prefix(dot + 1);
  }
  return is_identifier(name);
}

std::string bracketed_name_fault(std::string_view name) {
  const std::size_t type = name.rfind('/') + 1;  // 0 if there is no slash.
  if (is_dotted_name(name.substr(type))) return url_fault(name.substr(0, type));
  return in_quotes(name.substr(type)) + " is not the name of an extension or a type";
}

}  // namespace

OPHIST_COLD std::string_view Scanner::bracketed_name() {
  const char* const start = p_;
  if (!accept('[')) expected("a field name");
  std::string name;
  while (is_url_character(next_)) {
    const char* const stop = std::find_if_not(p_, end_, is_url_character);
    name.append(p_, stop);
    seek_slowly(stop);
  }
  if (next_ != ']') expected("']'");
  if (std::string fault = bracketed_name_fault(name); !fault.empty()) fail(start, std::move(fault));
  if (failed()) return between(p_, p_);
  const std::string_view written = between(start, p_ + 1);
  rest_at(start);
  return written;
}

}  // namespace ophist::detail
