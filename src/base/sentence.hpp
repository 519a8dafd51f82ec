// Putting the text of a message together. Adding up std::strings would take several times the code.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

#include "base/compiler.hpp"

namespace ophist::detail {

/// Text to show in single quotes, cut short if it is long.
struct Quoted {
  std::string_view text;
};

/// Text, Quoted text or a number. It does not own the text.
struct SentencePart {
  enum class Kind { kText, kQuoted, kNumber };

  OPHIST_INLINE SentencePart(std::string_view text) : bytes(text.data()), size(text.size()) {}
  OPHIST_INLINE SentencePart(const char* text) : SentencePart(std::string_view(text)) {}
  OPHIST_INLINE SentencePart(const std::string& text) : bytes(text.data()), size(text.size()) {}
  OPHIST_INLINE SentencePart(Quoted quoted)
      : bytes(quoted.text.data()), size(quoted.text.size()), kind(Kind::kQuoted) {}
  OPHIST_INLINE SentencePart(std::size_t number) : size(number), kind(Kind::kNumber) {}

  const char* bytes = nullptr;
  std::size_t size;  ///< Or the number.
  Kind kind = Kind::kText;
};

std::string sentence(std::initializer_list<SentencePart> parts);

/// Quoted text alone.
std::string in_quotes(std::string_view text);

}  // namespace ophist::detail
