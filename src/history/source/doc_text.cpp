#include "history/source/doc_text.hpp"

#include <algorithm>

#include "history/source/spec_cursor.hpp"

namespace ophist::detail {
namespace {

using DocLines = std::vector<std::string_view>;
using DocLine = DocLines::const_iterator;

// The lines of `text`, without the space at their ends.
DocLines trimmed_lines(std::string_view text) {
  DocLines lines;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    lines.push_back(without_trailing_space(text.substr(start, end - start)));
  }
  return lines;
}

bool is_blank_line(std::string_view line) { return line.empty(); }
bool starts_section(std::string_view line) { return !SpecCursor(line).label().empty(); }

// Adds each line after a line feed, without `indent` bytes. Blank lines at the end are left out.
void append_doc_lines(DocLine first, DocLine last, std::size_t indent, std::string& out) {
  while (last != first && last[-1].empty()) --last;
  for (; first != last; ++first) (out += '\n') += first->substr(first->empty() ? 0 : indent);
}

std::size_t least_indent(DocLine first, DocLine last) {
  std::size_t indent = std::string_view::npos;
  for (; first != last; ++first) indent = std::min(indent, first->find_first_not_of(' '));
  return indent;
}

}  // namespace

DocText split_doc(std::string_view text) {
  const DocLines lines = trimmed_lines(text);
  DocText doc;
  auto line = std::find_if_not(lines.begin(), lines.end(), is_blank_line);
  if (line == lines.end()) return doc;
  doc.summary = *line;

  line = std::find_if_not(line + 1, lines.end(), is_blank_line);
  auto next = std::find_if(line, lines.end(), starts_section);
  if (line != next) {
    doc.description = *line;
    append_doc_lines(line + 1, next, 0, doc.description);
  }
  while ((line = next) != lines.end()) {
    next = std::find_if(line + 1, lines.end(), starts_section);
    SpecCursor cursor(*line);
    DocText::Section& section = doc.sections.emplace_back();
    section.name = cursor.label();
    section.text = cursor.rest();
    append_doc_lines(line + 1, next, least_indent(line + 1, next), section.text);
  }
  return doc;
}

}  // namespace ophist::detail
