#include "proto/heredoc.hpp"

#include <string>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "proto/scanner.hpp"

namespace ophist::detail {

OPHIST_COLD std::string_view heredoc_marker(std::string_view text) {
  std::string_view marker = text.substr(0, text.find('\n')).substr(kHeredocStart.size());
  while (!marker.empty() && is_space(marker.back())) marker.remove_suffix(1);
  const std::size_t first = marker.find_first_not_of(" \t");
  return first == std::string_view::npos || marker[first] == '#' ? std::string_view() : marker;
}

std::optional<Heredoc> read_heredoc(std::string_view text) {
  const std::string_view marker = heredoc_marker(text);
  if (marker.empty()) return std::nullopt;
  const std::size_t first = text.find('\n');
  for (std::size_t end = first; end != std::string_view::npos; end = text.find('\n', end + 1)) {
    if (!starts_with(text.substr(end + 1), marker)) continue;
    std::string_view body = text.substr(first + 1, end == first ? 0 : end - first - 1);
    if (ends_with(body, "\r")) body.remove_suffix(1);
    return Heredoc{body, end + 1 + marker.size()};
  }
  return std::nullopt;
}

OPHIST_COLD std::string_view Scanner::heredoc(bool& ascii) {
  const std::string_view rest = between(p_, end_);
  const std::optional<Heredoc> found = read_heredoc(rest);
  if (!found) {
    const std::string_view marker = heredoc_marker(rest);
    if (marker.empty()) {
      fail(p_, "'<<' needs a marker after it", "write <<END, and END at the start of a later line");
    } else {
      fail(p_, "this string is never closed",
           sentence({"no later line starts with ", Quoted{marker}}));
    }
    return {};
  }
  seek(p_ + found->size);
  const std::string_view body = found->body;
  const bool is_whole = !at_string() && body.find('\r') == std::string_view::npos;
  const std::string joined(at_string() ? quoted(ascii, /*keep=*/true) : "");
  ascii = false;
  if (is_whole) return body;

  // A file means the same with either kind of line end.
  unescaped_.set_size(0);
  for (std::size_t i = 0; i < body.size(); ++i) {
    if (body.substr(i, 2) != "\r\n") unescaped_.push(body[i]);
  }
  for (const char byte : joined) unescaped_.push(byte);
  return {unescaped_.data(), unescaped_.size()};
}

}  // namespace ophist::detail
