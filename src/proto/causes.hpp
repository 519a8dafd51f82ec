// The usual reasons why a file is not text format, so that an error can name the real one.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace ophist::detail {

struct Cause {
  std::string_view message;
  std::string_view hint;
};

/// For a parse of `text` that failed at `offset`.
std::optional<Cause> likely_cause(std::string_view text, std::size_t offset);

}  // namespace ophist::detail
