#include "base/hash.hpp"

namespace ophist::detail {

std::uint64_t hash_long_bytes(const char* p, std::size_t size) {
  const char* const end = p + size;
  // Four lanes, so that the multiplications overlap.
  std::uint64_t a = size;
  std::uint64_t b = 1;
  std::uint64_t c = 2;
  std::uint64_t d = 3;
  const auto add = [&](const char* at) {
    a = mix(a, load64(at));
    b = mix(b, load64(at + 8));
    c = mix(c, load64(at + 16));
    d = mix(d, load64(at + 24));
  };
  for (; end - p > 32; p += 32) add(p);
  add(end - 32);
  return mix(mix(a, b * 3), c * 5 + d * 7);
}

}  // namespace ophist::detail
