// Canonical text of an OpList, changed in the ways that take shortcuts away from a parser.
#pragma once

#include <cstddef>
#include <string>

namespace ophist::bench {

std::string with_crlf(const std::string& text);
std::string with_tabs(const std::string& text);
std::string on_one_line(const std::string& text);

/// The fields of each message in a new random order. Repeated values keep theirs.
std::string with_shuffled_fields(const std::string& text);

/// Every arg and attr has a name of its own, and every list of values a random order.
std::string without_repeats(const std::string& text);

/// Every op has a description of its own, some 2 KB long, with escaped quotes and line ends.
std::string with_descriptions(const std::string& text);

/// `copies` of the ops. Each op has a name of its own, and its attrs have names no other op's do.
std::string multiplied(const std::string& text, std::size_t copies);

}  // namespace ophist::bench
