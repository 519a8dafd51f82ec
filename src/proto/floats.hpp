// Floating point to and from text: exact, and the same in every locale.
#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <string_view>

namespace ophist::detail {

/// The nearest double to a number that the scanner accepted, such as `1.5e3f`. It has no sign.
double parse_decimal(std::string_view number);

/// Rounds as libprotobuf does when it reads a float.
inline float narrow_to_float(double value) {
  using Limits = std::numeric_limits<float>;
  constexpr double kHalfwayToOverflow = 0x1.ffffffp127;
  const double size = std::abs(value);
  if (size <= Limits::max() || std::isnan(value)) return static_cast<float>(value);
  const float clamped = size <= kHalfwayToOverflow ? Limits::max() : Limits::infinity();
  return value < 0 ? -clamped : clamped;
}

/// Room enough for any number that these or std::to_chars write.
inline constexpr std::size_t kLongestNumber = 32;

/// As `%.6g` if that reads back the same, else `%.9g`. Returns the end of the text.
char* format_float(char* out, float value);
/// As `%.15g` if that reads back the same, else `%.17g`.
char* format_double(char* out, double value);

}  // namespace ophist::detail
