// What the libFuzzer targets share. Each defines fuzz(), which aborts if a property fails.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "ophist/error.hpp"

namespace ophist::test {

void fuzz(std::string_view input);

inline void insist(bool holds, const char* property) {
  if (holds) return;
  static_cast<void>(std::fprintf(stderr, "broken property: %s\n", property));
  std::abort();
}

inline void check_error(const Error& error, std::string_view input) {
  insist(!error.message.empty(), "an error has a message");
  insist(error.location.offset <= input.size(), "an error is inside the input");
  insist(error.to_string().size() < 4000, "an error is short");
}

}  // namespace ophist::test
