// Passing over text that has no schema, with or without writing it out again.
#pragma once

#include <string>
#include <string_view>

#include "proto/scanner.hpp"
#include "proto/text_out.hpp"

namespace ophist::detail {

/// Reads the field that is next, and writes it in canonical layout.
void copy_field(Scanner& scanner, TextOut& out);

/// Checks and passes over the field that is next.
void skip_field(Scanner& scanner);

/// The same, for a field whose `name` has been seen to be next.
void skip_values(Scanner& scanner, std::string_view name);

/// Checks and passes over the fields of an open message, up to its closing bracket.
void skip_fields(Scanner& scanner);

/// A name in brackets without the space and comments that may be inside them.
std::string compact_name(std::string_view name);

/// Whether compact_name() would leave `name` as it is.
bool is_compact(std::string_view name);

/// Whether `name` reads back as itself where a field's name is wanted.
bool is_field_name(std::string_view name);

/// A field that has `value`. A scanner must be given that, and not the value alone, which it might
/// take for a file's title and cannot read as a heredoc.
inline std::string as_field(std::string_view value) { return "v: " + std::string(value); }

}  // namespace ophist::detail
