// Strings that need copying: those with escapes, in pieces, or with bytes that are not ASCII.
#include <algorithm>
#include <array>
#include <cstring>

#include "base/utf8.hpp"
#include "proto/scanner.hpp"

namespace ophist::detail {
namespace {

// The byte that a one-letter escape stands for, or 0.
constexpr std::array<char, 256> kSimpleEscapes = [] {
  constexpr std::string_view kLetters = "abfnrtv?\\'\"";
  constexpr std::string_view kBytes = "\a\b\f\n\r\t\v?\\'\"";
  std::array<char, 256> table{};
  for (std::size_t i = 0; i < kLetters.size(); ++i) {
    table[static_cast<unsigned char>(kLetters[i])] = kBytes[i];
  }
  return table;
}();

// Reads up to `most` digits, and returns how many there were.
int read_digits(const char*& p, const char* end, unsigned base, int most, std::uint32_t& value) {
  int count = 0;
  for (value = 0; count < most && p != end && digit_value(*p) < base; ++count) {
    value = value * base + digit_value(*p++);
  }
  return count;
}

// Joins a high surrogate with a low one that follows it as `\uXXXX`.
void join_surrogates(const char*& p, const char* end, std::uint32_t& code) {
  if (code < 0xD800 || code > 0xDBFF || end - p < 6 || p[0] != '\\' || p[1] != 'u') return;
  const char* after = p + 2;
  std::uint32_t low = 0;
  if (read_digits(after, end, 16, 4, low) != 4 || low < 0xDC00 || low > 0xDFFF) return;
  code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
  p = after;
}

}  // namespace

std::string_view Scanner::any_string(bool& ascii, bool keep) {
  unescaped_.set_size(0);
  while (at_string()) seek(append_quoted(p_, ascii, keep));
  return {unescaped_.data(), unescaped_.size()};
}

const char* Scanner::append_quoted(const char* quote, bool& ascii, bool keep) {
  // No escape is longer than the text it is written with, so room is made once for each stretch.
  constexpr std::ptrdiff_t kStretch = 512;
  constexpr std::size_t kOvershoot = 32;
  const char delimiter = *quote;
  const std::uint64_t delimiters = each_byte(static_cast<unsigned char>(delimiter));
  const char* const end = end_;
  const char* p = quote + 1;

  while (p != end) {
    if (!keep) unescaped_.set_size(0);
    char* out = unescaped_.room_for(kStretch + kOvershoot);
    for (const char* const pause = p + std::min(kStretch, end - p); p < pause;) {
      const std::uint64_t word = load_before(p, end);
      std::memcpy(out, &word, sizeof word);
      const std::uint64_t marks =
          mark_stops(word, mark_at_least(word, ' ') & mark_at_least(word ^ delimiters, 1) &
                               mark_other_than(word, '\\'));
      if (marks == 0) {
        p += 8;
        out += 8;
        continue;
      }
      p += first_mark(marks);
      out += first_mark(marks);
      if (p == end) break;
      if (*p == '\\') {
        const char simple = end - p > 1 ? kSimpleEscapes[static_cast<unsigned char>(p[1])] : '\0';
        if (simple != 0) {
          *out++ = simple;
          p += 2;
          continue;
        }
        p = append_escape(p, out);
      } else if (*p == delimiter) {
        unescaped_.set_size(static_cast<std::size_t>(out - unescaped_.data()));
        return p + 1;
      } else if (*p == '\n' || *p == '\0') {
        fail(quote,
             *p == '\n' ? "this string is not closed on its line" : "this string holds a NUL",
             "close the quote, or write the byte as an escape such as \\n");
        return end;
      } else {
        *out++ = *p++;
      }
      ascii = false;
    }
    unescaped_.set_size(static_cast<std::size_t>(out - unescaped_.data()));
  }
  expected("a closing quote", end);
  return end;
}

const char* Scanner::append_escape(const char* backslash, char*& out) {
  const char* p = backslash + 1;
  if (p == end_) return p;
  std::uint32_t value = 0;
  const char letter = *p;
  if (digit_value(letter) < 8) {
    read_digits(p, end_, 8, 3, value);
    *out++ = static_cast<char>(value);
    return p;
  }
  ++p;
  if (to_lower(letter) == 'x' && read_digits(p, end_, 16, 2, value) != 0) {
    *out++ = static_cast<char>(value);
    return p;
  }
  const int digits = letter == 'u' ? 4 : 8;
  if (to_lower(letter) == 'u' && read_digits(p, end_, 16, digits, value) == digits &&
      value <= 0x10FFFF) {
    join_surrogates(p, end_, value);
    out = put_utf8(out, value);
    return p;
  }
  fail(backslash, "this backslash does not start a valid escape",
       "write a backslash as \\\\, or use forward slashes in a Windows path");
  return end_;
}

}  // namespace ophist::detail
