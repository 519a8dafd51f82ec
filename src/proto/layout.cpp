#include "proto/layout.hpp"

#include <algorithm>
#include <vector>

#include "base/strings.hpp"
#include "base/utf8.hpp"
#include "proto/copy.hpp"
#include "proto/heredoc.hpp"
#include "proto/scanner.hpp"
#include "proto/text_out.hpp"
#include "proto/tokens.hpp"

namespace ophist::detail {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

// How far back a line's start is looked for. It keeps many edits of one long line linear.
constexpr std::size_t kLongestLaidOutLine = 512;

bool is_blank(char c) { return is_space(c) && c != '\n'; }

std::size_t first_line_start(std::string_view text) {
  return starts_with(text, kByteOrderMark) ? kByteOrderMark.size() : 0;
}

std::optional<std::size_t> near_line_start(std::string_view text, std::size_t offset) {
  if (starts_line(text, offset)) return blanks_start(text, offset);
  const std::size_t from = offset - std::min(offset, kLongestLaidOutLine);
  const std::size_t found = text.substr(from, offset - from).rfind('\n');
  if (found != kNowhere) return from + found + 1;
  if (from == 0) return first_line_start(text);
  return std::nullopt;
}

std::string heredoc_in_quotes(std::string_view heredoc) {
  const std::string field = as_field(heredoc);
  Scanner scanner(field);
  scanner.colon_after(scanner.field_name().size());
  return quoted_string(scanner.scalar().text);
}

std::string escaped(std::string_view bytes) {
  TextOut out;
  out.string(bytes);
  const std::string_view line = out.text();  // In quotes, and with a line end.
  return std::string(line.substr(1, line.size() - 3));
}

}  // namespace

std::string_view line_end_of(std::string_view text) {
  const std::size_t end = text.find('\n');
  return end != kNowhere && ends_with(text.substr(0, end), "\r") ? "\r\n" : "\n";
}

std::string with_line_ends(std::string_view text, std::string_view line_end) {
  std::string result;
  for (std::size_t end = text.find('\n'); end != kNowhere; end = text.find('\n')) {
    std::string_view line = text.substr(0, end);
    if (ends_with(line, "\r")) line.remove_suffix(1);
    // A CR of the line's own must not come to be part of its end.
    result.append(line).append(ends_with(line, "\r") ? "\r\n" : line_end);
    text.remove_prefix(end + 1);
  }
  return result.append(text);
}

std::size_t blanks_start(std::string_view text, std::size_t offset) {
  while (offset > 0 && is_blank(text[offset - 1])) --offset;
  return offset;
}

std::size_t blanks_end(std::string_view text, std::size_t offset) {
  while (offset < text.size() && is_blank(text[offset])) ++offset;
  return offset;
}

bool starts_line(std::string_view text, std::size_t offset) {
  offset = blanks_start(text, offset);
  return offset <= first_line_start(text) || text[offset - 1] == '\n';
}

std::optional<std::size_t> rest_of_line(std::string_view text, std::size_t offset) {
  std::size_t end = blanks_end(text, offset);
  if (end < text.size() && text[end] == '#') end = token_end(text, end);
  if (end < text.size() && text[end] != '\n') return std::nullopt;
  return end > offset && text[end - 1] == '\r' ? end - 1 : end;
}

std::size_t next_line(std::string_view text, std::size_t offset) {
  const std::size_t end = text.find('\n', offset);
  return end == kNowhere ? text.size() : end + 1;
}

std::size_t comment_lines_start(std::string_view text, std::size_t line) {
  while (line > first_line_start(text)) {
    const std::size_t above =
        std::max(text.substr(0, line - 1).rfind('\n') + 1, first_line_start(text));
    if (text[blanks_end(text, above)] != '#') break;
    line = above;
  }
  return line;
}

std::string_view line_indent(std::string_view text, std::size_t offset) {
  const std::optional<std::size_t> line = near_line_start(text, offset);
  if (!line) return {};
  const std::string_view before = text.substr(*line, offset - *line);
  return before.substr(0, before.find_first_not_of(" \t"));
}

// The unit is the indentation of the first line inside brackets that has any.
TextStyle::TextStyle(std::string_view text) : line_end(line_end_of(text)) {
  constexpr std::size_t kSample = std::size_t{1} << 16;
  std::size_t outer = kNowhere;  // Just after an opener, how far its line is indented.
  for (Tokens tokens(text.substr(0, kSample)); tokens; tokens.next()) {
    if (tokens.at_comment()) continue;
    if (outer != kNowhere && has_line_break(tokens.gap())) {
      const std::string_view inner = line_indent(text, tokens.start());
      if (inner.size() > outer) {
        indent_unit = inner.substr(outer);
        return;
      }
    }
    outer = is_opener(tokens.token()) ? line_indent(text, tokens.start()).size() : kNowhere;
  }
}

std::string TextStyle::indent_for(std::string_view text, std::size_t offset) const {
  std::string indent(line_indent(text, offset));
  std::size_t open = 0;
  const std::size_t line = near_line_start(text, offset).value_or(offset);
  for (Tokens tokens(text.substr(0, offset), line); tokens; tokens.next()) {
    if (is_opener(tokens.token())) ++open;
    if (is_closer(tokens.token()) && open != 0) --open;
  }
  return open == 0 ? indent : indent.append(indent_unit);
}

std::string TextStyle::reindent(std::string_view value, std::string_view indent) const {
  std::string result;
  std::vector<std::size_t> opened;  // How deep the line of each open bracket is.
  std::size_t depth = 0;            // How deep this line is.
  for (Tokens tokens(value); tokens; tokens.next()) {
    const std::string_view token = tokens.token();
    if (has_line_break(tokens.gap())) {
      const auto breaks = std::count(tokens.gap().begin(), tokens.gap().end(), '\n');
      for (auto i = breaks; i > 0; --i) result.append(line_end);
      depth = (opened.empty() ? 0 : opened.back()) + (is_closer(token) ? 0 : 1);
      result.append(indent);
      for (std::size_t i = 0; i < depth; ++i) result.append(indent_unit);
    } else {
      result.append(tokens.gap());
    }
    if (is_opener(token)) opened.push_back(depth);
    if (is_closer(token)) opened.pop_back();
    result.append(starts_with(token, kHeredocStart) ? with_line_ends(token, line_end) : token);
  }
  return result;
}

std::string on_one_line(std::string_view value) {
  std::string result;
  for (Tokens tokens(value); tokens; tokens.next()) {
    if (tokens.at_comment()) continue;
    const bool is_broken = tokens.gap().find_first_of("\r\n") != kNowhere;
    if (!result.empty()) result.append(is_broken ? " " : tokens.gap());
    const std::string_view token = tokens.token();
    result.append(starts_with(token, kHeredocStart) ? heredoc_in_quotes(token) : token);
  }
  return result;
}

std::string quoted_string(std::string_view bytes) {
  if (!is_utf8(bytes)) return '"' + escaped(bytes) + '"';
  const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
  std::string result = "\"";
  for (auto start = bytes.begin(); start != bytes.end();) {  // NOLINT(readability-qualified-auto)
    const std::string_view::iterator wide = std::find_if_not(start, bytes.end(), is_ascii);
    result += escaped(std::string(start, wide));
    start = std::find_if(wide, bytes.end(), is_ascii);
    result.append(wide, start);
  }
  return result + '"';
}

}  // namespace ophist::detail
