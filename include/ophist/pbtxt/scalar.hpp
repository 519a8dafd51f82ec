// A value that is not a message. Only a schema says which type it has, so the caller asks for one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace ophist::pbtxt {

/// Each `as_` accessor is empty where libprotobuf would refuse the value for a field of that type.
struct Scalar {
  enum class Kind : std::uint8_t { kNone, kString, kInteger, kFloat, kIdentifier };

  /// A string's bytes, unescaped and joined. Otherwise the value as written, with any minus sign.
  std::string_view text;
  Kind kind = Kind::kNone;
  bool negative = false;  ///< Whether a number or an identifier has a minus sign.

  /// `text` without the minus sign of a negative value.
  [[nodiscard]] std::string_view without_sign() const noexcept {
    std::string_view rest = text;
    if (!rest.empty()) rest.remove_prefix(static_cast<std::size_t>(negative && rest[0] == '-'));
    return rest;
  }

  [[nodiscard]] std::optional<std::int32_t> as_int32() const noexcept;
  [[nodiscard]] std::optional<std::int64_t> as_int64() const noexcept;
  [[nodiscard]] std::optional<std::uint32_t> as_uint32() const noexcept;
  [[nodiscard]] std::optional<std::uint64_t> as_uint64() const noexcept;
  [[nodiscard]] std::optional<float> as_float() const noexcept;
  [[nodiscard]] std::optional<double> as_double() const noexcept;
  [[nodiscard]] std::optional<bool> as_bool() const noexcept;
  /// A string that is valid UTF-8.
  [[nodiscard]] std::optional<std::string_view> as_string() const noexcept;
  /// A string of any bytes.
  [[nodiscard]] std::optional<std::string_view> as_bytes() const noexcept;
  /// The name of an enum value. One given by number is an as_int32().
  [[nodiscard]] std::optional<std::string_view> as_enum() const noexcept;
};

}  // namespace ophist::pbtxt
