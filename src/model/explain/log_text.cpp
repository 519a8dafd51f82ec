#include "model/explain/log_text.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/strings.hpp"

namespace ophist::detail {
namespace {

constexpr std::size_t kLongestLogWord = 300;
constexpr char kEscapeCharacter = '\x1B';

// A character of the clean log, and how many bytes of the raw one stand for it.
struct Decoded {
  char character;
  std::size_t size;
};

// `digits` of `base`, after `offset` bytes. What is not ASCII is of no use here, and becomes '?'.
Decoded decode_number(std::string_view text, std::size_t offset, std::size_t digits,
                      unsigned base) {
  unsigned code = 0;
  for (std::size_t i = offset; i < offset + digits; ++i) {
    if (i >= text.size() || digit_value(text[i]) >= base) return {' ', offset};
    code = code * base + digit_value(text[i]);
  }
  const char character = code < 0x80 ? static_cast<char>(code) : '?';
  return {is_space(character) ? ' ' : character, offset + digits};
}

// Each layer of JSON or of repr() doubles the backslashes.
Decoded decode_escape(std::string_view text) {
  const std::size_t slashes = std::min(text.find_first_not_of('\\'), text.size());
  const char letter = slashes < text.size() ? text[slashes] : '\0';
  if (letter == 'n' || letter == 't' || letter == 'r') return {' ', slashes + 1};
  if (letter == 'u') return decode_number(text, slashes + 1, 4, 16);
  if (letter == 'x') return decode_number(text, slashes + 1, 2, 16);
  if (letter == '0') return decode_number(text, slashes, 3, 8);
  return {'\0', slashes};
}

// How web pages, word processors and syslog spell some characters.
constexpr std::pair<std::string_view, char> kLogSpellings[] = {
    {"&lt;", '<'},          {"&gt;", '>'},          {"&quot;", '\''},       {"&apos;", '\''},
    {"&#39;", '\''},        {"&#x27;", '\''},       {"&#34;", '\''},        {"&nbsp;", ' '},
    {"\xE2\x80\x98", '\''}, {"\xE2\x80\x99", '\''}, {"\xE2\x80\x9C", '\''}, {"\xE2\x80\x9D", '\''},
    {"\xC2\xA0", ' '},      {"#012", ' '},          {"#011", ' '},
};

Decoded decode_log_character(std::string_view text) {
  const char first = text[0];
  if (first == '\\') return decode_escape(text);
  if (first == '&' || first == '#' || first == '\xE2' || first == '\xC2') {
    for (const auto& [spelling, character] : kLogSpellings) {
      if (starts_with(text, spelling)) return {character, spelling.size()};
    }
  }
  if (first == '\r') return {starts_with(text, "\r\n") ? '\0' : '\n', 1};
  return {first != '\n' && is_space(first) ? ' ' : first, 1};
}

// The size of the `[1;31m` that follows an escape character.
std::size_t colour_code_size(std::string_view text) {
  if (!starts_with(text, "[")) return 0;
  return std::min(text.find_first_not_of("0123456789;", 1), text.size() - 1) + 1;
}

// How much of the start of `line` is the logger's prefix: the whole words that `lead` also starts
// with. Any number matches any other, as the time and the line number differ.
std::size_t prefix_size(std::string_view line, std::string_view lead) {
  constexpr std::size_t kLongestPrefix = 400;
  lead = lead.substr(0, kLongestPrefix);
  const auto end_of_run = [](std::string_view text, std::size_t at) {
    const char* const run = is_digit(text[at]) ? "0123456789" : " ";
    return std::max(at + 1, std::min(text.find_first_not_of(run, at), text.size()));
  };
  std::size_t size = 0;
  std::size_t in_lead = std::min(lead.find_first_not_of(' '), lead.size());
  for (std::size_t at = 0; at < line.size() && in_lead < lead.size();) {
    const bool are_digits = is_digit(line[at]) && is_digit(lead[in_lead]);
    if (!are_digits && line[at] != lead[in_lead]) break;
    if (line[at] == ' ') size = at;
    at = end_of_run(line, at);
    in_lead = end_of_run(lead, in_lead);
  }
  return size;
}

bool is_log_word_part(char c) { return is_name_part(c) || c == '-'; }
bool is_node_path_part(char c) { return is_log_word_part(c) || c == '/' || c == '.'; }

}  // namespace

std::string clean_log(std::string_view log) {
  // PowerShell writes UTF-16, which for ASCII only adds zeros.
  std::string narrow;
  if (log.find('\0') != std::string_view::npos) {
    std::remove_copy(log.begin(), log.end(), std::back_inserter(narrow), '\0');
    log = narrow;
  }
  std::string clean;
  clean.reserve(log.size());
  while (!log.empty()) {
    const auto [character, size] = decode_log_character(log);
    log.remove_prefix(size);
    if (character == kEscapeCharacter) {
      log.remove_prefix(colour_code_size(log));
    } else if (character != '\0') {
      clean += character == '"' || character == '`' ? '\'' : character;
    }
  }
  return clean;
}

bool LogCursor::skip_gap() {
  bool has_line_end = false;
  for (bool may_have_prefix = false; !rest_.empty();) {
    if (is_at_gap()) {
      if (rest_[0] == '\n') has_line_end = may_have_prefix = true;
      rest_.remove_prefix(1);
    } else if (std::exchange(may_have_prefix, false)) {
      rest_.remove_prefix(prefix_size(rest_, lead_));
    } else {
      break;
    }
  }
  return has_line_end;
}

bool LogCursor::take(std::string_view phrase) {
  LogCursor next = *this;
  for (const char wanted : phrase) {
    if (wanted == ' ') continue;
    next.skip_gap();
    if (next.rest_.empty() || next.rest_[0] != wanted) return false;
    next.rest_.remove_prefix(1);
  }
  *this = next;
  return true;
}

bool LogCursor::find(std::string_view phrase, std::size_t reach) {
  LogCursor next = *this;
  for (std::size_t count = 0; count < reach; ++count) {
    next.skip_gap();
    if (next.rest_.empty()) break;
    if (next.rest_[0] == phrase[0] && next.take(phrase)) {
      *this = next;
      return true;
    }
    next.rest_.remove_prefix(1);
  }
  return false;
}

LogCursor::Word LogCursor::run_of(bool (*is_part)(char), Phrases followers) {
  const auto read_part = [&](LogCursor& cursor, std::string& text) {
    cursor.skip_gap();
    std::size_t size = 0;
    const std::string_view room = cursor.rest_.substr(0, kLongestLogWord - text.size());
    while (size < room.size() && is_part(room[size])) ++size;
    text += room.substr(0, size);
    cursor.rest_.remove_prefix(size);
    return size != 0;
  };
  const auto is_followed = [&](const LogCursor& cursor) {
    return std::any_of(followers.begin(), followers.end(),
                       [&](std::string_view phrase) { return cursor.is_at(phrase); });
  };
  LogCursor next = *this;
  const bool starts_line = next.skip_gap();
  Word first;
  if (!read_part(next, first.text)) return first;
  const LogCursor after_first = next;
  Word joined{first.text, true};
  while (!is_followed(next)) {
    if (starts_with(next.rest_, "\n") && read_part(next, joined.text)) continue;
    if (starts_line) return {};  // The message has ended, and this is the next line of the log.
    *this = after_first;
    first.is_whole = !rest_.empty() && rest_[0] != '\n' && !starts_with(rest_, "..");
    return first;
  }
  *this = next;
  return joined;
}

LogCursor::Word LogCursor::word(Phrases followers) { return run_of(is_log_word_part, followers); }
LogCursor::Word LogCursor::path(Phrases followers) { return run_of(is_node_path_part, followers); }

LogCursor::Word LogCursor::quoted() {
  Word word;
  if (!take("'")) return word;
  LogCursor next = *this;
  while (!next.rest_.empty() && word.text.size() < kLongestLogWord) {
    if (next.take("'")) {
      *this = next;
      word.is_whole = true;
      return word;
    }
    if (next.rest_[0] == '\n') next.skip_gap();
    if (next.rest_.empty()) break;
    word.text += next.rest_[0];
    next.rest_.remove_prefix(1);
  }
  return {};
}

bool LogCursor::skip_to(std::string_view stops) {
  constexpr std::size_t kLongestSkip = 2000;
  std::size_t depth = 0;
  for (std::size_t count = 0; count < kLongestSkip; ++count) {
    if (take("->") || quoted().is_whole) continue;
    skip_gap();
    if (rest_.empty()) break;
    const char c = rest_[0];
    if (depth == 0 && stops.find(c) != std::string_view::npos) return true;
    if (c == '[' || c == '(' || c == '<') ++depth;
    if ((c == ']' || c == ')' || c == '>') && depth-- == 0) break;
    rest_.remove_prefix(1);
  }
  return false;
}

}  // namespace ophist::detail
