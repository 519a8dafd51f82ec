#include "message/intern_table.hpp"

#include <vector>

#include "base/platform.hpp"

namespace ophist::detail {

void InternTable::reset(std::size_t size) {
  entries_.set_size(0);
  if (size * sizeof(Entry) > kHugePageSize)
    prefer_huge_pages(entries_.room_for(size), size * sizeof(Entry));
  entries_.assign_zeros(size);
  mask_ = static_cast<Cell>(size - 1);
  shift_ = 32 - count_trailing_zeros(size);
  room_ = size / 8 * 5;
}

void InternTable::grow() {
  // Each entry is written, and only one that is in use is kept. That needs no branch.
  std::vector<Entry> used(entries_.size() / 8 * 5 + 1);
  std::size_t count = 0;
  for (const Entry& entry : entries_) {
    used[count] = entry;
    count += entry.ref != 0 ? 1 : 0;
  }
  used.resize(count);
  reset(entries_.size() * 4);
  room_ -= count;
  for (const Entry& entry : used) find(entry.hash, [](Ref /*other*/) { return false; }) = entry;
}

}  // namespace ophist::detail
