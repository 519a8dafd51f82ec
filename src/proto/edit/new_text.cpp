#include "proto/edit/new_text.hpp"

#include <algorithm>

#include "proto/tokens.hpp"

namespace ophist::detail {

std::string NewText::value(const NewValue& value, const Manner& manner) const {
  if (!has_line_break(value.text)) return value.text;
  if (manner.squeezes && find_comments(value.text).empty()) return on_one_line(value.text);
  return style_.reindent(value.text, manner.indent);
}

std::string NewText::comment_lines(std::string_view comment, std::string_view indent) const {
  std::string lines;
  for (std::size_t start = 0; !comment.empty() && start <= comment.size();) {
    const std::size_t end = std::min(comment.find('\n', start), comment.size());
    lines.append(indent).append(end == start ? "#" : "# ");
    lines.append(comment.substr(start, end - start)).append(style_.line_end);
    start = end + 1;
  }
  return lines;
}

std::string NewText::comment_beside(const std::string& comment) {
  return comment.empty() ? "" : "  # " + comment;
}

void NewText::append_field(std::string& text, const NewField& field, const Manner& manner,
                           bool is_last) const {
  const bool has_above = field.comments != nullptr && !field.comments->above.empty();
  const bool has_beside = field.comments != nullptr && !field.comments->beside.empty();
  if (has_above) {
    if (!manner.own_lines) text += style_.line_end;
    text += comment_lines(field.comments->above, manner.indent);
  }
  if (manner.own_lines || has_above) {
    text += manner.indent;
  } else if (!text.empty()) {
    text += ' ';
  }
  const bool has_colon = field.value.needs_colon || field.value.is_list();
  if (!manner.as_items) text.append(field.name).append(has_colon ? ": " : " ");
  text += value(field.value, manner);
  if (manner.separates_last || !is_last) text += manner.separator;
  if (has_beside) text += comment_beside(field.comments->beside);
  if (manner.own_lines) {
    text += style_.line_end;
  } else if (has_beside) {
    text.append(style_.line_end).append(manner.indent);
  }
}

std::string NewText::fields(const Additions& fields, const Manner& manner,
                            const Additions& more) const {
  const NewField* const last = more.empty() ? fields.last : more.last;
  std::string text;
  for (const NewField* field : {fields.first, more.first}) {
    for (; field != nullptr; field = field->next) append_field(text, *field, manner, field == last);
  }
  return text;
}

}  // namespace ophist::detail
