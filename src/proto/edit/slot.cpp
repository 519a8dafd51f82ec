#include "proto/edit/slot.hpp"

#include "base/strings.hpp"
#include "proto/layout.hpp"
#include "proto/tokens.hpp"

namespace ophist {
namespace detail {
namespace {

std::string_view comment_text(std::string_view comment) {
  return comment.substr(starts_with(comment, "# ") ? 2 : 1);
}

}  // namespace

Slot Slot::of_field(std::string_view text, std::size_t name, std::size_t value,
                    std::size_t value_end) {
  const auto narrow = [](std::size_t offset) { return static_cast<std::uint32_t>(offset); };
  Slot slot{narrow(name), narrow(name), narrow(value), narrow(value_end), narrow(value_end), {}};
  const std::size_t next = next_token(text, value_end);
  if (is_separator(text.substr(next, 1))) {
    slot.separator = narrow(next);
    if (next == blanks_end(text, value_end)) slot.end = narrow(next + 1);
  }
  return slot;
}

Slot Slot::of_one(Fields fields) {
  Slot slot = of_field(TreeAccess::tree(fields)->text, fields.name_offset(), fields.offset(),
                       fields.offset() + fields.written().size());
  if (fields.in_list()) slot.start = slot.value;
  return slot;
}

Slot Slot::of_field(Fields fields) {
  if (!fields.in_list()) return of_one(fields);
  const TextTree& tree = *TreeAccess::tree(fields);
  const std::size_t level = TreeAccess::level(fields);
  const TextNode& last = tree.list_of(TreeAccess::node(fields), level).end()[-1];
  std::size_t bracket = next_token(tree.text, name_end(tree.text, last.name));
  if (tree.text[bracket] == ':') bracket = next_token(tree.text, bracket + 1);
  return of_field(tree.text, last.name, bracket, list_end(tree.text, tree.end_of(last, level)));
}

Slot Slot::of(Fields fields) {
  return TreeAccess::is_whole_list(fields) ? of_field(fields) : of_one(fields);
}

}  // namespace detail

pbtxt::Comments pbtxt::Fields::comments() const {
  Comments comments;
  if (!*this || level_ == 0) return comments;
  const std::string_view text = tree_->text;
  const detail::Slot slot = detail::Slot::of(*this);
  if (detail::starts_line(text, slot.start)) {
    const std::size_t line = detail::blanks_start(text, slot.start);
    detail::Tokens tokens(text.substr(0, line), detail::comment_lines_start(text, line));
    for (std::string_view line_end; tokens; tokens.next(), line_end = "\n") {
      comments.above.append(line_end).append(detail::comment_text(tokens.token()));
    }
  }
  if (detail::starts_with(text.substr(detail::blanks_end(text, slot.end)), "#")) {
    comments.beside = detail::comment_text(detail::Tokens(text, slot.end).token());
  }
  return comments;
}

std::string pbtxt::Fields::on_one_line() const { return detail::on_one_line(written()); }

}  // namespace ophist
