// Hints to the compiler. None changes what the code does.
#pragma once

#include <cstdint>

#if defined(__GNUC__)
#define OPHIST_INLINE inline __attribute__((always_inline))
#define OPHIST_INLINE_LAMBDA __attribute__((always_inline))
#define OPHIST_NOINLINE __attribute__((noinline))
#define OPHIST_COLD __attribute__((cold, noinline))
#define OPHIST_LIKELY(condition) __builtin_expect(static_cast<long>(condition), 1)
#define OPHIST_UNLIKELY(condition) __builtin_expect(static_cast<long>(condition), 0)
#define OPHIST_UNPREDICTABLE(condition) \
  __builtin_expect_with_probability(static_cast<long>(condition), 1, 0.5)
#define OPHIST_ASSUME(condition) ((condition) ? static_cast<void>(0) : __builtin_unreachable())
#else
#error "ophist needs GCC or Clang"
#endif

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
              "word-at-a-time scanning and snapshots assume a little-endian machine");

namespace ophist::detail {

/// `bits` must not be 0.
inline unsigned count_trailing_zeros(std::uint64_t bits) {
  return static_cast<unsigned>(__builtin_ctzll(bits));
}

/// The index of the highest bit, plus one. `bits` must not be 0.
inline unsigned bit_width(std::uint64_t bits) {
  return 64 - static_cast<unsigned>(__builtin_clzll(bits));
}

/// Asks for the memory `ahead` bytes past `address`, which need not exist, to be cached.
OPHIST_INLINE void prefetch(const void* address, std::uintptr_t ahead = 0) {
  const std::uintptr_t later = reinterpret_cast<std::uintptr_t>(address) + ahead;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave an array.
  __builtin_prefetch(reinterpret_cast<const void*>(later));
}

inline std::uint64_t swap_bytes(std::uint64_t word) { return __builtin_bswap64(word); }

}  // namespace ophist::detail
