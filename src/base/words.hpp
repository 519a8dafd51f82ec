// Looking at eight bytes at a time in a uint64_t. A "mark" is the top bit of a byte.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "base/compiler.hpp"

namespace ophist::detail {

/// Reads a T from any address.
template <class T>
OPHIST_INLINE T load_as(const void* address) {
  T value;
  std::memcpy(&value, address, sizeof value);
  return value;
}

OPHIST_INLINE std::uint64_t load64(const void* address) { return load_as<std::uint64_t>(address); }
OPHIST_INLINE std::uint32_t load32(const void* address) { return load_as<std::uint32_t>(address); }

template <class To, class From>
To bit_cast(From value) {
  static_assert(sizeof(To) == sizeof(From));
  return load_as<To>(&value);
}

/// The eight bytes at `p`, with zeros for any at or past `end`.
OPHIST_INLINE std::uint64_t load_before(const char* p, const char* end) {
  if (OPHIST_LIKELY(end - p >= 8)) return load64(p);
  std::uint64_t word = 0;
  while (end != p) word = word << 8 | static_cast<unsigned char>(*--end);
  return word;
}

constexpr std::uint64_t each_byte(unsigned value) { return 0x0101010101010101ULL * value; }
inline constexpr std::uint64_t kTopBit = std::uint64_t{1} << 63;
inline constexpr std::uint64_t kMarks = each_byte(0x80);

// Adding 0x80 - low to an ASCII byte sets its top bit just when it is at least `low`, and does not
// carry into the next byte. The other seven bits are left with noise. A byte that is not ASCII may
// carry, so the marks are right only up to the first such byte, which every caller stops at.

constexpr std::uint64_t mark_at_least(std::uint64_t word, unsigned low) {
  return word + each_byte(0x80 - low);
}

constexpr std::uint64_t mark_between(std::uint64_t word, unsigned low, unsigned high) {
  return mark_at_least(word, low) & ~mark_at_least(word, high + 1);
}

constexpr std::uint64_t mark_other_than(std::uint64_t word, unsigned byte) {
  return mark_at_least(word ^ each_byte(byte), 1);
}

/// Clean marks, the first of which is on the first byte that is not ASCII or not in `wanted`.
constexpr std::uint64_t mark_stops(std::uint64_t word, std::uint64_t wanted) {
  return (word | ~wanted) & kMarks;
}

/// Clean marks on the bytes that are 0, and perhaps on a 1 that follows one.
constexpr std::uint64_t mark_zeros(std::uint64_t word) {
  return (word - each_byte(1)) & ~word & kMarks;
}

/// The index of the first marked byte. There must be one.
OPHIST_INLINE std::size_t first_mark(std::uint64_t marks) {
  return count_trailing_zeros(marks) / 8;
}

/// The same over two words, without a branch. 15 if neither has a mark.
OPHIST_INLINE std::size_t first_mark(std::uint64_t low, std::uint64_t high) {
  // All ones if `low` has no mark. It lets `high` in, with a mark on its last byte as a backstop.
  const std::uint64_t is_high = 0 - static_cast<std::uint64_t>(low == 0);
  return first_mark(low | (is_high & (high | kTopBit))) + (is_high & 8);
}

/// Clean marks as the low eight bits. The multiplier has a bit at every seventh place, which moves
/// the mark of byte n to bit 56 + n, and no two of the partial products overlap.
constexpr std::uint64_t gather_marks(std::uint64_t marks) {
  return marks * 0x0002040810204081ULL >> 56;
}

/// The first byte from `p` that `stops` marks. It must mark a zero byte, so that `end` stops it.
template <class Stops>
OPHIST_INLINE const char* find_stop(const char* p, const char* end, Stops stops) {
  for (;; p += 8) {
    const std::uint64_t marks = stops(load_before(p, end));
    if (marks != 0) return p + first_mark(marks);
  }
}

/// Up to 16 bytes, with zeros after them.
struct Padded {
  std::uint64_t low;
  std::uint64_t high;

  /// Ones in the first `size` bytes.
  static OPHIST_INLINE Padded mask(std::size_t size) {
    // A window of 16 bytes slides over 16 bytes of ones and 16 of zeros.
    static constexpr std::uint64_t kOnesThenZeros[4] = {~0ULL, ~0ULL, 0, 0};
    return load_as<Padded>(reinterpret_cast<const char*>(kOnesThenZeros) + 16 - size);
  }

  /// Reads all 16 bytes at `p`, and keeps `size` of them.
  static OPHIST_INLINE Padded load(const void* p, std::size_t size) {
    return {load64(p) & mask(size).low, load64(static_cast<const char*>(p) + 8) & mask(size).high};
  }

  /// Reads only the bytes of `text`.
  static Padded of(std::string_view text) {
    const char* const end = text.data() + text.size();
    return {load_before(text.data(), end),
            text.size() > 8 ? load64(end - 8) >> 8 * (16 - text.size()) : 0};
  }

  bool operator==(const Padded& other) const {
    return ((low ^ other.low) | (high ^ other.high)) == 0;
  }
};

/// How many of the first `size` bytes are the same before one differs.
OPHIST_INLINE std::size_t common_prefix(const char* a, const char* b, std::size_t size) {
  std::size_t i = 0;
  for (const std::size_t whole = size / 32 * 32; i != whole; i += 32) {
    const auto differs = [&](std::size_t word) {
      return load64(a + i + 8 * word) ^ load64(b + i + 8 * word);
    };
    if ((differs(0) | differs(1) | differs(2) | differs(3)) == 0) continue;
    const bool is_late = (differs(0) | differs(1)) == 0;
    i += is_late ? 16 : 0;
    return i + first_mark(differs(0), differs(1));
  }
  while (i < size && a[i] == b[i]) ++i;
  return i;
}

/// A word that, with the size, tells apart all strings of up to 8 bytes. Its loads overlap.
OPHIST_INLINE std::uint64_t short_key(const char* p, std::size_t size) {
  if (size >= 4) return load32(p) | std::uint64_t{load32(p + size - 4)} << 32;
  if (size == 0) return 0;
  const auto byte = [p](std::size_t i) { return std::uint64_t{static_cast<unsigned char>(p[i])}; };
  return byte(0) | byte(size / 2) << 8 | byte(size - 1) << 16;
}

/// Four words that do the same for strings of 8 to 32 bytes.
OPHIST_INLINE std::array<std::uint64_t, 4> medium_key(const char* p, std::size_t size) {
  // Two words are at the ends. The other two lie 8 bytes further in if there are 16 or more, which
  // covers the middle, and else repeat those. So `step` is 8 from 16 to 32 bytes, and 0 below.
  const std::size_t step = size / 16 * 8 - size / 32 * 8;
  return {load64(p), load64(p + step), load64(p + size - 8 - step), load64(p + size - 8)};
}

constexpr bool is_medium(std::size_t size) { return size >= 8 && size <= 32; }

/// As memcmp for equality, without the call for the short strings that names are.
OPHIST_INLINE bool same_bytes(const char* a, const char* b, std::size_t size) {
  if (is_medium(size)) {
    const auto x = medium_key(a, size);
    const auto y = medium_key(b, size);
    return ((x[0] ^ y[0]) | (x[1] ^ y[1]) | (x[2] ^ y[2]) | (x[3] ^ y[3])) == 0;
  }
  return size < 8 ? short_key(a, size) == short_key(b, size) : std::memcmp(a, b, size) == 0;
}

OPHIST_INLINE bool same_bytes(std::string_view a, std::string_view b) {
  return a.size() == b.size() && same_bytes(a.data(), b.data(), a.size());
}

}  // namespace ophist::detail
