#include "proto/tokens.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "proto/heredoc.hpp"
#include "proto/scanner.hpp"

namespace ophist::detail {
namespace {

bool is_quote(char c) { return c == '"' || c == '\''; }
bool is_word_part(char c) { return is_name_part(c) || c == '.' || c == '-' || c == '+'; }

std::size_t quoted_end(std::string_view text, std::size_t offset) {
  const char quote = text[offset];
  for (std::size_t end = text.find(quote, offset + 1); end != std::string_view::npos;
       end = text.find(quote, end + 1)) {
    const std::size_t backslashes = end - 1 - text.find_last_not_of('\\', end - 1);
    if (backslashes % 2 == 0) return end + 1;
  }
  return text.size();
}

std::size_t bracket_end(std::string_view text, std::size_t inside, std::string_view openers,
                        std::string_view closers) {
  std::size_t depth = 0;
  for (Tokens tokens(text, inside); tokens; tokens.next()) {
    const std::string_view token = tokens.token();
    if (token.size() != 1) continue;
    if (openers.find(token[0]) != std::string_view::npos) ++depth;
    if (closers.find(token[0]) != std::string_view::npos && depth-- == 0) return tokens.end();
  }
  return text.size();
}

}  // namespace

std::size_t token_end(std::string_view text, std::size_t offset) {
  if (offset >= text.size()) return text.size();
  const char first = text[offset];
  if (first == '#') return std::min(text.find('\n', offset), text.size());
  if (is_quote(first)) return quoted_end(text, offset);
  if (starts_with(text.substr(offset), kHeredocStart)) {
    const auto heredoc = read_heredoc(text.substr(offset));
    return heredoc ? offset + heredoc->size : text.size();
  }
  if (!is_word_part(first)) return offset + 1;
  while (offset < text.size() && is_word_part(text[offset])) ++offset;
  return offset;
}

std::size_t next_token(std::string_view text, std::size_t offset) {
  while (offset < text.size() && (is_space(text[offset]) || text[offset] == '#')) {
    offset = text[offset] == '#' ? token_end(text, offset) : offset + 1;
  }
  return offset;
}

std::size_t scalar_end(std::string_view text, std::size_t offset) {
  std::size_t end = token_end(text, offset);
  if (text[offset] == '-' && end == offset + 1) return token_end(text, next_token(text, end));
  if (is_word_part(text[offset])) return end;
  for (std::size_t next = next_token(text, end); next < text.size() && is_quote(text[next]);
       next = next_token(text, end)) {
    end = token_end(text, next);
  }
  return end;
}

std::size_t message_end(std::string_view text, std::size_t inside) {
  return bracket_end(text, inside, "{<", "}>");
}

std::size_t list_end(std::string_view text, std::size_t inside) {
  return bracket_end(text, inside, "[", "]");
}

std::size_t value_end(std::string_view text, std::size_t offset) {
  if (!is_opener(Tokens(text, offset).token())) return scalar_end(text, offset);
  return text[offset] == '[' ? list_end(text, offset + 1) : message_end(text, offset + 1);
}

std::size_t name_end(std::string_view text, std::size_t offset) {
  return text[offset] == '[' ? list_end(text, offset + 1) : token_end(text, offset);
}

std::vector<std::string_view> find_comments(std::string_view text) {
  std::vector<std::string_view> comments;
  if (text.find('#') == std::string_view::npos) return comments;
  for (Tokens tokens(text, preamble_size(text)); tokens; tokens.next()) {
    if (tokens.at_comment()) comments.push_back(tokens.token());
  }
  return comments;
}

void Tokens::next() {
  gap_ = start_ = end_;
  while (start_ < text_.size() && is_space(text_[start_])) ++start_;
  end_ = token_end(text_, start_);
  while (at_comment() && text_[end_ - 1] == '\r') --end_;
}

}  // namespace ophist::detail
