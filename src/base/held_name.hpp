#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace ophist::detail {

/// A string that is held in place, so that a table of them has no pointers to set up.
template <std::size_t N>
struct HeldName {
  constexpr HeldName() = default;
  constexpr HeldName(std::string_view name) {
    for (const char c : name) bytes[size++] = c;
  }
  constexpr HeldName(const char* name) : HeldName(std::string_view(name)) {}

  [[nodiscard]] constexpr std::string_view view() const { return {bytes.data(), size}; }

  std::array<char, N> bytes = {};
  std::uint8_t size = 0;
};

}  // namespace ophist::detail
