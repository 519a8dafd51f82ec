#include "proto/text_out.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/words.hpp"
#include "proto/floats.hpp"

namespace ophist::detail {
namespace {

std::uint64_t escape_stops(std::uint64_t word) {
  return mark_stops(word, mark_between(word, ' ', '~') & mark_other_than(word, '"') &
                              mark_other_than(word, '\'') & mark_other_than(word, '\\'));
}

char* put_escape(char* out, char byte) {
  *out++ = '\\';
  if (byte == '\n' || byte == '\r' || byte == '\t') {
    *out++ = byte == '\n' ? 'n' : byte == '\r' ? 'r' : 't';
  } else if (byte == '"' || byte == '\'' || byte == '\\') {
    *out++ = byte;
  } else {
    for (const unsigned shift : {6U, 3U, 0U}) {
      *out++ = static_cast<char>('0' + (unsigned{static_cast<unsigned char>(byte)} >> shift & 7U));
    }
  }
  return out;
}

// Needs room for four times the bytes, and a word more.
char* put_escaped(char* out, std::string_view bytes) {
  const char* p = bytes.data();
  const char* const end = p + bytes.size();
  while (p != end) {
    const std::uint64_t word = load_before(p, end);
    std::memcpy(out, &word, sizeof word);
    const std::uint64_t marks = escape_stops(word);
    const std::size_t plain = marks == 0 ? 8 : first_mark(marks);
    p += plain;
    out += plain;
    if (marks != 0 && p != end) out = put_escape(out, *p++);
  }
  return out;
}

}  // namespace

void TextOut::string(std::string_view bytes) {
  constexpr std::size_t kBytesAtOnce = 4096;
  advance_to(put(room_for(1), "\""));
  for (std::size_t done = 0; done < bytes.size(); done += kBytesAtOnce) {
    const std::string_view stretch = bytes.substr(done, kBytesAtOnce);
    advance_to(put_escaped(room_for(4 * stretch.size() + 8), stretch));
  }
  word("\"");
}

// Most strings are names of under 16 bytes with nothing to escape.
void TextOut::padded_string(std::string_view bytes) {
  const std::size_t size = bytes.size();
  if (size - 1 >= sizeof(Padded) - 1) return string(bytes);
  const Padded mask = Padded::mask(size);
  const Padded text = {load64(bytes.data()), load64(bytes.data() + (size & 8))};
  if (((escape_stops(text.low) & mask.low) | (escape_stops(text.high) & mask.high)) != 0) {
    return string(bytes);
  }
  char* const out = put(room_for(sizeof text + 3), "\"");
  std::memcpy(out, &text, sizeof text);
  advance_to(put(out + size, "\"\n"));
}

template <class Format>
void TextOut::number(const Format& format) {
  advance_to(put(format(room_for(kLongestNumber + 2)), "\n"));
}

void TextOut::integer(std::int64_t value) {
  number([&](char* out) { return std::to_chars(out, out + kLongestNumber, value).ptr; });
}

void TextOut::unsigned_integer(std::uint64_t value) {
  number([&](char* out) { return std::to_chars(out, out + kLongestNumber, value).ptr; });
}

void TextOut::floating(float value) {
  number([&](char* out) { return format_float(out, value); });
}

void TextOut::floating(double value) {
  number([&](char* out) { return format_double(out, value); });
}

void TextOut::scalar(const pbtxt::Scalar& value) {
  if (value.kind == pbtxt::Scalar::Kind::kString) return string(value.text);
  if (value.negative) advance_to(put(room_for(1), "-"));
  word(value.without_sign());
}

void TextOut::lines(std::string_view text) {
  while (!text.empty()) {
    const std::string_view first = text.substr(0, text.find('\n'));
    line(first, "\n");
    text.remove_prefix(std::min(first.size() + 1, text.size()));
  }
}

std::string TextOut::take() {
  text_.resize(size_);
  size_ = depth_ = 0;
  return std::exchange(text_, {});
}

// A string fills what it grows by, so it grows a step at a time, while the step is in the cache.
void TextOut::grow(std::size_t size) {
  const std::size_t wanted = size_ + size + std::clamp<std::size_t>(size_, 128, 8192);
  if (wanted > text_.capacity()) text_.reserve(std::max(wanted, 2 * text_.capacity()));
  text_.resize(wanted);
}

}  // namespace ophist::detail
