// The errors of the source reader. Every program that loads ops links the reader, so its many
// messages are patterns that one function fills in, which takes far less code than joining strings.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/compiler.hpp"
#include "ophist/error.hpp"

namespace ophist::detail {

/// A message in which each '%' stands for the next of two texts, in quotes.
struct MessagePattern {
  const char* pattern;
  std::string_view first = {};
  std::string_view second = {};
};

OPHIST_COLD Error source_error(const MessagePattern& message, std::string_view hint = {});

/// The error for source whose meaning only a compiler knows.
OPHIST_COLD Error needs_compiler(const MessagePattern& message);

/// Puts `context` before the error's message.
OPHIST_COLD void add_context(Error& error, const MessagePattern& context);

/// Where a step that returns false leaves what went wrong.
struct SpecFault {
  /// Each returns false.
  OPHIST_COLD bool set(const MessagePattern& message, std::string_view hint = {});
  OPHIST_COLD bool add_context(const MessagePattern& context);

  std::optional<Error> error;
};

/// The name that `code` starts with, and its arguments as far as they are on that line.
OPHIST_COLD std::string_view leading_call(std::string_view code);

}  // namespace ophist::detail
