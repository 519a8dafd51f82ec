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

constexpr std::size_t kStretch = 64;

// Bit n is set if byte n of a stretch is a backslash, the delimiter or a control character.
// Clears `ascii` if any byte is not.
std::uint64_t find_stops(const char* bytes, char delimiter, bool& ascii) {
  std::uint64_t stops = 0;
  std::uint64_t all = 0;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kStretch; i += 8) {
    const std::uint64_t word = load64(bytes + i);
    const std::uint64_t low = word & ~kMarks;
    const std::uint64_t plain = mark_at_least(low, ' ') &
                                mark_other_than(low, static_cast<unsigned char>(delimiter)) &
                                mark_other_than(low, '\\');
    stops |= gather_marks(~(plain | word) & kMarks) << i;
    all |= word;
  }
  ascii &= (all & kMarks) == 0;
  return stops;
}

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

// All the stops in a stretch are found first, so that where the next escape is needs no guessing.
const char* Scanner::append_quoted(const char* quote, bool& ascii, bool keep) {
  std::array<char, 2 * kStretch> padded;
  for (const char* p = quote + 1; p != end_;) {
    if (!keep) unescaped_.set_size(0);
    const char* bytes = p;
    if (OPHIST_UNLIKELY(static_cast<std::size_t>(end_ - p) < padded.size())) {
      std::fill(std::copy(p, end_, padded.begin()), padded.end(), '\0');
      bytes = padded.data();
    }
    // No escape is longer than its text, and each copy takes a whole stretch, to keep part of it.
    char* out = unescaped_.room_for(3 * kStretch);
    std::size_t done = 0;
    for (std::uint64_t stops = find_stops(bytes, *quote, ascii); done < kStretch;) {
      const std::uint64_t ahead = stops >> done;
      const std::size_t plain = ahead != 0 ? count_trailing_zeros(ahead) : kStretch - done;
      std::memcpy(out, bytes + done, kStretch);
      out += plain;
      done += plain;
      if (ahead == 0) break;

      const char stop = bytes[done];
      if (stop == '\\') {
        *out = kSimpleEscapes[static_cast<unsigned char>(bytes[done + 1])];
        if (OPHIST_LIKELY(*out != 0)) {
          ++out;
          done += 2;
          continue;
        }
        ascii = false;
        done = static_cast<std::size_t>(append_escape(p + done, out) - p);
      } else if (stop == *quote) {
        unescaped_.set_size(static_cast<std::size_t>(out - unescaped_.data()));
        return p + done + 1;
      } else if (stop == '\n' || stop == '\0') {
        return fail_unclosed(quote, p + done);
      } else {
        *out++ = bytes[done++];
      }
    }
    unescaped_.set_size(static_cast<std::size_t>(out - unescaped_.data()));
    p += done;
  }
  return fail_unclosed(quote, end_);
}

const char* Scanner::fail_unclosed(const char* quote, const char* stop) {
  if (stop == end_) {
    expected("a closing quote", end_);
  } else {
    fail(quote, *stop == '\n' ? "this string is not closed on its line" : "this string holds a NUL",
         "close the quote, or write the byte as an escape such as \\n");
  }
  return end_;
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
