// The hash table through which a Builder finds the blobs that it has.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "base/words.hpp"
#include "message/schema.hpp"

namespace ophist::detail {

/// A hash of a blob's contents. Bytes count as their whole pairs of words, and then one more pair
/// that has the rest, if any, and zeros.
class ContentHash {
 public:
  static OPHIST_INLINE ContentHash of(Padded contents) {
    ContentHash hash;
    hash.add(contents);
    return hash;
  }

  // No multiplication waits for the sum so far, so each of these costs two cycles.
  OPHIST_INLINE void add(Cell cell) { sum_ = turned(sum_, 29) + cell * kOdd; }
  OPHIST_INLINE void add(Padded words) {
    sum_ = turned(sum_, 23) + (turned(words.low * kOdd, 29) + words.high * kOdd);
  }

  /// Its high bits are the best mixed.
  [[nodiscard]] OPHIST_INLINE Cell finish(Cell header) const {
    return static_cast<Cell>((sum_ + header) * kOdd >> 32);
  }

 private:
  static constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15ULL;

  static constexpr std::uint64_t turned(std::uint64_t word, unsigned bits) {
    return word << bits | word >> (64 - bits);
  }

  std::uint64_t sum_ = 0;
};

/// Open addressing, in groups of eight entries. A word for each group has a byte for each entry:
/// 0 if it is free, and else a mark and seven bits of its hash. So one test searches a whole group,
/// and a blob that is new reads nothing else.
class InternTable {
 public:
  /// `groups` is a power of two.
  explicit InternTable(std::size_t groups) { reset(groups); }

  /// The reference with this hash that `matches`, or 0.
  template <class Matches>
  [[nodiscard]] OPHIST_INLINE Ref find(Cell hash, const Matches& matches) const {
    for (std::size_t group = first_group(hash);; group = next_group(group)) {
      for (std::uint64_t marks = candidates(group, hash); marks != 0; marks &= marks - 1) {
        if (matches(first_of(group, marks))) return first_of(group, marks);
      }
      if (!is_full(group)) return 0;
    }
  }

  /// Adds a reference that find() did not find.
  void add(Cell hash, Ref ref);

  // Shortcuts for find() and add(), with no loops.

  /// The first reference that find() would try, or 0 if there is none in the first group.
  [[nodiscard]] OPHIST_INLINE Ref first_candidate(Cell hash) const {
    const std::size_t group = first_group(hash);
    prefetch(&entries_[8 * group]);  // One of them is about to be read or written.
    const std::uint64_t marks = candidates(group, hash);
    if (marks == 0) return 0;
    const Ref ref = first_of(group, marks);
    OPHIST_ASSUME(ref != 0);
    return ref;
  }

  /// For a hash that has no first_candidate(). False, with nothing added, if it needs the loops.
  OPHIST_INLINE bool try_to_add(Cell hash, Ref ref) {
    const std::size_t group = first_group(hash);
    if (OPHIST_UNLIKELY(is_full(group) || room_ == 0)) return false;
    add_to(group, hash, ref);
    return true;
  }

 private:
  struct Entry {
    Cell hash;
    Ref ref;
  };

  static constexpr unsigned sign_of(Cell hash) { return (hash & 0x7FU) | 0x80U; }

  // A group fills from its first entry to its last.
  [[nodiscard]] OPHIST_INLINE bool is_full(std::size_t group) const {
    return signs_[group] >= kTopBit;
  }
  [[nodiscard]] OPHIST_INLINE std::uint64_t candidates(std::size_t group, Cell hash) const {
    return mark_zeros(signs_[group] ^ each_byte(sign_of(hash)));
  }
  [[nodiscard]] OPHIST_INLINE Ref first_of(std::size_t group, std::uint64_t marks) const {
    return entries_[8 * group + first_mark(marks)].ref;
  }

  OPHIST_INLINE void add_to(std::size_t group, Cell hash, Ref ref) {
    const std::uint64_t free = ~signs_[group] & kMarks;
    entries_[8 * group + first_mark(free)] = {hash, ref};
    --room_;
    signs_[group] |= ((free & (0 - free)) >> 7) * sign_of(hash);
  }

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
