// A few fixed words and their numbers, found with one multiplication and one comparison.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/words.hpp"

namespace ophist::detail {

/// Made at compile time, by trying multipliers until no two words share a place.
class WordTable {
 public:
  static constexpr std::size_t kAbsent = 63;  ///< Also how many words there may be.

  /// A word's number is its index. One that is empty, or longer than 16 bytes, is never found.
  template <std::size_t N>
  constexpr explicit WordTable(const std::array<std::string_view, N>& words) {
    static_assert(N <= kAbsent);
    for (std::size_t i = 0; i < N; ++i) {
      const bool fits = !words[i].empty() && words[i].size() <= sizeof(Padded);
      keys_[i] = fits ? pad(words[i]) : Padded{0, 0};
    }
    while (!place_keys()) multiplier_ += 0xD6E8FEB86659FD94ULL;
  }

  [[nodiscard]] OPHIST_INLINE std::size_t find(Padded word) const {
    const std::size_t number = numbers_[place(word)];
    return keys_[number] == word ? number : kAbsent;
  }

 private:
  static constexpr Padded pad(std::string_view word) {
    Padded padded{0, 0};
    for (std::size_t i = 0; i < word.size(); ++i) {
      (i < 8 ? padded.low : padded.high) |= std::uint64_t{static_cast<unsigned char>(word[i])}
                                            << i % 8 * 8;
    }
    return padded;
  }

  [[nodiscard]] constexpr std::size_t place(Padded word) const {
    return static_cast<std::size_t>((word.low + word.high) * multiplier_ >> 56);
  }

  constexpr bool place_keys() {
    for (std::uint8_t& number : numbers_) number = kAbsent;
    for (std::size_t i = 0; i < kAbsent; ++i) {
      if (keys_[i].low == 0) continue;
      if (numbers_[place(keys_[i])] != kAbsent) return false;
      numbers_[place(keys_[i])] = static_cast<std::uint8_t>(i);
    }
    return true;
  }

  std::uint64_t multiplier_ = 0x9E3779B97F4A7C15ULL;
  std::array<Padded, kAbsent + 1> keys_{};
  std::array<std::uint8_t, 256> numbers_{};
};

}  // namespace ophist::detail
