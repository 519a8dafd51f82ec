#include "message/builder.hpp"

#include <algorithm>
#include <vector>

#include "base/errors.hpp"

namespace ophist::detail {
namespace {

OPHIST_INLINE bool same_cells(const Cell* blob, Cell header, const Cell* cells) {
  if (blob[0] != header) return false;
  for (std::size_t i = 0; i < (header & kCountMask); ++i) {
    if (blob[1 + i] != cells[i]) return false;
  }
  return true;
}

}  // namespace

// Both arrays start large enough for text with no repetition, so they seldom have to grow. Unused
// cells cost nothing, because their pages are never touched. The whole table is zeroed, though,
// so for a large input it starts at half the size for each byte.
Builder::Builder(std::size_t text_size) {
  text_size = std::min(text_size, kMaxInputBytes);
  cells_.room_for(std::min<std::size_t>(text_size / 5, 1 << 24) + kFirstBlob + kSlack);
  cells_.assign_zeros(kFirstBlob);
  std::size_t size = 64;
  while (size < text_size / (text_size < 4'000'000 ? 64 : 128)) size *= 2;
  size_table(size);
}

Builder::Entry& Builder::probe_bytes(std::string_view bytes, Cell& hash) const {
  hash = bytes.size() <= sizeof(Padded) ? short_hash(bytes_header(bytes.size()), Padded::of(bytes))
                                        : static_cast<Cell>(hash_bytes(bytes));
  return probe(hash, [&](const Cell* known) {
    return known[0] == bytes_header(bytes.size()) &&
           std::memcmp(known + 1, bytes.data(), bytes.size()) == 0;
  });
}

Ref Builder::bytes(std::string_view bytes) {
  if (bytes.empty()) return 0;
  Cell hash = 0;
  Entry& entry = probe_bytes(bytes, hash);
  if (entry.ref != 0) return entry.ref;
  const std::size_t size = cells_for(bytes.size());
  cells_.room_for(size + kSlack)[size] = 0;
  return remember(entry, hash, write(bytes_header(bytes.size()), bytes.data(), bytes.size(), size));
}

Ref Builder::find(std::string_view bytes) const {
  Cell hash = 0;
  return bytes.empty() ? 0 : probe_bytes(bytes, hash).ref;
}

Ref Builder::old_or_new_record(Cell header, const Cell* slots, Ref newest) {
  if (newest != 0) {
    const Ref behind = newest + static_cast<Ref>(blob(newest).size_in_cells());
    if (same_cells(&cells_[behind], header, slots)) return behind;
  }
  return intern_cells(header, slots);
}

Ref Builder::intern_cells(Cell header, const Cell* cells) {
  const std::size_t size = header & kCountMask;
  if (size <= 4) {
    return intern_short(header, Padded::load(cells, size * sizeof(Cell)), size * sizeof(Cell));
  }
  // It is written as it is hashed, to be kept if it turns out to be new.
  Cell* const out = cells_.room_for(size + kSlack);
  std::uint64_t sum = out[0] = header;
  for (std::size_t i = 0; i < size; ++i) {
    sum = sum * 0x9E3779B97F4A7C15ULL + (out[1 + i] = cells[i]);
  }
  const auto hash = static_cast<Cell>(mix(sum >> 32, sum));
  Entry& entry = probe(hash, [&](const Cell* known) { return same_cells(known, header, cells); });
  return entry.ref != 0 ? entry.ref : remember(entry, hash, commit(size));
}

Ref Builder::append(Cell header, const Cell* cells) {
  const std::size_t size = header & kCountMask;
  cells_.room_for(size + kSlack);
  return write(header, cells, size * sizeof(Cell), size);
}

Error Builder::overflow_error(std::string_view file) {
  return file_error(ErrorCode::kLimit, file,
                    too_many_values_message() + ", or of 2 GiB in one store");
}

Allocation<Cell> Builder::release(Ref root) {
  cells_[kRootCell] = root;
  return cells_.release();
}

void Builder::size_table(std::size_t size) {
  table_.assign_zeros(size);
  mask_ = static_cast<Cell>(size - 1);
  free_entries_ = size / 8 * 5;
}

void Builder::grow_table() {
  std::vector<Entry> entries(table_.size() / 8 * 5 + 1);
  std::size_t count = 0;
  for (const Entry& entry : table_) {
    entries[count] = entry;
    count += entry.ref != 0 ? 1 : 0;
  }
  entries.resize(count);
  size_table(table_.size() * 4);
  free_entries_ -= count;
  for (const Entry& entry : entries) probe(entry.hash, [](const Cell*) { return false; }) = entry;
}

}  // namespace ophist::detail
