// Spans of a text that are replaced, given in any order.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ophist::detail {

/// Spans may overlap: a byte goes if any of them has it, and all new text is written. New text for
/// one offset is written in the order in which it was given.
class Splices {
 public:
  void replace(std::size_t from, std::size_t to, std::string_view text);
  void cut(std::size_t from, std::size_t to) { replace(from, to, {}); }
  void insert(std::size_t at, std::string_view text) { replace(at, at, text); }
  /// As insert(), but it first ends the line if there is anything on it.
  void insert_lines(std::size_t at, std::string_view text);

  /// Puts a space where two words, or a debug marker and a field, would otherwise run together.
  std::string apply(std::string_view text, std::string_view line_end);

 private:
  struct Splice {
    std::size_t from;
    std::size_t to;
    std::size_t text;  // Where its text is in `texts_`.
    std::size_t size;
    bool needs_own_line;
  };

  std::vector<Splice> splices_;
  std::string texts_;
};

}  // namespace ophist::detail
