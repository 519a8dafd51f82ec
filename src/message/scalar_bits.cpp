#include "message/scalar_bits.hpp"

#include <optional>

#include "proto/scalar_values.hpp"

namespace ophist::detail {

bool to_bits(Type type, const pbtxt::Scalar& scalar, std::uint64_t& bits) {
  if (type == Type::kBool) {
    const std::optional<bool> value = scalar.as_bool();
    bits = value.value_or(false) ? 1 : 0;
    return value.has_value();
  }
  if (type == Type::kFloat || type == Type::kDouble) {
    double value = 0;
    if (!to_double(scalar, value)) return false;
    bits = type == Type::kDouble ? bit_cast<std::uint64_t>(value)
                                 : bit_cast<std::uint32_t>(narrow_to_float(value));
    return true;
  }
  const bool is_signed = type == Type::kInt32 || type == Type::kInt64;
  const std::uint64_t most = ~std::uint64_t{0} >> ((is_wide(type) ? 0 : 32) + (is_signed ? 1 : 0));
  return to_integer_bits(scalar, is_signed, most, bits);
}

std::string_view expectation_of(Type type) {
  switch (type) {
    case Type::kBool:
      return "true or false";
    case Type::kInt32:
      return "an integer that fits in 32 bits";
    case Type::kUint32:
      return "an unsigned integer that fits in 32 bits";
    case Type::kInt64:
      return "an integer that fits in 64 bits";
    case Type::kUint64:
      return "an unsigned integer that fits in 64 bits";
    default:
      return "a decimal number";
  }
}

}  // namespace ophist::detail
