// What a scalar in text means for a field that holds a number or a bool.
#pragma once

#include <cstdint>
#include <string_view>

#include "message/schema.hpp"
#include "ophist/pbtxt/scalar.hpp"

namespace ophist::detail {

/// Sets `bits` to the value as `type` holds it. False if it does not suit that type.
bool to_bits(Type type, const pbtxt::Scalar& scalar, std::uint64_t& bits);

/// What an error says was expected of such a field.
std::string_view expectation_of(Type type);

}  // namespace ophist::detail
