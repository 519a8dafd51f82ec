#include "base/sentence.hpp"

#include "base/utf8.hpp"

namespace ophist::detail {

std::string sentence(std::initializer_list<SentencePart> parts) {
  constexpr std::size_t kLongestQuoted = 120;
  std::string text;
  for (const SentencePart& part : parts) {
    if (part.kind == SentencePart::Kind::kNumber) {
      text += std::to_string(part.size);
    } else if (part.kind == SentencePart::Kind::kText) {
      text.append(part.bytes, part.size);
    } else {
      const bool is_cut = part.size > kLongestQuoted;
      text.append("'").append(
          part.bytes,
          is_cut ? character_start({part.bytes, part.size}, kLongestQuoted) : part.size);
      text.append(is_cut ? "...'" : "'");
    }
  }
  return text;
}

std::string in_quotes(std::string_view text) { return sentence({Quoted{text}}); }

}  // namespace ophist::detail
