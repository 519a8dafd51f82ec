// From a byte offset, the only position that parsers keep, to a line and column.
#pragma once

#include <cstddef>
#include <string_view>

#include "ophist/error.hpp"

namespace ophist::detail {

/// Offsets asked for in rising order cost one pass over the text in all.
class LineCounter {
 public:
  LineCounter(std::string_view text, std::string_view file) : text_(text), file_(file) {}

  Location locate(std::size_t offset);

 private:
  std::string_view text_;
  std::string_view file_;
  std::size_t counted_ = 0;  // The offset that the next two describe.
  std::size_t line_ = 1;
  std::size_t line_start_ = 0;
};

}  // namespace ophist::detail
