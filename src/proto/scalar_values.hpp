// What a scalar means as a number. Scalar's accessors wrap these. They are for loops that convert
// many values, because they are inline and compilers pass a std::optional through memory.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/strings.hpp"
#include "base/words.hpp"
#include "ophist/pbtxt/scalar.hpp"
#include "proto/floats.hpp"

namespace ophist::detail {

/// The base of an integer that is written without its sign.
inline unsigned base_of_integer(std::string_view digits) {
  if (digits.size() < 2 || digits[0] != '0') return 10;
  return to_lower(digits[1]) == 'x' ? 16 : 8;
}

/// The value of an integer that is written without its sign. False if 64 bits do not hold it.
bool any_magnitude(std::string_view digits, std::uint64_t& value);

/// The value of `inf`, `infinity` or `nan`, in any case. False for another name.
bool named_double(std::string_view name, double& value);

/// Sets `bits`, in two's complement, if the scalar is an integer that a type can hold whose largest
/// value is `most`.
OPHIST_INLINE bool to_integer_bits(const pbtxt::Scalar& scalar, bool is_signed, std::uint64_t most,
                                   std::uint64_t& bits) {
  constexpr std::size_t kDigitsThatAlwaysFit = 19;
  if (scalar.kind != pbtxt::Scalar::Kind::kInteger || (scalar.negative && !is_signed)) return false;
  const std::string_view digits = scalar.without_sign();
  std::uint64_t size = 0;
  if (OPHIST_LIKELY(digits.size() <= kDigitsThatAlwaysFit && base_of_integer(digits) == 10)) {
    for (const char digit : digits) size = size * 10 + static_cast<unsigned>(digit - '0');
  } else if (std::uint64_t any = 0; any_magnitude(digits, any)) {
    size = any;
  } else {
    return false;
  }
  // A signed type has one more negative value than positive ones.
  const auto sign = static_cast<std::uint64_t>(scalar.negative);
  bits = (size ^ (0 - sign)) + sign;  // Negates it, if `sign` is 1, without a branch.
  return size <= most + sign;
}

OPHIST_INLINE bool to_double(const pbtxt::Scalar& scalar, double& value) {
  using Kind = pbtxt::Scalar::Kind;
  const std::string_view text = scalar.without_sign();
  if (OPHIST_LIKELY(scalar.kind == Kind::kFloat) ||
      (scalar.kind == Kind::kInteger && base_of_integer(text) == 10)) {
    value = parse_decimal(text);
  } else if (scalar.kind != Kind::kIdentifier || !named_double(text, value)) {
    return false;
  }
  // Setting the sign bit takes no branch, which the random signs of weights would defeat.
  const std::uint64_t sign = static_cast<std::uint64_t>(scalar.negative) << 63;
  value = bit_cast<double>(bit_cast<std::uint64_t>(value) | sign);
  return true;
}

}  // namespace ophist::detail
