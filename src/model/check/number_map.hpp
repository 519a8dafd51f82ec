// A hash table from numbers to numbers, in one array.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/hash.hpp"

namespace ophist::detail {

/// A key that has no value reads as 0. It allocates nothing until it has an entry.
class NumberMap {
 public:
  /// Makes room for `count` entries in all.
  void reserve(std::size_t count) {
    std::size_t size = kFirstSize;
    while (size < kPlacesPerEntry * count) size *= 2;
    if (size <= entries_.size()) return;
    for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(size))) {
      if (entry.is_used) entries_[place_of(entry.key)] = entry;
    }
  }

  [[nodiscard]] std::size_t size() const { return count_; }

  [[nodiscard]] std::uint32_t find(std::uint64_t key) const {
    return entries_.empty() ? 0 : entries_[place_of(key)].value;
  }

  /// The reference is valid until the next call.
  std::uint32_t& operator[](std::uint64_t key) {
    if (OPHIST_UNLIKELY(kPlacesPerEntry * count_ >= entries_.size())) reserve(2 * count_);
    Entry& entry = entries_[place_of(key)];
    count_ += entry.is_used ? 0 : 1;
    entry.key = key;
    entry.is_used = true;
    return entry.value;
  }

 private:
  static constexpr std::size_t kFirstSize = 128;
  static constexpr std::size_t kPlacesPerEntry = 4;  // So that few searches take a second step.

  struct Entry {
    std::uint64_t key;
    std::uint32_t value;
    bool is_used;
  };

  [[nodiscard]] std::size_t place_of(std::uint64_t key) const {
    for (auto place = static_cast<std::size_t>(mix(0, key));; ++place) {
      place &= entries_.size() - 1;
      if (!entries_[place].is_used || entries_[place].key == key) return place;
    }
  }

  std::vector<Entry> entries_;
  std::size_t count_ = 0;
};

}  // namespace ophist::detail
