#include "base/hash.hpp"

namespace ophist::detail {

std::uint64_t hash_long_bytes(const char* p, std::size_t size) {
  const char* const end = p + size;
  // Four lanes, so that the multiplications overlap.
  std::uint64_t a = size;
  std::uint64_t b = 1;
  std::uint64_t c = 2;
  std::uint64_t d = 3;
  const auto add = [&](const char* front, const char* back) {
    a = mix(a, load64(front));
    b = mix(b, load64(front + 8));
    c = mix(c, load64(back));
    d = mix(d, load64(back + 8));
  };
  for (; end - p > 32; p += 32) add(p, p + 16);
  add(size > 32 ? end - 32 : p, end - 16);
  return mix(mix(a, b * 3), c * 5 + d * 7);
}

}  // namespace ophist::detail
