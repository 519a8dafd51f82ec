#include "proto/causes.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "base/compiler.hpp"
#include "base/strings.hpp"
#include "base/utf8.hpp"
#include "proto/tokens.hpp"

namespace ophist::detail {
namespace {

using namespace std::string_view_literals;

OPHIST_COLD bool starts_with_any(std::string_view text,
                                 std::initializer_list<const char*> prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(), [&](std::string_view prefix) {
    return equal_ignoring_case(text.substr(0, prefix.size()), prefix);
  });
}

bool is_wide_text(std::string_view text) {
  if (starts_with_any(text, {"\xFF\xFE", "\xFE\xFF"}) || starts_with(text, "\0\0\xFE\xFF"sv))
    return true;
  if (text.size() < 4) return false;
  return (text[0] == 0 && text[2] == 0 && text[3] != 0) ||
         (text[0] != 0 && text[1] == 0 && text[3] == 0);
}

OPHIST_COLD std::optional<Cause> wrong_kind_of_file(std::string_view text) {
  if (is_wide_text(text)) return Cause{"this file is UTF-16 or UTF-32 text", "save it as UTF-8"};
  if (starts_with_any(text, {"\x1F\x8B", "PK\x03\x04"})) {
    return Cause{"this file is a compressed archive", "unpack it first"};
  }
  if (starts_with(text, kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  while (!text.empty() && is_space(text[0])) text.remove_prefix(1);
  if (starts_with_any(text, {"<!doctype", "<html", "<?xml", "<!--"})) {
    return Cause{"this file is a web page (HTML), not text format",
                 "download the raw file, not the page that shows it"};
  }
  if (starts_with(text, "version https://git-lfs")) {
    return Cause{"this file is a Git LFS pointer, not the data", "run 'git lfs pull'"};
  }
  if (starts_with(text, "{")) {
    return Cause{"this file starts with '{', as JSON does",
                 "text format has no outer braces, and no quotes around field names"};
  }
  return std::nullopt;
}

OPHIST_COLD std::optional<Cause> wrong_token(std::string_view rest) {
  if (starts_with_any(rest, {"\xE2\x80\x9C", "\xE2\x80\x9D", "\xE2\x80\x9E", "\xE2\x80\x98",
                             "\xE2\x80\x99", "\x91", "\x92", "\x93", "\x94"})) {
    return Cause{"this is a curly quote", "use a straight quote, \" or '"};
  }
  if (starts_with_any(rest, {"//", "/*"})) {
    return Cause{"text format has no // or /* comments", "start a comment with #"};
  }
  if (starts_with_any(rest, {"\xC2\xA0", "\xE2\x80\x8B", "\xE2\x80\xAF", "\xA0"})) {
    return Cause{"this is a no-break or zero-width space", "use a plain space"};
  }
  if (starts_with(rest, kByteOrderMark)) {
    return Cause{"this is a byte-order mark in the middle of the file",
                 "remove it; it comes from joining files"};
  }
  if (starts_with(rest, "\x1B[")) {
    return Cause{"this is a terminal's colour code", "save the text without colours"};
  }
  if (starts_with(rest, "```")) return Cause{"this is a Markdown code fence", "remove the line"};
  return std::nullopt;
}

// The three tokens before `offset`, the one at it and the next. Any that is missing is empty.
OPHIST_COLD std::array<std::string_view, 5> tokens_around(std::string_view text,
                                                          std::size_t offset) {
  std::array<std::string_view, 5> tokens{};
  std::size_t start = next_token(text, 0);
  for (int wanted = 2; wanted > 0;) {
    const std::size_t end = token_end(text, start);
    tokens = {tokens[1], tokens[2], tokens[3], tokens[4], text.substr(start, end - start)};
    if (start >= offset || end > offset) --wanted;
    start = next_token(text, end);
  }
  return tokens;
}

bool is_on_later_line(std::string_view token, std::string_view before) {
  return std::find(before.data(), token.data(), '\n') != token.data();
}

}  // namespace

OPHIST_COLD std::optional<std::string_view> field_without_value(std::string_view text,
                                                                std::size_t offset,
                                                                bool lacks_colon) {
  const auto tokens = tokens_around(text, offset);
  const auto ends_field = [&](std::size_t i) {
    return tokens[i].empty() || starts_with_any(tokens[i], {"}", ">", ",", ";"});
  };
  // On one line, `host: localhost:80` is more likely a string without quotes.
  const auto starts_next_field = [&](std::size_t i) {
    return is_identifier(tokens[i]) && starts_with_any(tokens[i + 1], {":", "{", "<"}) &&
           is_on_later_line(tokens[i], tokens[i - 1]);
  };
  if (is_identifier(tokens[0]) && tokens[1] == ":" && starts_next_field(2)) return tokens[0];
  const std::string_view name = tokens[2] == ":" ? tokens[1] : lacks_colon ? tokens[2] : "";
  if (is_identifier(name) && (ends_field(3) || starts_next_field(3))) return name;
  return std::nullopt;
}

OPHIST_COLD std::optional<Cause> likely_cause(std::string_view text, std::size_t offset) {
  if (const auto cause = wrong_kind_of_file(text)) return cause;
  // A '<' may have been read as a bracket, so look from the start of the line.
  const std::string_view line = text.substr(text.substr(0, offset).rfind('\n') + 1);
  if (starts_with_any(line, {"<<<<<<<", "=======", ">>>>>>> ", "|||||||"})) {
    return Cause{"this is a merge conflict marker", "resolve the conflict first"};
  }
  return wrong_token(text.substr(offset));
}

}  // namespace ophist::detail
