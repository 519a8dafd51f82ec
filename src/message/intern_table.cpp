#include "message/intern_table.hpp"

#include <cstring>

#include "base/platform.hpp"

namespace ophist::detail {

void InternTable::reset(std::size_t groups) {
  constexpr std::size_t kSmallestUncached = 4096;
  groups_ = groups;
  room_ = 6 * groups;
  signs_.assign_zeros(groups);
  Entry* const entries = entries_.room_for(8 * groups);
  const std::size_t bytes = 8 * groups * sizeof(Entry);
  if (bytes > kHugePageSize) prefer_huge_pages(entries, bytes);
  // This only warms the cache, since no free entry is read. Stores at random into a large table
  // that is not cached would take longer than the one pass.
  if (bytes > kSmallestUncached) std::memset(entries, 0, bytes);
}

void InternTable::add(Cell hash, Ref ref) {
  if (room_ == 0) grow();
  std::size_t group = first_group(hash);
  while (is_full(group)) group = next_group(group);
  add_to(group, hash, ref);
}

void InternTable::grow() {
  Buffer<Entry, 1> used;
  for (std::size_t i = 0; i < 8 * signs_.size(); ++i) {
    if ((signs_[i / 8] >> i % 8 * 8) != 0) used.push(entries_[i]);
  }
  reset(4 * signs_.size());
  for (const Entry& entry : used) add(entry.hash, entry.ref);
}

}  // namespace ophist::detail
