// Sorts by counting, because a processor cannot predict the branches of a sort that compares. Each
// round orders some items by the next bytes of their texts, and leaves ties to later rounds.
#include "base/sort.hpp"

#include <algorithm>
#include <array>

#include "base/buffer.hpp"
#include "base/words.hpp"

namespace ophist::detail {
namespace {

constexpr std::size_t kKeyBytes = 6;
constexpr std::size_t kMostRanked = 32;

struct KeyedItem {
  // From the highest byte: six of the text, how many it has (7 for more), and the item's place.
  std::uint64_t key;
  std::uint32_t item;
};

// Items whose texts agree before `offset`.
struct TiedItems {
  std::uint32_t* items;
  std::size_t size;
  std::size_t offset;
};

using Ties = Buffer<TiedItems, 16>;

std::uint64_t sort_key(std::string_view text) {
  const std::uint64_t bytes = swap_bytes(load_before(text.data(), text.data() + text.size()));
  return bytes >> 16 << 16 | std::min(text.size(), kKeyBytes + 1) << 8;
}

// Leaves those from `first` to `last` to a later round, which starts `known` bytes further on.
void add_tie(Ties& ties, const TiedItems& within, std::size_t first, std::size_t last,
             std::size_t known) {
  if (last - first > 1) ties.push({within.items + first, last - first, within.offset + known});
}

bool has_more_bytes(std::uint64_t key) { return (key >> 8 & 0xFF) > kKeyBytes; }

// For a few items. The place of each is the number of those whose key is less.
void sort_by_rank(const TiedItems& tied, KeyedItem* keyed, Ties& ties) {
  std::array<std::uint64_t, kMostRanked> sorted;
  for (std::size_t i = 0; i < tied.size; ++i) keyed[i].key |= i;
  for (std::size_t i = 0; i < tied.size; ++i) {
    std::size_t rank = 0;
    for (std::size_t j = 0; j < tied.size; ++j) rank += keyed[j].key < keyed[i].key ? 1 : 0;
    tied.items[rank] = keyed[i].item;
    sorted[rank] = keyed[i].key;
  }
  for (std::size_t first = 0, last = 1; last <= tied.size; ++last) {
    if (last != tied.size && sorted[last] >> 8 == sorted[first] >> 8) continue;
    if (has_more_bytes(sorted[first])) add_tie(ties, tied, first, last, kKeyBytes);
    first = last;
  }
}

// For many. It orders them by the first byte in which any keys differ.
void sort_by_byte(const TiedItems& tied, const KeyedItem* keyed, Ties& ties) {
  std::uint64_t differing = 0;
  for (std::size_t i = 0; i < tied.size; ++i) differing |= keyed[i].key ^ keyed[0].key;
  if (differing == 0) {
    if (has_more_bytes(keyed[0].key)) add_tie(ties, tied, 0, tied.size, kKeyBytes);
    return;
  }
  const unsigned shift = (bit_width(differing) - 1) / 8 * 8;
  std::array<std::uint32_t, 256> places{};
  for (std::size_t i = 0; i < tied.size; ++i) ++places[keyed[i].key >> shift & 0xFF];
  std::uint32_t first = 0;
  for (std::uint32_t& place : places) {
    const std::uint32_t last = first + place;
    add_tie(ties, tied, first, last, 0);
    place = first;
    first = last;
  }
  for (std::size_t i = 0; i < tied.size; ++i)
    tied.items[places[keyed[i].key >> shift & 0xFF]++] = keyed[i].item;
}

}  // namespace

void sort_by_text(std::uint32_t* items, std::size_t size, TextOf text_of, const void* context) {
  Buffer<KeyedItem, kMostRanked> room;
  KeyedItem* const keyed = room.room_for(size);
  Ties ties;
  for (ties.push({items, size, 0}); ties.size() != 0;) {
    const TiedItems tied = *ties.pop(1);
    for (std::size_t i = 0; i < tied.size; ++i) {
      keyed[i] = {sort_key(text_of(context, tied.items[i]).substr(tied.offset)), tied.items[i]};
    }
    tied.size <= kMostRanked ? sort_by_rank(tied, keyed, ties) : sort_by_byte(tied, keyed, ties);
  }
}

}  // namespace ophist::detail
