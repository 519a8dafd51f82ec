// From an op to its rows in a constant table. The compiler works it out.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "base/words.hpp"

namespace ophist::detail {

/// `Places` is a power of two, and a table may have about half as many ops.
template <const auto& Table, std::size_t Places = 256>
class RowsByOp {
 public:
  using Row = std::decay_t<decltype(Table[0])>;

  /// Each row has `ops`, with a space between each two.
  constexpr RowsByOp() {
    for (std::size_t row = 0; row < Table.size(); ++row) {
      for (std::string_view ops = Table[row].ops; !ops.empty();) {
        const std::string_view op = ops.substr(0, ops.find(' '));
        Entry& entry = entries_[place_of(op)];
        if (entry.size == 0) {
          entry.start = static_cast<std::uint16_t>(op.data() - Table[row].ops.data());
          entry.size = static_cast<std::uint8_t>(op.size());
          entry.first_row = static_cast<std::uint8_t>(row);
        }
        entry.rows[row / 32] |= std::uint32_t{1} << row % 32;
        most_rows_ = std::max<std::size_t>(most_rows_, ++entry.row_count);
        ops.remove_prefix(std::min(op.size() + 1, ops.size()));
      }
    }
  }

  /// Null if the op has no row.
  [[nodiscard]] const Row* first_row(std::string_view op) const {
    const Entry& entry = entries_[place_of(op)];
    return entry.size == 0 ? nullptr : &Table[entry.first_row];
  }

  /// Calls `visit` with each row of the op, in their order.
  template <class Visit>
  void each_row(std::string_view op, const Visit& visit) const {
    const Entry& entry = entries_[place_of(op)];
    for (std::size_t word = 0; word < entry.rows.size(); ++word) {
      for (std::uint32_t rows = entry.rows[word]; rows != 0; rows &= rows - 1) {
        visit(Table[32 * word + count_trailing_zeros(rows)]);
      }
    }
  }

  /// That any one op has.
  [[nodiscard]] constexpr std::size_t most_rows() const { return most_rows_; }

 private:
  static_assert(Table.size() <= 256);

  // The op's name is a part of `ops` in its first row. With no pointer, it needs no relocation.
  struct Entry {
    std::array<std::uint32_t, (Table.size() + 31) / 32> rows = {};  // A bit for each.
    std::uint16_t start = 0;
    std::uint8_t size = 0;  // 0 if the entry is free.
    std::uint8_t first_row = 0;
    std::uint8_t row_count = 0;
  };

  [[nodiscard]] constexpr std::size_t place_of(std::string_view op) const {
    const std::size_t initial = op.empty() ? 0U : static_cast<unsigned char>(op.front());
    for (std::size_t place = op.size() * 31 + initial;; ++place) {
      const Entry& entry = entries_[place % Places];
      if (entry.size == 0 || (entry.size == op.size() &&
                              Table[entry.first_row].ops.substr(entry.start, entry.size) == op)) {
        return place % Places;
      }
    }
  }

  std::array<Entry, Places> entries_{};
  std::size_t most_rows_ = 0;
};

}  // namespace ophist::detail
