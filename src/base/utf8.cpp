#include "base/utf8.hpp"

#include "base/words.hpp"

namespace ophist::detail {
namespace {

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

}  // namespace

std::size_t character_size(std::string_view text) {
  if (text.empty()) return 0;
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (text.size() < size) return 0;
  std::uint32_t code = lead & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    if (!is_continuation(text[i])) return 0;
    code = code << 6 | (static_cast<unsigned char>(text[i]) & 0x3FU);
  }
  const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return overlong || surrogate || code > 0x10FFFF ? 0 : size;
}

bool is_utf8(std::string_view text) {
  const char* p = text.data();
  const char* const end = p + text.size();
  while (p != end) {
    while (end - p > 16 && ((load64(p) | load64(p + 8)) & kMarks) == 0) p += 16;
    const bool near_end = end - p <= 16 && text.size() >= 16;
    if (near_end && ((load64(end - 16) | load64(end - 8)) & kMarks) == 0) return true;
    const std::size_t size = character_size({p, static_cast<std::size_t>(end - p)});
    if (size == 0) return false;
    p += size;
  }
  return true;
}

std::size_t character_start(std::string_view text, std::size_t offset) {
  for (int i = 0; i < 3 && offset > 0 && offset < text.size(); ++i) {
    if (is_continuation(text[offset])) --offset;
  }
  return offset;
}

char* put_utf8(char* out, std::uint32_t code_point) {
  if (code_point < 0x80) {
    *out++ = static_cast<char>(code_point);
    return out;
  }
  unsigned following = code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
  *out++ = static_cast<char>(0xFF80U >> following | code_point >> 6 * following);
  while (following-- > 0) *out++ = static_cast<char>(0x80U | (code_point >> 6 * following & 0x3FU));
  return out;
}

}  // namespace ophist::detail
