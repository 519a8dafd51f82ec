#include "message/builder.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/platform.hpp"

namespace ophist::detail {
namespace {

OPHIST_INLINE bool same_cells(const Cell* blob, Cell header, const Cell* cells) {
  if (blob[0] != header) return false;
  for (std::size_t i = 0; i < (header & kCountMask); ++i) {
    if (blob[1 + i] != cells[i]) return false;
  }
  return true;
}

// `load_rest` loads the bytes that are left after the whole pairs of words.
template <class LoadRest>
OPHIST_INLINE ContentHash hash_of(std::string_view bytes, const LoadRest& load_rest) {
  ContentHash hash;
  for (; bytes.size() >= sizeof(Padded); bytes.remove_prefix(sizeof(Padded)))
    hash.add(load_as<Padded>(bytes.data()));
  hash.add(load_rest(bytes));
  return hash;
}

// Enough for text with no repetition, so that it seldom has to grow. A large input surely repeats,
// so it starts with half as much for each byte.
std::size_t table_groups(std::size_t text_size) {
  const std::size_t wanted =
      std::min(text_size, kMaxInputBytes) / (text_size < 4'000'000 ? 512 : 1024);
  std::size_t groups = 16;
  while (groups < wanted) groups *= 2;
  return groups;
}

}  // namespace

Builder::Builder(std::size_t text_size, Interning interning)
    : interning_(interning), table_(table_groups(text_size)) {
  // Cells that are not used cost nothing, because their pages are never touched.
  const std::size_t size = std::min<std::size_t>(text_size / 5, 1 << 24) + kFirstBlob + kSlack;
  Cell* const cells = cells_.room_for(size);
  if (size * sizeof(Cell) > 4 * kHugePageSize) prefer_huge_pages(cells, size * sizeof(Cell));
  cells_.assign_zeros(kFirstBlob);
}

Ref Builder::bytes(std::string_view bytes) {
  if (bytes.size() < sizeof(Padded))
    return bytes.empty() ? 0 : short_bytes(Padded::of(bytes), bytes.size());
  cells_.room_for(cells_for(bytes.size()) + kSlack);
  std::memcpy(spare_bytes(), bytes.data(), bytes.size());
  return keep_spare_bytes(bytes.size());
}

Ref Builder::make_slack() {
  cells_.room_for(kSlack);
  return last_;
}

bool Builder::is_written(Ref ref, std::size_t size) const {
  return cells_[ref] == *cells_.end() &&
         std::memcmp(&cells_[ref + 1], cells_.end() + 1, size * sizeof(Cell)) == 0;
}

Ref Builder::intern_written(Cell hash, std::size_t size) {
  const Ref known = table_.find(hash, [&](Ref ref) { return is_written(ref, size); });
  if (known != 0) return known;
  table_.add(hash, static_cast<Ref>(cells_.size()));
  return keep(size);
}

bool Builder::enter_if_new(Cell hash, Ref first_candidate) {
  return first_candidate == 0 && table_.try_to_add(hash, static_cast<Ref>(cells_.size()));
}

// No branch here depends on the size.
Ref Builder::intern_short(Cell header, Padded contents, std::size_t bytes) {
  const Cell hash = ContentHash::of(contents).finish(header);
  const Ref candidate = table_.first_candidate(hash);
  if (candidate != 0) {
    const Cell* const known = &cells_[candidate];
    if (OPHIST_LIKELY(*known == header && Padded::load(known + 1, bytes) == contents))
      return candidate;
  }
  const bool is_new = enter_if_new(hash, candidate);
  write(header, &contents, sizeof contents);
  return OPHIST_LIKELY(is_new) ? keep(cells_for(bytes)) : intern_written(hash, cells_for(bytes));
}

Ref Builder::short_bytes(Padded text, std::size_t size) {
  return intern_short(bytes_header(size), text, size);
}

Ref Builder::keep_spare_bytes(std::size_t size) {
  const auto load_rest = [](std::string_view rest) {
    return Padded::load(rest.data(), rest.size());
  };
  return keep_spare_bytes(size, hash_of({spare_bytes(), size}, load_rest));
}

Ref Builder::keep_spare_bytes(std::size_t size, ContentHash sum) {
  const Cell hash = sum.finish(*cells_.end() = bytes_header(size));
  std::memset(spare_bytes() + size, 0, sizeof(Cell));
  const Ref candidate = table_.first_candidate(hash);
  if (candidate != 0 && is_written(candidate, cells_for(size))) return candidate;
  return enter_if_new(hash, candidate) ? keep(cells_for(size))
                                       : intern_written(hash, cells_for(size));
}

Ref Builder::find(std::string_view bytes) const {
  if (bytes.empty()) return 0;
  const Cell header = bytes_header(bytes.size());
  return table_.find(hash_of(bytes, Padded::of).finish(header),
                     [&](Ref ref) { return cells_[ref] == header && blob(ref).text() == bytes; });
}

// It is written as it is hashed, to be kept if it turns out to be new.
Ref Builder::intern_long(Cell header, const Cell* cells) {
  const std::size_t size = header & kCountMask;
  Cell* const out = cells_.room_for(size + kSlack);
  out[0] = header;
  ContentHash sum;
  for (std::size_t i = 0; i < size; ++i) sum.add(out[1 + i] = cells[i]);
  const Cell hash = sum.finish(header);
  const Ref candidate = table_.first_candidate(hash);
  if (candidate != 0 && same_cells(&cells_[candidate], header, cells)) return candidate;
  return enter_if_new(hash, candidate) ? keep(size) : intern_written(hash, size);
}

Ref Builder::intern_cells(Cell header, const Cell* cells) {
  const std::size_t bytes = (header & kCountMask) * sizeof(Cell);
  if (bytes > sizeof(Padded)) return intern_long(header, cells);
  return intern_short(header, Padded::load(cells, bytes), bytes);
}

Ref Builder::old_or_new_record(Cell header, const Cell* slots, Ref newest) {
  if (newest != 0) {
    const Ref behind = newest + static_cast<Ref>(blob(newest).size_in_cells());
    if (same_cells(&cells_[behind], header, slots)) return behind;
  }
  return intern_cells(header, slots);
}

Ref Builder::intern_list(Tag tag, const Cell* items, std::size_t size) {
  if (OPHIST_LIKELY(size - 1 < kMaxListSize)) return intern_cells(list_header(tag, size), items);
  has_long_list_ |= size != 0;
  return 0;
}

Ref Builder::pending_list(std::size_t list_index, Tag tag, std::size_t size) {
  return intern_list(tag, take_pending(list_index, size), size);
}

Ref Builder::append(Cell header, const Cell* cells) {
  const std::size_t size = header & kCountMask;
  cells_.room_for(size + kSlack);
  write(header, cells, size * sizeof(Cell));
  return keep(size);
}

Error Builder::overflow_error(std::string_view file) {
  return file_error(ErrorCode::kLimit, file,
                    sentence({too_many_values_message(), ", or of 2 GiB in one store"}));
}

Allocation<Cell> Builder::release(Ref root) {
  cells_[kRootCell] = root;
  return cells_.release();
}

}  // namespace ophist::detail
