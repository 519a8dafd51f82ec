#include "history/source/lexer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/strings.hpp"
#include "base/utf8.hpp"
#include "base/words.hpp"
#include "history/source/escapes.hpp"

namespace ophist::detail {
namespace {

// The letters and digits that `text` ends with, or its last few if there are many.
std::string_view literal_prefix(std::string_view text) {
  constexpr std::size_t kLongerThanAny = 4;
  std::size_t size = 0;
  while (size < std::min(text.size(), kLongerThanAny) &&
         is_name_part(text[text.size() - 1 - size])) {
    ++size;
  }
  return text.substr(text.size() - size);
}

bool is_character_prefix(std::string_view prefix) {
  return prefix.empty() || prefix == "u8" || prefix == "u" || prefix == "U" || prefix == "L";
}

bool is_raw_prefix(std::string_view prefix) {
  return ends_with(prefix, "R") && is_character_prefix(prefix.substr(0, prefix.size() - 1));
}

}  // namespace

bool is_joined_line_end(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return ends_with(before, "\\") || ends_with(before, "\\\r");
}

SourceLexer::SourceLexer(std::string_view text, std::size_t offset)
    : text_(text), p_(text.data() + offset), end_(text.data() + text.size()) {
  if (starts_with(text_, kByteOrderMark) && offset == 0) {
    p_ += kByteOrderMark.size();
  }
}

OPHIST_INLINE SourceLexer::Stops SourceLexer::stops_of(char byte) {
  static constexpr std::array<Stops, 256> kStops = [] {
    std::array<Stops, 256> stops{};
    for (unsigned char c = 'A'; c <= 'z'; ++c) {
      if (is_name_start(static_cast<char>(c))) stops[c] = kNameStart;
    }
    stops['R'] |= kCapitalR;
    stops['"'] = stops['\''] = stops['/'] = kQuoteOrSlash;
    stops['#'] = kHash;
    stops['('] = stops[')'] = kParenthesis;
    stops['\n'] = kLineFeed;
    return stops;
  }();
  return kStops[static_cast<unsigned char>(byte)];
}

// Moves to the next byte of `stops` that is outside comments and literals. False at the end.
bool SourceLexer::find_in_code(Stops stops) {
  const Stops wanted = stops | kQuoteOrSlash;
  for (;;) {
    const char* p = p_;
    while (end_ - p >= 4 &&
           ((stops_of(p[0]) | stops_of(p[1]) | stops_of(p[2]) | stops_of(p[3])) & wanted) == 0) {
      p += 4;
    }
    while (p != end_ && (stops_of(*p) & wanted) == 0) ++p;
    p_ = p;
    if (p == end_ || stops_of(*p) != kQuoteOrSlash) return p != end_;
    if (*p != '/') {
      skip_quoted();
    } else if (!skip_comment()) {
      ++p_;
    }
  }
}

bool SourceLexer::find_in_live_code(Stops stops) {
  while (find_in_code(stops | kHash)) {
    if (*p_ != '#') return true;
    pass_directives();
  }
  return false;
}

std::string_view SourceLexer::next_word_at(Stops stops) {
  while (find_in_live_code(stops)) {
    const bool is_whole = p_ == text_.data() || !is_name_part(p_[-1]);
    const std::string_view found = take_name_parts();
    if (is_whole) return found;
  }
  return {};
}

void SourceLexer::skip_arguments() {
  for (parentheses_ = 0; find_in_live_code(kParenthesis); ++p_) {
    if (*p_ == '(') {
      ++parentheses_;
    } else if (parentheses_-- == 0) {
      break;
    }
  }
  skip_to_token();  // The ')' may be under a condition that opened among the arguments.
}

std::string_view SourceLexer::take_name_parts() {
  const char* const start = p_;
  p_ = std::find_if_not(p_, end_, [](char c) { return is_name_part(c); });
  return {start, static_cast<std::size_t>(p_ - start)};
}

// A line comment stops before its line feed, which may end a directive.
bool SourceLexer::skip_comment() {
  if (starts_with(rest(), "//")) {
    std::size_t end = text_.find('\n', offset());
    while (end != std::string_view::npos && is_joined_line_end(text_, end)) {
      end = text_.find('\n', end + 1);
    }
    p_ = text_.data() + std::min(end, text_.size());
    return true;
  }
  if (!starts_with(rest(), "/*")) return false;
  const std::size_t end = rest().find("*/", 2);
  if (end == std::string_view::npos) {
    fail_at(offset(), "this comment is never closed");
  } else {
    p_ += end + 2;
  }
  return true;
}

void SourceLexer::skip_quoted() {
  const std::string_view prefix = literal_prefix(text_.substr(0, offset()));
  if (*p_ == '"' && is_raw_prefix(prefix)) {
    take_raw_string();
  } else if (*p_ == '\'' && !is_character_prefix(prefix)) {
    ++p_;  // It separates digits, as in 1'000.
  } else {
    take_quoted();
  }
}

// The text between the quotes. A quote that is not closed on its line, as in prose under `#if 0`,
// ends with the line and has no text.
std::optional<std::string_view> SourceLexer::take_quoted() {
  const char quote = *p_;
  const char* const start = p_ + 1;
  const char* p = start;
  for (; p != end_ && *p != quote && *p != '\n'; ++p) {
    if (*p != '\\' || end_ - p < 2) continue;
    p += end_ - p > 2 && p[1] == '\r' && p[2] == '\n' ? 2 : 1;
  }
  p_ = p;
  if (p == end_ || *p != quote) return std::nullopt;
  ++p_;
  return std::string_view(start, static_cast<std::size_t>(p - start));
}

std::string_view SourceLexer::take_raw_string() {
  constexpr std::size_t kLongestDelimiter = 16;
  const std::string_view literal = rest();
  const std::size_t open = literal.substr(0, kLongestDelimiter + 2).find('(');
  std::size_t close = open;
  while (close != std::string_view::npos) {
    close = literal.find(')', close + 1);
    if (close == std::string_view::npos || close + open >= literal.size()) break;
    if (literal[close + open] != '"') continue;
    if (literal.substr(close + 1, open - 1) != literal.substr(1, open - 1)) continue;
    p_ += close + open + 1;
    return literal.substr(open + 1, close - open - 1);
  }
  fail_at(offset(), "this raw string is never closed");
  return {};
}

char SourceLexer::skip_to_token() {
  for (;;) {
    const char* start = p_;
    while (start != end_ && is_space(*start)) ++start;
    p_ = start;
    if (p_ == end_) return 0;
    if (*p_ == '/') {
      skip_comment();
    } else if (*p_ == '\\' && end_ - p_ > 1 && (p_[1] == '\n' || p_[1] == '\r')) {
      ++p_;
    } else if (*p_ == '#' && starts_directive(text_, offset())) {
      pass_directives();
    }
    if (p_ == start) break;
  }
  const std::size_t doubt = conditions_.innermost().doubt;
  if (OPHIST_UNLIKELY(doubt > watched_ + 1)) note_doubt(doubt - 1);
  return *p_;
}

std::string_view SourceLexer::word() {
  peek();
  return take_name_parts();
}

// If a narrow string literal is next, moves to its opening quote.
bool SourceLexer::at_string() {
  const char first = peek();
  if (first != 'R' && first != 'u') return first == '"';
  std::size_t prefix = starts_with(rest(), "u8") ? 2 : 0;
  if (starts_with(rest().substr(prefix), "R")) ++prefix;
  if (!starts_with(rest().substr(prefix), "\"")) return false;
  p_ += prefix;
  return true;
}

// The value of one literal. It is in `decoded` if it differs from the text.
std::string_view SourceLexer::read_literal(std::string& decoded) {
  const std::size_t quote = offset();
  decoded.clear();
  if (quote != 0 && p_[-1] == 'R') {
    const std::string_view raw = take_raw_string();
    if (raw.find('\r') == std::string_view::npos) return raw;
    append_with_line_feeds(raw, decoded);
    return decoded;
  }
  const std::optional<std::string_view> body = take_quoted();
  if (body && body->find('\\') == std::string_view::npos) return *body;
  if (!body) {
    fail_at(quote, "this string is not closed on its line");
  } else if (!append_unescaped(*body, Escapes::kCompiler, decoded)) {
    fail_at(quote, "this string has an escape that is not valid");
  }
  return decoded;
}

std::optional<std::string_view> SourceLexer::string() {
  // A shortcut for the usual argument: one literal with no escape, and then the ')'.
  if (peek() == '"') {
    const char* const stop = find_stop(p_ + 1, end_, [](std::uint64_t word) {
      return mark_stops(word, mark_at_least(word, ' ') & mark_other_than(word, '"') &
                                  mark_other_than(word, '\\'));
    });
    if (end_ - stop >= 2 && stop[0] == '"' && stop[1] == ')') {
      const char* const start = std::exchange(p_, stop + 1) + 1;
      return std::string_view(start, static_cast<std::size_t>(stop - start));
    }
  }
  if (!at_string()) return std::nullopt;
  const std::string_view first = read_literal(decoded_);
  bool has_more = at_string();
  if (!has_more && first.data() != decoded_.data()) return first;
  for (joined_ = first; has_more; has_more = at_string()) joined_ += read_literal(decoded_);
  return strings_.copy(std::string_view(joined_).substr(0, joined_.find('\0')));
}

void SourceLexer::fail(std::size_t offset, Error error) {
  p_ = end_;
  if (failure_) return;
  error.location.offset = offset;
  failure_ = std::move(error);
}

void SourceLexer::fail_at(std::size_t offset, const char* message, ErrorCode code) {
  fail(offset, Error(code, message));
}

}  // namespace ophist::detail
