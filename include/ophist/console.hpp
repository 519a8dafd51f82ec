// For programs that show ophist's answers. Names come from files, so they may hold any bytes.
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

/// Makes the standard streams pass bytes unchanged, and returns the arguments after the program's
/// name as UTF-8. Only Windows needs either.
[[nodiscard]] std::vector<std::string> start_console(int argc, const char* const* argv);

/// Whether standard output is a terminal that shows ANSI colours.
[[nodiscard]] bool output_is_terminal() noexcept;

}  // namespace ophist
