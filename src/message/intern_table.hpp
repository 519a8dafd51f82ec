// The hash table through which a Builder finds the blobs that it has.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "base/words.hpp"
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

  /// Its high bits are the best mixed.
  [[nodiscard]] OPHIST_INLINE Cell finish(Cell header) const {
    return static_cast<Cell>((sum_ + header) * kOdd >> 32);
  }

 private:
  static constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15ULL;
  std::uint64_t sum_ = 0;
};

/// Open addressing, in groups of eight entries. A word for each group has a byte for each entry:
/// 0 if it is free, and else a mark and seven bits of its hash. So one test searches a whole group,
/// only those words have to be zeroed, and a blob that is new reads nothing else.
class InternTable {
 public:
  /// `groups` is a power of two.
  explicit InternTable(std::size_t groups) { reset(groups); }

  /// The reference with this hash that `matches`, or 0.
  template <class Matches>
  [[nodiscard]] OPHIST_INLINE Ref find(Cell hash, const Matches& matches) const {
    for (std::size_t group = first_group(hash);; group = next_group(group)) {
      const std::uint64_t signs = signs_[group];
      std::uint64_t marks = mark_zeros(signs ^ each_byte(sign_of(hash)));
      for (; marks != 0; marks &= marks - 1) {
        const Ref ref = entries_[8 * group + first_mark(marks)].ref;
        if (OPHIST_LIKELY(matches(ref))) return ref;
      }
      if (OPHIST_LIKELY(!is_full(signs))) return 0;
    }
  }

  /// Adds a reference that find() did not find, and returns it.
  OPHIST_INLINE Ref add(Cell hash, Ref ref) {
    std::size_t group = first_group(hash);
    while (OPHIST_UNLIKELY(is_full(signs_[group]))) group = next_group(group);
    const std::size_t place = first_mark(~signs_[group] & kMarks);
    signs_[group] |= std::uint64_t{sign_of(hash)} << 8 * place;
    entries_[8 * group + place] = {hash, ref};
    if (OPHIST_UNLIKELY(--room_ == 0)) grow();
    return ref;
  }

 private:
  struct Entry {
    Cell hash;
    Ref ref;
  };

  static constexpr unsigned sign_of(Cell hash) { return (hash & 0x7FU) | 0x80U; }
  // A group fills from its first entry to its last.
  static constexpr bool is_full(std::uint64_t signs) { return signs >= kTopBit; }

  [[nodiscard]] OPHIST_INLINE std::size_t first_group(Cell hash) const {
    return static_cast<std::size_t>(hash * groups_ >> 32);
  }
  [[nodiscard]] OPHIST_INLINE std::size_t next_group(std::size_t group) const {
    return static_cast<std::size_t>((group + 1) & (groups_ - 1));
  }

  void reset(std::size_t groups);
  OPHIST_COLD void grow();

  std::uint64_t groups_ = 0;
  std::size_t room_ = 0;  // How many more entries may be added before it grows.
  Buffer<std::uint64_t, 16> signs_;
  Buffer<Entry, 128> entries_;
};

}  // namespace ophist::detail
