#include "proto/floats.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <optional>

#include "base/strings.hpp"
#include "base/words.hpp"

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

// A double holds these exactly, as it does any integer of up to 15 digits. One multiplication or
// division of two exact values is rounded only once, and so gives the nearest double.
constexpr std::array<double, 23> kExactPowersOfTen = [] {
  std::array<double, 23> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

// The number that eight digits spell. Each is one byte from 0 to 9, and the first is the lowest.
// Each step joins neighbouring groups: the multiplication adds the earlier group, times its
// weight, to the later one; the shift moves that sum down; and the mask drops every other sum.
constexpr std::uint64_t join_eight_digits(std::uint64_t digits) {
  const std::uint64_t twos = (digits * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
  const std::uint64_t fours = (twos * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
  return fours * (10000ULL << 32 | 1) >> 32;
}

// A shortcut for up to 16 bytes with no exponent and a point among the first eight, as weights are
// printed. No branch depends on the number of digits.
OPHIST_INLINE std::optional<double> parse_short_fraction(std::string_view number) {
  if (number.size() > sizeof(Padded)) return std::nullopt;
  const Padded text = Padded::of(number);
  // Only a letter has bit 6 set. With none there, only the point has bit 5 without bit 4.
  const std::uint64_t letters = (text.low | text.high) & each_byte(0x40);
  const std::uint64_t point = (text.low >> 1) & ~text.low & each_byte(0x10);
  if (letters != 0 || point == 0) return std::nullopt;

  // The low half of a digit is its value. Those before the point move up a byte to cover it.
  const std::uint64_t before_point = (point >> 4) - 1;
  const std::uint64_t digits = text.low & each_byte(0x0F);
  const std::uint64_t low = (digits & before_point) << 8 | (digits & ~before_point << 8);
  // That makes 16 digits: a 0, those of the number, and then the zeros that it was padded with.
  const std::uint64_t whole =
      join_eight_digits(low) * 100'000'000 + join_eight_digits(text.high & each_byte(0x0F));
  const std::size_t after_point = 15 - first_mark(point);
  return static_cast<double>(static_cast<std::int64_t>(whole)) / kExactPowersOfTen[after_point];
}

// libc++ has no std::from_chars for doubles. The only part of a number that strtod reads by locale
// is the point, so it is given the digits alone, with the exponent moved to match.
OPHIST_NOINLINE double parse_any_decimal(std::string_view number) {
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

  if (count <= 15 && std::abs(exponent) <= 22) {
    std::int64_t whole = 0;
    for (std::size_t i = 0; i < count; ++i) whole = whole * 10 + (digits[i] - '0');
    const double scale = kExactPowersOfTen[static_cast<std::size_t>(std::abs(exponent))];
    return exponent < 0 ? static_cast<double>(whole) / scale : static_cast<double>(whole) * scale;
  }
  digits[count++] = 'e';
  exponent = std::clamp<std::int64_t>(exponent, -9999, 9999);
  *std::to_chars(&digits[count], &digits.back(), exponent).ptr = '\0';
  return std::strtod(digits.data(), nullptr);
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

double parse_decimal(std::string_view number) {
  const std::optional<double> value = parse_short_fraction(number);
  return value ? *value : parse_any_decimal(number);
}

// libprotobuf takes the range error of reading back a subnormal float for a mismatch.
char* format_float(char* out, float value) {
  return format(out, value, std::fpclassify(value) != FP_SUBNORMAL);
}

char* format_double(char* out, double value) { return format(out, value, true); }

}  // namespace ophist::detail
