// The usual reasons why a file is not text format, so that an error can name the real one.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "base/compiler.hpp"

namespace ophist::detail {

struct Cause {
  std::string_view message;
  std::string_view hint;
};

/// For a parse of `text` that failed at `offset`.
OPHIST_COLD std::optional<Cause> likely_cause(std::string_view text, std::size_t offset);

/// The name of a field that was left without a value, if that is why the parse failed at `offset`.
/// The scanner sees this only at a later token, which it takes for the value. `lacks_colon` is
/// whether it failed for want of a colon or a brace.
OPHIST_COLD std::optional<std::string_view> field_without_value(std::string_view text,
                                                                std::size_t offset,
                                                                bool lacks_colon);

}  // namespace ophist::detail
