// From an op to its rows in a constant table. The compiler works it out.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace ophist::detail {

class RowsByOp {
 public:
  /// Each row has `ops`, with a space between each two.
  template <class Row, std::size_t Size>
  constexpr explicit RowsByOp(const std::array<Row, Size>& table) {
    static_assert(Size <= 64, "each row needs a bit");
    for (std::size_t row = 0; row < Size; ++row) {
      for (std::string_view ops = table[row].ops; !ops.empty();) {
        const std::string_view op = ops.substr(0, ops.find(' '));
        ops.remove_prefix(std::min(op.size() + 1, ops.size()));
        Entry& entry = entries_[place_of(op)];
        entry = Entry{op, entry.rows | std::uint64_t{1} << row};
      }
    }
  }

  /// Bit n stands for row n.
  [[nodiscard]] constexpr std::uint64_t rows_of(std::string_view op) const {
    return entries_[place_of(op)].rows;
  }

 private:
  struct Entry {
    std::string_view op;
    std::uint64_t rows = 0;
  };

  [[nodiscard]] constexpr std::size_t place_of(std::string_view op) const {
    const std::size_t initial = op.empty() ? 0U : static_cast<unsigned char>(op.front());
    for (std::size_t place = op.size() * 31 + initial;; ++place) {
      place %= entries_.size();
      if (entries_[place].rows == 0 || entries_[place].op == op) return place;
    }
  }

  std::array<Entry, 256> entries_{};  // A table may have about half as many ops.
};

}  // namespace ophist::detail
