// The hash table through which a Builder finds the blobs that it has.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "message/schema.hpp"

namespace ophist::detail {

/// A hash of a blob's contents a word at a time. Bytes count as their
/// whole words and one more that is padded with zeros, and as at least two words.
class ContentHash {
 public:
  static OPHIST_INLINE ContentHash of(Padded contents) {
    ContentHash hash;
    hash.add(contents.low);
    hash.add(contents.high);
    return hash;
  }

  // The multiplication does not wait for the sum so far, so a word costs two cycles.
  OPHIST_INLINE void add(std::uint64_t word) { sum_ = (sum_ << 29 | sum_ >> 35) + word * kOdd; }

  /// The table uses its high bits, which are the best mixed.
  [[nodiscard]] OPHIST_INLINE Cell finish(Cell header) const {
    return static_cast<Cell>((sum_ + header) * kOdd >> 32);
  }

 private:
  static constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15ULL;
  std::uint64_t sum_ = 0;
};

/// Open addressing with linear probing. An entry is one cell, because a load touches the whole
/// table: a reference, above three bits of its hash that spare most needless comparisons.
class InternTable {
 public:
  using Entry = Cell;

  /// Drops all entries. `size` is a power of two.
  void reset(std::size_t size);

  /// The entry whose reference `matches`, or else the free one where that belongs.
  template <class Matches>
  [[nodiscard]] OPHIST_INLINE Entry& find(Cell hash, const Matches& matches) const {
    for (Cell place = hash >> shift_;; ++place) {
      Entry& entry = entries_[place & mask_];
      if (entry == 0 || (((entry ^ hash) & kHashBits) == 0 && matches(ref_of(entry)))) return entry;
    }
  }

  /// 0 for a free entry.
  static Ref ref_of(Entry entry) { return entry >> 3; }

  /// Fills a free entry. Returns false if the table is then so full that it must grow.
  OPHIST_INLINE bool fill(Entry& entry, Cell hash, Ref ref) {
    entry = ref << 3 | (hash & kHashBits);
    return --room_ != 0;
  }

  [[nodiscard]] const Entry* begin() const { return entries_.begin(); }
  [[nodiscard]] const Entry* end() const { return entries_.end(); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

 private:
  static constexpr Cell kHashBits = 7;

  Cell mask_ = 0;
  unsigned shift_ = 0;    // From a hash to its place.
  std::size_t room_ = 0;  // How many more entries may be filled.
  Buffer<Entry, 128> entries_;
};

inline void InternTable::reset(std::size_t size) {
  entries_.assign_zeros(size);
  mask_ = static_cast<Cell>(size - 1);
  shift_ = 32 - count_trailing_zeros(size);
  room_ = size / 2;
}

}  // namespace ophist::detail
