// The arena that a block is built in. It interns: equal blobs get one reference.
//
// Blobs are found through a hash table, with one saving. A record that is written straight after
// the newest blob that it refers to gets no entry, because whoever builds it again has that blob
// and can look just behind it. For input with little repetition, that halves the table.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "base/assert.hpp"
#include "base/buffer.hpp"
#include "base/hash.hpp"
#include "message/blob.hpp"
#include "message/intern_table.hpp"
#include "ophist/error.hpp"

namespace ophist::detail {

enum class Interning {
  kAll,   ///< Equal records have one reference, so references may be compared in their place.
  kMost,  ///< A kSeldomSameList is not looked up, so the record that has it is always a new one.
};

class Builder {
 public:
  using Pending = Buffer<Cell, 32>;

  /// `text_size` is roughly the size of the input, in bytes of text. It only sizes the tables.
  explicit Builder(std::size_t text_size = 0, Interning interning = Interning::kAll);

  [[nodiscard]] Interning interning() const { return interning_; }

  Ref bytes(std::string_view bytes);

  /// bytes(), for a string of 1 to 15 bytes that is given as two words with zeros after it.
  Ref short_bytes(Padded text, std::size_t size);

  /// Where a caller may write a string. It may run up to 16 bytes past spare_size(), which leaves
  /// room for its header, and for a Padded to be loaded from its end.
  OPHIST_INLINE char* spare_bytes() { return reinterpret_cast<char*>(cells_.end() + 1); }
  [[nodiscard]] std::size_t spare_size() const { return (cells_.room() - 9) * sizeof(Cell); }
  /// bytes(), for the `size` that are at spare_bytes().
  Ref keep_spare_bytes(std::size_t size);
  /// The same for a caller that has added them to `sum`, as ContentHash says.
  Ref keep_spare_bytes(std::size_t size, ContentHash sum);

  Ref wide(std::uint64_t bits) { return bits == 0 ? 0 : short_bytes({bits, 0}, sizeof bits); }

  /// Sets overflowed() past kMaxListSize items. At least four cells must be readable at `items`.
  Ref list(FieldType type, const Cell* items, std::size_t size) {
    return intern_list(type.tag(), items, size);
  }

  /// As many of the `N` slots as `header` counts. `newest` is the greatest reference among them, or
  /// 0.
  template <std::size_t N>
  OPHIST_INLINE Ref record(Cell header, const Cell* slots, Ref newest) {
    static_assert(N >= 4);
    return newest == last_ ? append<N>(header, slots) : old_or_new_record(header, slots, newest);
  }

  /// Adds a record or a list without looking it up, and without an entry in the table.
  Ref append(Cell header, const Cell* cells);

  /// The same for as many of the `N` slots as `header` counts.
  template <std::size_t N>
  OPHIST_INLINE Ref append(Cell header, const Cell* slots) {
    static_assert(N < kSlack);
    write(header, slots, N * sizeof(Cell));
    return keep(header & kCountMask);
  }

  /// The reference that bytes() gave for these, or 0 if it never saw them.
  [[nodiscard]] Ref find(std::string_view bytes) const;

  /// Valid until the next blob is added.
  [[nodiscard]] Blob blob(Ref ref) const { return {cells_.data(), ref}; }
  [[nodiscard]] std::size_t size_in_cells() const { return cells_.size(); }

  /// Where the items of a repeated field wait for the end of their message. There is one for each
  /// Field::list_index; a nested message takes its own items off before the outer one adds more.
  Pending& pending(std::size_t list_index) { return pending_[list_index]; }

  /// Takes off the last `size` pending items. They are fit for list().
  OPHIST_INLINE Cell* take_pending(std::size_t list_index, std::size_t size) {
    Pending& items = pending_[list_index];
    OPHIST_ASSERT(size <= items.size());
    items.room_for(4);
    return items.pop(size);
  }

  /// list() of take_pending().
  Ref pending_list(std::size_t list_index, Tag tag, std::size_t size);

  /// Whether the block is past a limit, and so of no use. Asking after each input is enough: a byte
  /// of input never makes more than a cell or two, so references do not wrap round before then.
  [[nodiscard]] bool overflowed() const {
    return has_long_list_ || cells_.size() > kMaxStoreBytes / sizeof(Cell);
  }
  [[nodiscard]] static OPHIST_COLD Error overflow_error(std::string_view file);

  /// Ends the building, and hands over size_in_cells() cells.
  Allocation<Cell> release(Ref root);

 private:
  // Cells of room that are always there after the last blob, so that short contents can be read
  // and written at a fixed size.
  static constexpr std::size_t kSlack = 1 + kMostSlots;

  static constexpr std::size_t kPrefetchedBytes = 512;  // How far ahead of the last blob.

  // Writes a blob after the last one, but does not keep it yet. The slack has room for `bytes`.
  OPHIST_INLINE void write(Cell header, const void* contents, std::size_t bytes) {
    Cell* const end = cells_.end();
    *end = header;
    std::memcpy(end + 1, contents, bytes);
  }

  // Keeps the blob that was written, which has `size` cells after its header.
  OPHIST_INLINE Ref keep(std::size_t size) {
    last_ = static_cast<Ref>(cells_.size());
    cells_.keep(1 + size);
    prefetch(cells_.end(), kPrefetchedBytes);
    return OPHIST_LIKELY(cells_.room() >= kSlack) ? last_ : make_slack();
  }

  // Returns the newest blob, so that its caller has nothing left to do.
  OPHIST_COLD Ref make_slack();
  // Whether the blob at `ref` equals the one that was written.
  [[nodiscard]] OPHIST_INLINE bool is_written(Ref ref, std::size_t size) const;
  // Keeps the blob that was written, unless there is an equal one.
  OPHIST_NOINLINE Ref intern_written(Cell hash, std::size_t size);
  // A shortcut for that. If the next blob is surely new, this enters it in the table and is true.
  OPHIST_INLINE bool enter_if_new(Cell hash, Ref first_candidate);
  OPHIST_INLINE Ref intern_short(Cell header, Padded contents, std::size_t bytes);
  OPHIST_NOINLINE Ref intern_long(Cell header, const Cell* cells);
  OPHIST_INLINE Ref intern_cells(Cell header, const Cell* cells);
  OPHIST_NOINLINE Ref intern_list(Tag tag, const Cell* items, std::size_t size);
  Ref old_or_new_record(Cell header, const Cell* slots, Ref newest);

  Ref last_ = ~Ref{0};  // The newest blob.
  Interning interning_;
  bool has_long_list_ = false;
  Buffer<Cell, 512> cells_;
  InternTable table_;
  std::array<Pending, kMostLists> pending_;
};

}  // namespace ophist::detail
