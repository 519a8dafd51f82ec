// From names to their places in some list, so that wide ops cost no more per name than small ones.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "base/hash.hpp"

namespace ophist::detail {

/// It keeps views of the names.
class NameIndex {
 public:
  static constexpr std::size_t kAbsent = ~std::size_t{0};

  /// Has room for `capacity` names.
  explicit NameIndex(std::size_t capacity = 0) { reset(capacity); }

  /// The first place of each `item.name()`.
  template <class Items>
  static NameIndex of(const Items& items) {
    NameIndex index(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) index.insert(items[i].name(), i);
    return index;
  }

  void reset(std::size_t capacity) {
    std::size_t size = 1;
    while (size <= capacity + capacity / 2) size *= 2;
    entries_.assign(size, {});
  }

  /// False if the name is there already; it then keeps its place.
  bool insert(std::string_view name, std::size_t place) {
    Entry& entry = entries_[probe(name)];
    if (entry.place != kAbsent) return false;
    entry = {name, place};
    return true;
  }

  [[nodiscard]] std::size_t find(std::string_view name) const {
    return entries_[probe(name)].place;
  }
  [[nodiscard]] bool contains(std::string_view name) const { return find(name) != kAbsent; }

 private:
  struct Entry {
    std::string_view name;
    std::size_t place = kAbsent;
  };

  [[nodiscard]] std::size_t probe(std::string_view name) const {
    for (auto i = static_cast<std::size_t>(table_hash(name));; ++i) {
      i &= entries_.size() - 1;
      if (entries_[i].place == kAbsent || same_bytes(entries_[i].name, name)) return i;
    }
  }

  std::vector<Entry> entries_;
};

}  // namespace ophist::detail
