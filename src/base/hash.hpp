// The one hash function. Snapshots hold its results, so it is part of their format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/words.hpp"

namespace ophist::detail {

/// Folds `word` into `state`. For a fixed value of either, it is a bijection of the other.
OPHIST_INLINE std::uint64_t mix(std::uint64_t state, std::uint64_t word) {
  const std::uint64_t product = (state ^ word) * 0x9E3779B97F4A7C15ULL;
  return product ^ product >> 32;
}

/// Of four words, with the multiplications side by side. Only the low 32 bits are of use.
OPHIST_INLINE std::uint64_t quick_hash(std::uint64_t a, std::uint64_t b, std::uint64_t c,
                                       std::uint64_t d) {
  const std::uint64_t sum = a * 0x9E3779B97F4A7C15ULL + b * 0xD6E8FEB86659FD93ULL +
                            c * 0xCA5A826395121157ULL + d * 0xA0761D6478BD642FULL;
  return sum >> 48 ^ sum >> 32;
}

/// For more than 32 bytes.
std::uint64_t hash_long_bytes(const char* p, std::size_t size);

OPHIST_INLINE std::uint64_t hash_bytes(std::string_view bytes) {
  const std::size_t size = bytes.size();
  if (is_medium(size)) {
    const auto key = medium_key(bytes.data(), size);
    return mix(mix(key[0], size) + mix(key[1], 1) * 3, mix(key[2], 2) * 5 + mix(key[3], 3));
  }
  return size < 8 ? mix(mix(0, size), short_key(bytes.data(), size))
                  : hash_long_bytes(bytes.data(), size);
}

/// For a table that masks its hashes and is not stored. The low bits of hash_bytes() alone miss the
/// last bytes of a short name, so they would put `add_0` to `add_299` in a few places.
OPHIST_INLINE std::uint64_t table_hash(std::string_view bytes) { return mix(0, hash_bytes(bytes)); }

}  // namespace ophist::detail
