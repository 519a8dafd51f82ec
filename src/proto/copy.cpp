#include "proto/copy.hpp"

#include <type_traits>

namespace ophist::detail {
namespace {

// `Out` is TextOut* to copy, or std::nullptr_t to skip. A program that only skips links no writer.
template <class Out>
constexpr bool kCopies = !std::is_null_pointer_v<Out>;

template <class Out>
OPHIST_INLINE void pass_value(Scanner& scanner, [[maybe_unused]] std::string_view name, bool colon,
                              Out out) {
  if (scanner.at_message()) {
    scanner.open();
    if constexpr (kCopies<Out>) {
      out->begin(name);
      for (; scanner.more_fields(); scanner.end_field()) copy_field(scanner, *out);
      out->end();
    } else {
      skip_fields(scanner);
    }
    scanner.close();
  } else if (!colon) {
    scanner.expected("':' or '{'");
  } else if constexpr (kCopies<Out>) {
    out->key(name);
    out->scalar(scanner.scalar());
  } else {
    scanner.skip_scalar();
  }
}

template <class Out>
OPHIST_INLINE void pass_values(Scanner& scanner, std::string_view name, Out out) {
  const bool colon = scanner.colon_after(name.size());
  std::string compact;
  if (kCopies<Out> && starts_with(name, "[")) name = compact = compact_name(name);
  scanner.values([&]() OPHIST_INLINE_LAMBDA { pass_value(scanner, name, colon, out); });
}

}  // namespace

// Only the unknown fields of a schema are copied, and few files have any.
OPHIST_COLD void copy_field(Scanner& scanner, TextOut& out) {
  pass_values(scanner, scanner.field_name(), &out);
}

void skip_field(Scanner& scanner) { skip_values(scanner, scanner.field_name()); }

void skip_values(Scanner& scanner, std::string_view name) { pass_values(scanner, name, nullptr); }

void skip_fields(Scanner& scanner) {
  for (; scanner.more_fields(); scanner.end_field()) skip_field(scanner);
}

OPHIST_COLD std::string compact_name(std::string_view name) {
  std::string compact(name);
  std::size_t size = 0;
  bool in_comment = false;
  for (const char c : name) {
    in_comment = c == '#' || (in_comment && c != '\n');
    if (!in_comment && !is_space(c)) compact[size++] = c;
  }
  compact.resize(size);
  return compact;
}

// A comment ends with a line end, so a name that has one has space too.
bool is_compact(std::string_view name) {
  bool has_space = false;
  for (const char c : name) has_space |= is_space(c);
  return !has_space;
}

bool is_field_name(std::string_view name) {
  if (is_identifier(name)) return true;
  Scanner scanner(name);
  return !name.empty() && scanner.field_name() == name && is_compact(name);
}

}  // namespace ophist::detail
