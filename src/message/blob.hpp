// A block is an array of cells. It holds blobs, which refer to earlier blobs by their offset.
//
// A blob is a header cell, then its contents, padded with zeros to a whole cell:
//   bytes    1sssssss ssssssss ssssssss ssssssss    s: size in bytes
//   list     01tttttt nnnnnnnn nnnnnnnn nnnnnnnn    t: Tag of the items   n: how many
//   record   00tttttt nnnnnnnn nnnnnnnn nnnnnnnn    t: Tag of the record  n: how many slots
//
// Cell 0 is always 0, so the reference 0 reads as an empty string, list or record with no test.
// Cell 1 refers to the root record.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/words.hpp"
#include "message/schema.hpp"
#include "ophist/limits.hpp"

namespace ophist::detail {

inline constexpr Cell kBytesFlag = Cell{1} << 31;
inline constexpr Cell kListFlag = Cell{1} << 30;
inline constexpr Cell kCountMask = kMaxListSize;
inline constexpr Ref kRootCell = 1;
inline constexpr Ref kFirstBlob = 2;

constexpr Cell bytes_header(std::size_t size) { return kBytesFlag | static_cast<Cell>(size); }

constexpr Cell record_header(FieldType type, std::size_t slots) {
  return Cell{type.tag()} << 24 | static_cast<Cell>(slots);
}

constexpr Cell list_header(Tag tag, std::size_t items) {
  return kListFlag | Cell{tag} << 24 | static_cast<Cell>(items);
}

constexpr Cell list_header(FieldType type, std::size_t items) {
  return list_header(type.tag(), items);
}

constexpr std::size_t cells_for(std::size_t bytes) { return (bytes + 3) / 4; }

/// One blob. The block may be at any alignment.
struct Blob {
  const void* block;
  Ref ref;

  [[nodiscard]] const char* address(std::size_t cell) const {
    return static_cast<const char*>(block) + cell * sizeof(Cell);
  }
  [[nodiscard]] Cell header() const { return load32(address(ref)); }

  /// With its header.
  [[nodiscard]] std::size_t size_in_cells() const {
    return 1 + ((header() & kBytesFlag) != 0 ? cells_for(text().size()) : size());
  }

  /// Of a list or a record.
  [[nodiscard]] Tag tag() const { return static_cast<Tag>((header() & ~kListFlag) >> 24); }
  [[nodiscard]] std::size_t size() const { return header() & kCountMask; }
  /// An item that is known to be there.
  [[nodiscard]] Cell item(std::size_t index) const {
    return load32(address(std::size_t{ref} + 1 + index));
  }
  /// A slot or an item, which is 0 past the end.
  Cell operator[](std::size_t index) const { return index < size() ? item(index) : 0; }

  [[nodiscard]] Blob at(Ref other) const { return {block, other}; }
  [[nodiscard]] Blob child(std::size_t index) const { return at((*this)[index]); }

  /// Of bytes.
  [[nodiscard]] std::string_view text() const {
    return {address(std::size_t{ref} + 1), header() & ~kBytesFlag};
  }
  [[nodiscard]] std::uint64_t wide() const { return ref == 0 ? 0 : load64(address(ref + 1)); }
};

inline Blob root_of(const void* block) {
  const Blob start{block, kRootCell};
  return start.at(start.header());
}

/// The oneof's value if the member with that field number is set, and else an absent one.
OPHIST_INLINE Blob oneof_value(Blob record, Cell number) {
  return record.at(record[kOneofCase] == number ? record[kOneofValue] : 0);
}

/// Whether a field of `record` has a value to print.
OPHIST_INLINE bool is_set(Blob record, const Field& field) {
  return field.label == Label::kOneof ? record[kOneofCase] == field.number
                                      : record[field.slot] != 0;
}

/// The name that the enum cell in `value.ref` stands for. Empty for a number that has none.
inline std::string_view enum_text(const Enum& enumeration, Blob value) {
  return value.ref >= kSpelt ? value.at(value.ref - kSpelt).text() : enumeration.name(value.ref);
}

}  // namespace ophist::detail
