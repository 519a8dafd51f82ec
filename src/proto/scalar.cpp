// What a scalar means for each type of field.
#include "ophist/pbtxt/scalar.hpp"

#include <limits>

#include "base/strings.hpp"
#include "base/utf8.hpp"
#include "base/words.hpp"
#include "proto/floats.hpp"

namespace ophist::pbtxt {
namespace {

using detail::equal_ignoring_case;

unsigned base_of(std::string_view number) {
  if (number.size() < 2 || number[0] != '0') return 10;
  return detail::to_lower(number[1]) == 'x' ? 16 : 8;
}

// The value without its sign, if that is at most `most`.
std::optional<std::uint64_t> magnitude(const Scalar& scalar, std::uint64_t most) {
  if (scalar.kind != Scalar::Kind::kInteger) return std::nullopt;
  const std::string_view text = scalar.without_sign();
  const unsigned base = base_of(text);
  std::uint64_t value = 0;
  for (const char symbol : text.substr(base == 16 ? 2 : 0)) {
    const unsigned digit = detail::digit_value(symbol);
    const bool may_overflow = value >> 59 != 0;  // Spares small numbers the division.
    if (may_overflow && value > (~std::uint64_t{0} - digit) / base) return std::nullopt;
    value = value * base + digit;
  }
  if (value > most) return std::nullopt;
  return value;
}

template <class Int>
std::optional<Int> to_integer(const Scalar& scalar) {
  if (scalar.negative && !std::numeric_limits<Int>::is_signed) return std::nullopt;
  const auto most = static_cast<std::uint64_t>(std::numeric_limits<Int>::max());
  const auto value = magnitude(scalar, scalar.negative ? most + 1 : most);
  if (!value) return std::nullopt;
  return static_cast<Int>(scalar.negative ? 0 - *value : *value);
}

std::optional<double> named_double(std::string_view name) {
  if (equal_ignoring_case(name, "inf") || equal_ignoring_case(name, "infinity")) {
    return std::numeric_limits<double>::infinity();
  }
  if (equal_ignoring_case(name, "nan")) return std::numeric_limits<double>::quiet_NaN();
  return std::nullopt;
}

OPHIST_INLINE std::optional<double> to_double(const Scalar& scalar) {
  const std::string_view text = scalar.without_sign();
  std::optional<double> size;
  if (scalar.kind == Scalar::Kind::kFloat ||
      (scalar.kind == Scalar::Kind::kInteger && base_of(text) == 10)) {
    size = detail::parse_decimal(text);
  } else if (scalar.kind == Scalar::Kind::kIdentifier) {
    size = named_double(text);
  }
  if (!size) return std::nullopt;
  // Setting the sign bit takes no branch, which the signs of weights would defeat.
  const std::uint64_t sign = static_cast<std::uint64_t>(scalar.negative) << 63;
  return detail::bit_cast<double>(detail::bit_cast<std::uint64_t>(*size) | sign);
}

}  // namespace

std::optional<std::int32_t> Scalar::as_int32() const noexcept {
  return to_integer<std::int32_t>(*this);
}

std::optional<std::int64_t> Scalar::as_int64() const noexcept {
  return to_integer<std::int64_t>(*this);
}

std::optional<std::uint32_t> Scalar::as_uint32() const noexcept {
  return to_integer<std::uint32_t>(*this);
}

std::optional<std::uint64_t> Scalar::as_uint64() const noexcept {
  return to_integer<std::uint64_t>(*this);
}

std::optional<double> Scalar::as_double() const noexcept { return to_double(*this); }

std::optional<float> Scalar::as_float() const noexcept {
  const auto value = to_double(*this);
  if (!value) return std::nullopt;
  return detail::narrow_to_float(*value);
}

std::optional<bool> Scalar::as_bool() const noexcept {
  if (negative) return std::nullopt;
  if (kind == Kind::kIdentifier) {
    if (text == "true" || text == "True" || text == "t") return true;
    if (text == "false" || text == "False" || text == "f") return false;
  }
  if (const auto number = magnitude(*this, 1)) return *number == 1;
  return std::nullopt;
}

std::optional<std::string_view> Scalar::as_string() const noexcept {
  if (kind != Kind::kString || !detail::is_utf8(text)) return std::nullopt;
  return text;
}

std::optional<std::string_view> Scalar::as_bytes() const noexcept {
  if (kind != Kind::kString) return std::nullopt;
  return text;
}

std::optional<std::string_view> Scalar::as_enum() const noexcept {
  if (kind != Kind::kIdentifier || negative) return std::nullopt;
  return text;
}

}  // namespace ophist::pbtxt
