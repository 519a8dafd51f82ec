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

std::uint64_t hash_long_bytes(const char* p, std::size_t size);

OPHIST_INLINE std::uint64_t hash_bytes(std::string_view bytes) {
  if (bytes.size() > 16) return hash_long_bytes(bytes.data(), bytes.size());
  const ShortKey key = short_key(bytes.data(), bytes.size());
  return mix(mix(std::uint64_t{bytes.size()} << 56, key.head), key.tail);
}

}  // namespace ophist::detail
