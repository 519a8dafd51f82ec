// From the names of one op's attrs and args to their places. It does NameIndex's job for a caller
// that goes through many small ops: starting again is free, and so nearly is a hash.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/hash.hpp"
#include "message/blob.hpp"

namespace ophist::detail {

/// Each name is a blob of bytes, in any block.
class PartNames {
 public:
  static constexpr std::size_t kAbsent = ~std::size_t{0};

  /// Forgets all names, and makes room for `capacity`.
  void reset(std::size_t capacity) {
    for (mask_ = kSmallestMask; mask_ < 2 * capacity;) mask_ = 2 * mask_ + 1;
    if (entries_.size() <= mask_) entries_.resize(mask_ + 1);
    ++round_;
  }

  /// False if the name is there already; it then keeps its place.
  OPHIST_INLINE bool insert(Blob name, std::size_t place) {
    Entry& entry = entries_[probe(name)];
    if (entry.round == round_) return false;
    entry = {name.text(), place, round_};
    return true;
  }

  [[nodiscard]] OPHIST_INLINE std::size_t find(Blob name) const {
    const Entry& entry = entries_[probe(name)];
    return entry.round == round_ ? entry.place : kAbsent;
  }

 private:
  struct Entry {
    std::string_view name;
    std::size_t place = 0;
    std::uint64_t round = 0;  // An entry of an earlier round is free.
  };

  static constexpr std::size_t kSmallestMask = 63;

  // The size and the last cell. That is good enough for the smallest table, where even names that
  // all collide cost little.
  static std::uint64_t rough_hash(Blob name) {
    const std::size_t size = name.text().size();
    return size == 0 ? 0 : mix(size << 8, name.item(cells_for(size) - 1));
  }

  [[nodiscard]] OPHIST_INLINE std::size_t probe(Blob name) const {
    const std::string_view text = name.text();
    const std::uint64_t hash =
        OPHIST_LIKELY(mask_ == kSmallestMask) ? rough_hash(name) : table_hash(text);
    for (auto i = static_cast<std::size_t>(hash);; ++i) {
      i &= mask_;
      const Entry& entry = entries_[i];
      // In one block, equal names are mostly one blob.
      if (entry.round != round_ || entry.name.data() == text.data()) return i;
      if (same_bytes(entry.name, text)) return i;
    }
  }

  std::vector<Entry> entries_;
  std::size_t mask_ = 0;
  std::uint64_t round_ = 0;
};

}  // namespace ophist::detail
