// A file that definitions were decoded from, and where in it they stand.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "history/decode_ops.hpp"
#include "ophist/place.hpp"

namespace ophist::detail {

struct OpFile {
  /// Keeps the offsets of the definitions in `decoding` from `first` on, as those of this file.
  void keep_starts(const Decoding& decoding, std::size_t first);

  /// As OpList::locate().
  [[nodiscard]] std::vector<Location> locate(const std::vector<Place>& places) const;

  std::string name;
  std::string_view bytes;
  OpFormat format = OpFormat::kText;
  std::vector<Cell> starts = {};  ///< The offset of each definition.
};

}  // namespace ophist::detail
