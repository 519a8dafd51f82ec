// What a scalar means for each type of field.
#include "ophist/pbtxt/scalar.hpp"

#include <limits>

#include "base/utf8.hpp"
#include "proto/scalar_values.hpp"

namespace ophist::detail {

bool any_magnitude(std::string_view digits, std::uint64_t& value) {
  const unsigned base = base_of_integer(digits);
  value = 0;
  for (const char symbol : digits.substr(base == 16 ? 2 : 0)) {
    const unsigned digit = digit_value(symbol);
    if (value > (~std::uint64_t{0} - digit) / base) return false;
    value = value * base + digit;
  }
  return true;
}

bool named_double(std::string_view name, double& value) {
  using Limits = std::numeric_limits<double>;
  const bool is_nan = equal_ignoring_case(name, "nan");
  value = is_nan ? Limits::quiet_NaN() : Limits::infinity();
  return is_nan || equal_ignoring_case(name, "inf") || equal_ignoring_case(name, "infinity");
}

}  // namespace ophist::detail

namespace ophist::pbtxt {
namespace {

template <class Int>
std::optional<Int> to_integer(const Scalar& scalar) {
  using Limits = std::numeric_limits<Int>;
  std::uint64_t bits = 0;
  if (!detail::to_integer_bits(scalar, Limits::is_signed, Limits::max(), bits)) return std::nullopt;
  return static_cast<Int>(bits);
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

std::optional<double> Scalar::as_double() const noexcept {
  double value = 0;
  if (!detail::to_double(*this, value)) return std::nullopt;
  return value;
}

std::optional<float> Scalar::as_float() const noexcept {
  double value = 0;
  if (!detail::to_double(*this, value)) return std::nullopt;
  return detail::narrow_to_float(value);
}

std::optional<bool> Scalar::as_bool() const noexcept {
  if (kind == Kind::kIdentifier && !negative) {
    if (text == "true" || text == "True" || text == "t") return true;
    if (text == "false" || text == "False" || text == "f") return false;
  }
  return to_integer<bool>(*this);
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
