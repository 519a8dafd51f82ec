// Release labels that are version numbers.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace ophist::detail {

using MinorRelease = std::pair<unsigned, unsigned>;

/// The only major version whose last minor release is known.
inline constexpr MinorRelease kLastOfTensorFlow1{1, 15};

constexpr bool never_was(MinorRelease number) {
  return number.first == kLastOfTensorFlow1.first && number > kLastOfTensorFlow1;
}

struct ReleaseNumber {
  MinorRelease minor;
  std::optional<unsigned> patch;
};

/// Reads `2.15`, `2.15.0`, `v2.15` or `2.15.0-rc1`. Empty for anything else.
std::optional<ReleaseNumber> release_number(std::string_view label);

/// {2, 15} for each of those.
inline std::optional<MinorRelease> minor_release(std::string_view label) {
  const auto number = release_number(label);
  return number ? std::optional(number->minor) : std::nullopt;
}

/// Whether both labels are numbers, and the first is the higher.
bool is_numbered_after(std::string_view first, std::string_view second);

inline std::string minor_label(MinorRelease number) {
  return std::to_string(number.first) + '.' + std::to_string(number.second);
}

}  // namespace ophist::detail
