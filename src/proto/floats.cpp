#include "proto/floats.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>

#include "base/strings.hpp"

namespace ophist::detail {
namespace {

// No double needs more than 768 digits to decide how it rounds.
constexpr std::size_t kMostDigits = 780;

std::int64_t read_exponent(std::string_view text) {
  constexpr std::int64_t kPastAnyInput = std::int64_t{1} << 40;
  std::int64_t value = 0;
  for (const char c : text) {
    if (is_digit(c)) value = std::min(value * 10 + (c - '0'), kPastAnyInput);
  }
  return starts_with(text, "-") ? -value : value;
}

char* put_general(char* out, double value, int precision) {
  return std::to_chars(out, out + kLongestNumber, value, std::chars_format::general, precision).ptr;
}

template <class Float>
char* format(char* out, Float value, bool try_short) {
  if (std::isnan(value)) return std::copy_n("nan", 3, out);
  if (std::signbit(value)) *out++ = '-';
  value = std::abs(value);
  if (std::isinf(value)) return std::copy_n("inf", 3, out);
  if (try_short) {
    char* const end = put_general(out, value, std::numeric_limits<Float>::digits10);
    const double read_back = parse_decimal({out, static_cast<std::size_t>(end - out)});
    if ((sizeof(Float) == sizeof(float) ? narrow_to_float(read_back) : read_back) == value) {
      return end;
    }
  }
  return put_general(out, value, std::numeric_limits<Float>::max_digits10);
}

}  // namespace

// libc++ has no std::from_chars for doubles. The only part of a number that strtod reads by locale
// is the point, so it is given the digits alone, with the exponent moved to match.
double parse_decimal(std::string_view number) {
  std::array<char, kMostDigits + kLongestNumber> digits;
  std::size_t count = 0;
  std::int64_t exponent = 0;
  bool after_point = false;
  bool dropped_nonzero = false;
  for (; !number.empty() && (is_digit(number[0]) || number[0] == '.'); number.remove_prefix(1)) {
    if (number[0] == '.') {
      after_point = true;
      continue;
    }
    if (after_point) --exponent;
    if (count == kMostDigits) {
      ++exponent;
      dropped_nonzero |= number[0] != '0';
    } else if (count != 0 || number[0] != '0') {
      digits[count++] = number[0];
    }
  }
  if (count == 0) return 0;
  if (dropped_nonzero) digits[count - 1] = '1';  // Enough to break a tie the right way.
  if (!number.empty()) exponent += read_exponent(number.substr(1));

  // Where the digits and the power of ten are both exact as doubles, one operation rounds rightly.
  if (count <= 15 && std::abs(exponent) <= 22) {
    std::int64_t whole = 0;
    for (std::size_t i = 0; i < count; ++i) whole = whole * 10 + (digits[i] - '0');
    double scale = 1;
    for (std::int64_t i = std::abs(exponent); i > 0; --i) scale *= 10;
    return exponent < 0 ? static_cast<double>(whole) / scale : static_cast<double>(whole) * scale;
  }
  digits[count++] = 'e';
  exponent = std::clamp<std::int64_t>(exponent, -9999, 9999);
  *std::to_chars(&digits[count], &digits.back(), exponent).ptr = '\0';
  return std::strtod(digits.data(), nullptr);
}

float narrow_to_float(double value) {
  using Limits = std::numeric_limits<float>;
  constexpr double kHalfwayToOverflow = 0x1.ffffffp127;
  const double size = std::abs(value);
  if (size <= Limits::max() || std::isnan(value)) return static_cast<float>(value);
  const float clamped = size <= kHalfwayToOverflow ? Limits::max() : Limits::infinity();
  return value < 0 ? -clamped : clamped;
}

// libprotobuf takes the range error of reading back a subnormal float for a mismatch.
char* format_float(char* out, float value) {
  return format(out, value, std::fpclassify(value) != FP_SUBNORMAL);
}

char* format_double(char* out, double value) { return format(out, value, true); }

}  // namespace ophist::detail
