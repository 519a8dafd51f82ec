#include "cli/output.hpp"

#include <algorithm>

namespace ophist::cli {

Output& Output::put(std::string_view text, Style style) {
  constexpr std::string_view kCodes[] = {"",         "\x1b[1m",  "\x1b[2m",
                                         "\x1b[32m", "\x1b[33m", "\x1b[31m"};
  const bool styled = screen_ == Screen::kColour && style != Style::kPlain;
  if (styled) results_ += kCodes[static_cast<std::size_t>(style)];
  results_ += printable(text);
  if (styled) results_ += "\x1b[0m";
  column_ += text.size();
  return *this;
}

void Output::line(std::string_view text, Style style) {
  put(text, style);
  while (column_ > 0 && !results_.empty() && results_.back() == ' ') results_.pop_back();
  results_ += '\n';
  column_ = 0;
}

void Output::wrap(std::string_view text, std::size_t indent, Style style) {
  constexpr std::size_t kWidth = 80;
  while (column_ + text.size() > kWidth) {
    std::size_t space = text.rfind(' ', kWidth - std::min(column_, kWidth));
    if (space == std::string_view::npos) space = text.find(' ');
    if (space == std::string_view::npos) break;
    line(text.substr(0, space), style);
    put(std::string(indent, ' '));
    text.remove_prefix(space + 1);
  }
  line(text, style);
}

void Output::file_text(std::string text) {
  if (screen_ == Screen::kNone) return verbatim(std::move(text));
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t stop = std::min(text.find_first_of("\t\n", start), text.size());
    const bool ends_in_crlf = stop > start && text.compare(stop - 1, 2, "\r\n") == 0;
    results_ +=
        printable(std::string_view(text).substr(start, stop - start - (ends_in_crlf ? 1 : 0)));
    results_.append(text, stop, 1);
    start = stop + 1;
  }
}

void Output::verbatim(std::string text) {
  if (results_.empty()) {
    results_ = std::move(text);
  } else {
    results_ += text;
  }
}

std::string padded(std::string_view text, std::size_t width) {
  std::string result(text);
  result.resize(std::max(text.size(), width), ' ');
  return result;
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace ophist::cli
