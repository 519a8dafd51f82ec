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

/// Open addressing with linear probing.
class InternTable {
 public:
  struct Entry {
    Cell hash;
    Ref ref;  ///< 0 if the entry is free.
  };

  /// `size` is a power of two.
  explicit InternTable(std::size_t size) { reset(size); }

  /// The entry whose reference `matches`, or else the free one where that belongs.
  template <class Matches>
  [[nodiscard]] OPHIST_INLINE Entry& find(Cell hash, const Matches& matches) const {
    for (Cell place = hash >> shift_;; ++place) {
      Entry& entry = entries_[place & mask_];
      if (entry.ref == 0 || (entry.hash == hash && matches(entry.ref))) return entry;
    }
  }

  /// Fills a free entry, and returns `ref`.
  OPHIST_INLINE Ref fill(Entry& entry, Cell hash, Ref ref) {
    entry = {hash, ref};
    if (OPHIST_UNLIKELY(--room_ == 0)) grow();
    return ref;
  }

 private:
  void reset(std::size_t size);
  OPHIST_COLD void grow();

  Cell mask_ = 0;
  unsigned shift_ = 0;    // From a hash to its place.
  std::size_t room_ = 0;  // How many more entries may be filled before it grows.
  Buffer<Entry, 128> entries_;
};

}  // namespace ophist::detail
