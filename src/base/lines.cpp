#include "base/lines.hpp"

#include <algorithm>
#include <string>

#include "base/utf8.hpp"
#include "ophist/console.hpp"

namespace ophist::detail {
namespace {

constexpr std::size_t kExcerptReach = 60;  // Bytes shown on each side of the place.

std::string excerpt_part(std::string_view bytes) {
  std::string text(bytes);
  std::replace(text.begin(), text.end(), '\t', ' ');
  return printable(text);
}

std::size_t count_characters(std::string_view utf8) {
  std::size_t count = 0;
  for (; !utf8.empty(); ++count) utf8.remove_prefix(character_size(utf8));
  return count;
}

std::size_t count_line_feeds(std::string_view text) {
  // Compilers vectorise a loop of a fixed length whose count fits in a byte.
  constexpr std::size_t kStride = 240;
  std::size_t count = 0;
  for (; text.size() >= kStride; text.remove_prefix(kStride)) {
    unsigned char in_stride = 0;
#pragma GCC unroll 15
    for (std::size_t i = 0; i < kStride; ++i) {
      in_stride = static_cast<unsigned char>(in_stride + (text[i] == '\n' ? 1 : 0));
    }
    count += in_stride;
  }
  return count + static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n'));
}

}  // namespace

Location LineCounter::locate(std::size_t offset) {
  offset = std::min(offset, text_.size());
  if (offset < counted_) *this = LineCounter(text_, file_);
  const std::string_view before = text_.substr(0, offset);
  const std::string_view uncounted = before.substr(counted_);
  if (const std::size_t last = uncounted.rfind('\n'); last != std::string_view::npos) {
    line_ += count_line_feeds(uncounted);
    line_start_ = counted_ + last + 1;
  }
  counted_ = offset;

  Location location;
  location.file = file_;
  location.line = line_;
  location.column = offset - line_start_ + 1;
  location.offset = offset;

  std::size_t from = line_start_;
  if (offset - from > kExcerptReach) {
    from = character_start(text_, offset - kExcerptReach);
    location.excerpt = "...";
  }
  location.excerpt += excerpt_part(before.substr(from));
  location.caret = count_characters(location.excerpt);

  std::string_view after = text_.substr(offset, kExcerptReach + 1);
  after = after.substr(0, after.find_first_of("\r\n"));
  const bool clipped = after.size() > kExcerptReach;
  if (clipped) after = after.substr(0, character_start(after, kExcerptReach));
  location.excerpt += excerpt_part(after) + (clipped ? "..." : "");
  return location;
}

}  // namespace ophist::detail
