// The types that the checked accessors of Document and Reader can give: bool, any integer, float,
// double, std::string and std::string_view (which must be UTF-8), and the two below.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "ophist/pbtxt/scalar.hpp"
#include "ophist/result.hpp"

namespace ophist::pbtxt {

/// A string of any bytes.
struct Bytes {
  std::string_view bytes;
};

/// A bare word, such as the name of an enum value.
struct Identifier {
  std::string_view name;
};

}  // namespace ophist::pbtxt

namespace ophist::detail {

/// Selects an overload, to be deleted, for a string that is gone by the end of the statement.
template <class String>
using IfTemporaryString =
    std::enable_if_t<std::is_same_v<std::remove_const_t<String>, std::string>>;

/// "an integer from `least` to `most`", and then zeros.
std::array<char, 64> range_words(std::int64_t least, std::uint64_t most) noexcept;

/// A copy, or an error if memory runs out.
Result<std::string> copy_of(std::string_view text) noexcept;

template <class Int, class Refuse>
Result<Int> convert_integer(const pbtxt::Scalar& value, const Refuse& refuse) {
  using Limits = std::numeric_limits<Int>;
  if constexpr (Limits::is_signed) {
    const auto number = value.as_int64();
    if (number && *number >= Limits::min() && *number <= Limits::max()) {
      return static_cast<Int>(*number);
    }
  } else {
    const auto number = value.as_uint64();
    if (number && *number <= Limits::max()) return static_cast<Int>(*number);
  }
  return refuse(range_words(Limits::min(), static_cast<std::uint64_t>(Limits::max())).data());
}

/// `value` as a `T`, or else the error that `refuse` makes from the words for what was wanted.
template <class T, class Refuse>
Result<T> convert(const pbtxt::Scalar& value, const Refuse& refuse) {
  const auto checked = [&](const auto& found, std::string_view wanted) -> Result<T> {
    if (found) return T{*found};
    return refuse(wanted);
  };
  if constexpr (std::is_same_v<T, bool>) {
    return checked(value.as_bool(), "true or false");
  } else if constexpr (std::is_integral_v<T>) {
    return convert_integer<T>(value, refuse);
  } else if constexpr (std::is_same_v<T, float>) {
    return checked(value.as_float(), "a decimal number");
  } else if constexpr (std::is_same_v<T, double>) {
    return checked(value.as_double(), "a decimal number");
  } else if constexpr (std::is_same_v<T, pbtxt::Bytes>) {
    return checked(value.as_bytes(), "a string in quotes");
  } else if constexpr (std::is_same_v<T, pbtxt::Identifier>) {
    return checked(value.as_enum(), "a name without quotes");
  } else if constexpr (std::is_same_v<T, std::string>) {
    Result<std::string_view> text = convert<std::string_view>(value, refuse);
    return text ? copy_of(*text) : std::move(text).error();
  } else {
    static_assert(std::is_same_v<T, std::string_view>,
                  "convert.hpp lists the types that a value can be read as");
    return checked(value.as_string(), "a UTF-8 string in quotes");
  }
}

}  // namespace ophist::detail
