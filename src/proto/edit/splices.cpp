#include "proto/edit/splices.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "base/strings.hpp"
#include "base/utf8.hpp"
#include "proto/scanner.hpp"

namespace ophist::detail {

void Splices::replace(std::size_t from, std::size_t to, std::string_view text) {
  OPHIST_ASSERT(from <= to);
  splices_.push_back({from, to, texts_.size(), text.size(), false});
  texts_ += text;
}

void Splices::insert_lines(std::size_t at, std::string_view text) {
  insert(at, text);
  splices_.back().needs_own_line = true;
}

std::string Splices::apply(std::string_view text, std::string_view line_end) {
  const auto before = [](const Splice& a, const Splice& b) { return a.from < b.from; };
  if (!std::is_sorted(splices_.begin(), splices_.end(), before)) {
    std::stable_sort(splices_.begin(), splices_.end(), before);
  }
  std::string result;
  result.reserve(text.size() + texts_.size() + 2 * splices_.size());
  const std::size_t preamble = preamble_size(text);
  const auto append = [&](std::string_view piece) {
    const auto in_word = [](char c) { return is_name_part(c) || c == '.'; };
    if (piece.empty()) return;
    const bool ends_marker = result.size() == preamble && preamble > kByteOrderMark.size();
    const bool ends_word = !result.empty() && in_word(result.back());
    if (ends_marker ? !is_space(piece[0]) : ends_word && in_word(piece[0])) result += ' ';
    result += piece;
  };

  std::size_t done = 0;
  for (const Splice& splice : splices_) {
    if (splice.from > done) append(text.substr(done, splice.from - done));
    done = std::max(done, splice.to);
    if (splice.needs_own_line && !result.empty() && result.back() != '\n' &&
        result != kByteOrderMark) {
      result += line_end;
    }
    append(std::string_view(texts_).substr(splice.text, splice.size));
  }
  append(text.substr(done));
  return result;
}

}  // namespace ophist::detail
