// Looking at eight bytes at a time in a uint64_t. A "mark" is the top bit of a byte.
#pragma once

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
inline constexpr std::uint64_t kMarks = each_byte(0x80);

// The next three leave noise in the other seven bits. Their marks are right up to the first byte
// that is not ASCII, which every caller stops at.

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

/// The index of the first marked byte. There must be one.
OPHIST_INLINE std::size_t first_mark(std::uint64_t marks) {
  return count_trailing_zeros(marks) / 8;
}

/// The first byte from `p` that `stops` marks. It must mark a zero byte, so that `end` stops it.
template <class Stops>
OPHIST_INLINE const char* find_stop(const char* p, const char* end, Stops stops) {
  for (;; p += 8) {
    const std::uint64_t marks = stops(load_before(p, end));
    if (marks != 0) return p + first_mark(marks);
  }
}

/// Two words that, with the size, tell apart all strings of up to 16 bytes.
struct ShortKey {
  std::uint64_t head = 0;
  std::uint64_t tail = 0;
};

OPHIST_INLINE ShortKey short_key(const char* p, std::size_t size) {
  if (size >= 4) {
    // Four loads that overlap as far as they must, so that no branch depends on the size.
    const std::size_t step = size / 8 * 4;
    return {load32(p) | std::uint64_t{load32(p + step)} << 32,
            load32(p + size - 4) | std::uint64_t{load32(p + size - 4 - step)} << 32};
  }
  if (size == 0) return {};
  const auto byte = [p](std::size_t i) { return std::uint64_t{static_cast<unsigned char>(p[i])}; };
  return {byte(0) | byte(size / 2) << 8 | byte(size - 1) << 16, 0};
}

/// As memcmp for equality, without the call for the short strings that names are.
OPHIST_INLINE bool same_bytes(const char* a, const char* b, std::size_t size) {
  if (size > 16) return std::memcmp(a, b, size) == 0;
  const ShortKey x = short_key(a, size);
  const ShortKey y = short_key(b, size);
  return ((x.head ^ y.head) | (x.tail ^ y.tail)) == 0;
}

OPHIST_INLINE bool same_bytes(std::string_view a, std::string_view b) {
  return a.size() == b.size() && same_bytes(a.data(), b.data(), a.size());
}

}  // namespace ophist::detail
