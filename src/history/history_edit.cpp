#include "history/history_edit.hpp"

#include <algorithm>
#include <map>

#include "base/errors.hpp"
#include "ophist/pbtxt/reader.hpp"
#include "ophist/print.hpp"

namespace ophist::detail {
namespace {

// Where a field can follow the one whose closing bracket is at `bracket`: on the next line if the
// rest of this one has no other field.
std::size_t after_field(std::string_view text, std::size_t bracket) {
  const std::size_t next = text.find_first_not_of(" \t\r,;", bracket + 1);
  if (next == std::string_view::npos) return text.size();
  if (text[next] != '\n' && text[next] != '#') return bracket + 1;
  return std::min(text.find('\n', next), text.size() - 1) + 1;
}

struct Anchors {
  std::size_t front = 0;                          // Before every definition.
  std::map<std::string_view, std::size_t> after;  // After the last definition of each op.
};

Result<Anchors> find_anchors(const OpList& file) {
  const std::string_view text = file.bytes();
  Anchors anchors{text.size(), {}};
  pbtxt::Reader reader(text, file.name());
  for (const Op op : file.ops()) {
    reader.next_field();
    anchors.front = std::min(anchors.front, reader.name_offset());
    reader.skip();
    // No field can go inside `op [...]`. A chain need not stand together, so the end will do.
    anchors.after[op.name()] =
        reader.in_list() ? text.size() : after_field(text, reader.value_offset());
  }
  if (reader.failed()) return reader.error();
  return anchors;
}

}  // namespace

bool has_crlf(std::string_view text) {
  const std::size_t end = text.find('\n');
  return end != std::string_view::npos && end > 0 && text[end - 1] == '\r';
}

std::string_view leading_comments(std::string_view text) {
  std::size_t size = 0;
  for (std::size_t end = 0; (end = text.find('\n', size)) != std::string_view::npos;
       size = end + 1) {
    const std::size_t first = text.find_first_not_of(" \t\r", size);
    if (text[first] != '#' && (first != end || size == 0)) break;
  }
  return text.substr(0, size);
}

Result<std::string> print_with_line_ends(const std::vector<Op>& ops, Docs docs, bool crlf) {
  Result<std::string> text = to_text(ops, docs);
  if (!text || !crlf) return text;
  std::string converted;
  for (const char c : *text) {
    if (c == '\n') converted += '\r';
    converted += c;
  }
  return converted;
}

Result<std::string> with_definitions(const OpList& file, const std::vector<Op>& ops) {
  if (file.is_binary()) {
    return file_error(ErrorCode::kBadRequest, file.name(), "a binary history cannot be updated",
                      "turn it into text with 'ophist fmt'");
  }
  const auto anchors = find_anchors(file);
  if (!anchors) return anchors.error();
  std::map<std::size_t, std::vector<Op>> insertions;
  for (const Op op : ops) {
    const auto later = anchors->after.upper_bound(op.name());
    insertions[later == anchors->after.begin() ? anchors->front : std::prev(later)->second]
        .push_back(op);
  }

  const std::string_view text = file.bytes();
  const bool crlf = has_crlf(text);
  std::string edited;
  std::size_t copied = 0;
  for (const auto& [offset, inserted] : insertions) {
    const auto printed = print_with_line_ends(inserted, Docs::kNone, crlf);
    if (!printed) return printed.error();
    edited += text.substr(copied, offset - copied);
    copied = offset;
    const bool needs_line = offset != anchors->front || file.ops().empty();
    if (needs_line && !edited.empty() && edited.back() != '\n') edited += crlf ? "\r\n" : "\n";
    edited += *printed;
  }
  edited += text.substr(copied);
  return edited;
}

}  // namespace ophist::detail
