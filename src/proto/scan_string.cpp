// Strings that need copying: those with escapes, in pieces, or with bytes that are not ASCII.
#include <algorithm>
#include <array>
#include <bitset>
#include <cstring>

#include "base/utf8.hpp"
#include "proto/dense_escapes.hpp"
#include "proto/scanner.hpp"

namespace ophist::detail {
namespace {

constexpr std::size_t kStringSpan = 64;

// Bit n is set if byte n of a span is a backslash, the delimiter or a control character.
// Clears `ascii` if any byte is not ASCII.
OPHIST_INLINE std::uint64_t find_string_stops(const char* bytes, char delimiter, bool& ascii) {
  // Flipping these low bits turns the delimiter into a space, and keeps control characters below
  // that and all other bytes above. One comparison then finds both.
  const std::uint64_t flips = each_byte(static_cast<unsigned char>(delimiter ^ ' '));
  std::uint64_t plain_bits = 0;
  std::uint64_t all = 0;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kStringSpan; i += 8) {
    const std::uint64_t word = load64(bytes + i);
    // Without their top bits, no byte carries into the next in the additions that make the marks.
    const std::uint64_t low = word & ~kMarks;
    const std::uint64_t plain = mark_at_least(low ^ flips, ' ' + 1) & mark_other_than(low, '\\');
    // A byte that had its top bit is plain, whatever the rest of it looked like.
    plain_bits |= gather_marks((plain | word) & kMarks) << i;
    all |= word;
  }
  ascii &= (all & kMarks) == 0;
  return ~plain_bits;
}

// Copies plain bytes and one-letter escapes from offset `done` of a span, and returns the offset
// that it reached. That is inside the span only if something else is there. All the stops are known
// first, so that where the next escape is needs no guessing. It reads and writes up to two spans.
OPHIST_INLINE std::size_t copy_span(const char* bytes, std::uint64_t stops, std::size_t done,
                                    char*& out) {
  for (; done < kStringSpan; done += 2) {
    const std::uint64_t ahead = stops >> done;
    const std::size_t plain = ahead != 0 ? count_trailing_zeros(ahead) : kStringSpan - done;
    std::memcpy(out, bytes + done, kStringSpan);  // A fixed size is quicker than the exact one.
    out += plain;
    done += plain;
    if (ahead == 0 || bytes[done] != '\\') break;
    *out = kSimpleEscapes[static_cast<unsigned char>(bytes[done + 1])];
    if (*out == 0) break;
    ++out;
  }
  return done;
}

// The text at `p`, or a copy with zeros after it if two spans there would run past `end`.
OPHIST_INLINE const char* two_spans_at(const char* p, const char* end,
                                       std::array<char, 2 * kStringSpan>& padded) {
  if (OPHIST_LIKELY(static_cast<std::size_t>(end - p) >= padded.size())) return p;
  std::fill(std::copy(p, end, padded.begin()), padded.end(), '\0');
  return padded.data();
}

// Hands the parts of one string that are mostly escapes to unescape_dense().
class DenseParts {
 public:
  // Only a string in double quotes is ever handed over.
  DenseParts(const char* quote, const char* end)
      : untried_(*quote == '"' ? quote : end), end_(end) {}

  // Whether to hand over the text at `p`, which is in a span that has these `stops`.
  [[nodiscard]] bool is_worth_trying(const char* p, std::uint64_t stops) const {
    constexpr std::size_t kStopsInDenseSpan = 6;
    return p >= untried_ && static_cast<std::size_t>(end_ - p) > kDenseOverrun &&
           std::bitset<64>(stops).count() >= kStopsInDenseSpan;
  }

  // Returns how far it got. No text is tried twice, which bounds the work that is wasted.
  template <class Bytes>
  OPHIST_NOINLINE const char* append(const char* p, Bytes& bytes) {
    constexpr std::size_t kMostAtOnce = 16384;  // With its output, this stays in the cache.
    const std::size_t readable = static_cast<std::size_t>(end_ - p) - kDenseOverrun;
    // A string ends on its own line, and in printed text only just before the end of it.
    std::string_view text(p, std::min(readable, kMostAtOnce));
    text = text.substr(0, text.find('\n'));
    untried_ = p + text.size();
    char* out = bytes.room_for(text.size());
    p = unescape_dense(p, untried_, out);
    bytes.set_size(static_cast<std::size_t>(out - bytes.data()));
    return p;
  }

 private:
  const char* untried_;
  const char* end_;
};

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

std::string_view Scanner::quoted(bool& ascii, bool keep) {
  unescaped_.set_size(0);
  while (at_string()) seek(append_quoted(p_, ascii, keep));
  return {unescaped_.data(), unescaped_.size()};
}

const char* Scanner::append_quoted(const char* quote, bool& ascii, bool keep) {
  std::array<char, 2 * kStringSpan> padded;
  DenseParts dense(quote, end_);
  for (const char* p = quote + 1; p != end_;) {
    if (!keep) unescaped_.set_size(0);
    const char* const bytes = two_spans_at(p, end_, padded);
    const std::uint64_t stops = find_string_stops(bytes, *quote, ascii);
    char* out = unescaped_.room_for(3 * kStringSpan);  // No escape is longer than its text.
    bool is_dense = false;
    std::size_t done = 0;
    while (!is_dense && (done = copy_span(bytes, stops, done, out)) < kStringSpan) {
      const char stop = bytes[done];
      if (stop == *quote) {
        unescaped_.set_size(static_cast<std::size_t>(out - unescaped_.data()));
        return p + done + 1;
      }
      if (stop == '\n' || stop == '\0') return fail_unclosed(quote, p + done);
      if (stop == '\\') {
        ascii = false;
        char* after = out;  // A copy, so that `out` can stay in a register.
        done = static_cast<std::size_t>(append_escape(p + done, after) - p);
        out = after;
        is_dense = dense.is_worth_trying(p + done, stops);
      } else {
        *out++ = bytes[done++];
      }
    }
    unescaped_.set_size(static_cast<std::size_t>(out - unescaped_.data()));
    p = is_dense ? dense.append(p + done, unescaped_) : p + done;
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
