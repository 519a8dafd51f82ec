// The words for a field that is valid text format, but not what the caller asked for.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "ophist/error.hpp"
#include "ophist/pbtxt/scalar.hpp"

namespace ophist::detail {

/// range_words() as a string.
std::string describe_range(std::int64_t least, std::uint64_t most);

/// For a field whose `value` is not `wanted`, which is such as "true or false".
std::string type_complaint(std::string_view name, std::string_view wanted,
                           const pbtxt::Scalar& value);

/// For the second value of a field that should have one.
std::string repeat_complaint(std::string_view name);

/// For a field that is none of `known`. It has a hint, and no location yet.
Error unknown_field_error(std::string_view name, std::initializer_list<std::string_view> known);

}  // namespace ophist::detail
