// A merge sort that compares the first bytes of two texts as numbers, and does not branch on which
// is less, because the processor could not predict that.
#include "base/sort.hpp"

#include <algorithm>
#include <utility>

#include "base/buffer.hpp"
#include "base/words.hpp"

namespace ophist::detail {
namespace {

struct SortKey {
  // The first 12 bytes of the text, the first of them highest. The item takes the last 32 bits.
  std::uint64_t high;
  std::uint64_t low;

  [[nodiscard]] std::uint32_t item() const { return static_cast<std::uint32_t>(low); }
};

struct KeyOrder {
  TextOf text_of;
  const void* context;

  [[nodiscard]] SortKey key(std::uint32_t item) const {
    const Padded front = Padded::of(text_of(context, item).substr(0, 12));
    return {swap_bytes(front.low), swap_bytes(front.high) | item};
  }

  [[nodiscard]] OPHIST_INLINE bool is_less(SortKey a, SortKey b) const {
    if (OPHIST_UNLIKELY(((a.high ^ b.high) | (a.low ^ b.low) >> 32) == 0)) {
      return text_of(context, a.item()) < text_of(context, b.item());
    }
    return (static_cast<unsigned>(a.high < b.high) |
            (static_cast<unsigned>(a.high == b.high) & static_cast<unsigned>(a.low < b.low))) != 0;
  }

  void merge(const SortKey* left, const SortKey* middle, const SortKey* end, SortKey* out) const {
    const SortKey* right = middle;
    while (left != middle && right != end) {
      const auto takes_right = static_cast<std::ptrdiff_t>(is_less(*right, *left));
      *out++ = left[(right - left) & -takes_right];
      right += takes_right;
      left += 1 - takes_right;
    }
    while (left != middle) *out++ = *left++;
    while (right != end) *out++ = *right++;
  }
};

}  // namespace

void sort_by_text(std::uint32_t* items, std::size_t size, TextOf text_of, const void* context) {
  const KeyOrder order{text_of, context};
  Buffer<SortKey, 32> keys;
  SortKey* from = keys.room_for(2 * size);
  SortKey* to = from + size;
  for (std::size_t i = 0; i < size; ++i) from[i] = order.key(items[i]);
  for (std::size_t width = 1; width < size; width *= 2) {
    for (std::size_t first = 0; first < size; first += 2 * width) {
      order.merge(from + first, from + std::min(first + width, size),
                  from + std::min(first + 2 * width, size), to + first);
    }
    std::swap(from, to);
  }
  for (std::size_t i = 0; i < size; ++i) items[i] = from[i].item();
}

}  // namespace ophist::detail
