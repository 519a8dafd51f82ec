#include "proto/copy.hpp"

namespace ophist::detail {
namespace {

void copy_value(Scanner& scanner, std::string_view name, bool colon, TextOut* out) {
  if (scanner.at_message()) {
    scanner.open();
    if (out != nullptr) out->begin(name);
    copy_fields(scanner, out);
    if (out != nullptr) out->end();
    scanner.close();
  } else if (!colon) {
    scanner.expected("':' or '{'");
  } else if (out == nullptr) {
    scanner.skip_scalar();
  } else {
    out->key(name);
    out->scalar(scanner.scalar());
  }
}

}  // namespace

void copy_field(Scanner& scanner, TextOut* out) { copy_values(scanner, scanner.field_name(), out); }

void copy_values(Scanner& scanner, std::string_view name, TextOut* out) {
  const bool colon = scanner.colon_after(name.size());
  std::string compact;
  if (out != nullptr && starts_with(name, "[")) name = compact = compact_name(name);
  scanner.values([&] { copy_value(scanner, name, colon, out); });
}

void copy_fields(Scanner& scanner, TextOut* out) {
  while (scanner.more_fields()) {
    copy_field(scanner, out);
    scanner.end_field();
  }
}

std::string compact_name(std::string_view name) {
  std::string compact;
  bool in_comment = false;
  for (const char c : name) {
    in_comment = c == '#' || (in_comment && c != '\n');
    if (!in_comment && !is_space(c)) compact += c;
  }
  return compact;
}

bool is_field_name(std::string_view name) {
  if (is_identifier(name)) return true;
  Scanner scanner(name);
  return !name.empty() && scanner.field_name() == name && compact_name(name) == name;
}

}  // namespace ophist::detail
