// Showing text from files safely. Names come from files, so they may hold any bytes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ophist {

/// `text` with control characters and invalid UTF-8 written as `\xNN`.
[[nodiscard]] std::string printable(std::string_view text);

/// `text` as a quoted JSON string. A byte that is not UTF-8 becomes U+FFFD.
[[nodiscard]] std::string json_string(std::string_view text);

/// "did you mean 'X'?" for the candidate nearest to `typed`, or empty if none is near.
[[nodiscard]] std::string did_you_mean(std::string_view typed,
                                       const std::vector<std::string_view>& candidates);

}  // namespace ophist
