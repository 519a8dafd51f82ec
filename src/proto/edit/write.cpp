// Turns changes into splices. All decisions about commas, lines and indentation are made here, once
// every edit is known, so the order of the edits does not matter.
#include <algorithm>
#include <set>
#include <utility>

#include "proto/edit/change.hpp"
#include "proto/edit/new_text.hpp"
#include "proto/edit/splices.hpp"
#include "proto/layout.hpp"
#include "proto/scanner.hpp"
#include "proto/tokens.hpp"

namespace ophist::detail {
namespace {

bool leaves_nothing(const FieldChange& change) {
  return change.is_removed && change.before.empty() && change.after.empty();
}

// What follows from the edits of lists: the item that each now ends with is marked, and one that
// has no item left is removed. These take the place of any changes with the same starts.
ChangesByStart settle_lists(const Changes& changes) {
  ChangesByStart settled;
  const auto settle = [&](const Slot& slot) -> FieldChange& {
    FieldChange& change = settled[slot.start];
    if (const FieldChange* const asked = changes.find(slot.start)) change = *asked;
    change.slot = slot;
    return change;
  };
  std::map<std::size_t, Fields> lists;
  for (const auto& [start, change] : changes.by_start) {
    if (change.slot.is_item()) lists.emplace(change.slot.name, change.field);
  }
  for (const auto& [name, item] : lists) {
    const TextTree& tree = *TreeAccess::tree(item);
    const std::size_t level = TreeAccess::level(item);
    const Fields items =
        TreeAccess::fields(tree, tree.list_of(TreeAccess::node(item), level), level);
    std::size_t size = items.size();
    for (; size != 0; --size) {
      const FieldChange* const change = changes.find(items[size - 1].offset());
      if (change == nullptr || !leaves_nothing(*change)) break;
    }
    if (size != 0) {
      settle(Slot::of_one(items[size - 1])).ends_list = true;
    } else {
      settle(Slot::of_field(item)).is_removed = true;
    }
  }
  return settled;
}

class ChangeWriter {
 public:
  ChangeWriter(std::string_view text, const Changes& changes)
      : text_(text),
        changes_(changes),
        style_(text),
        new_text_(style_),
        first_token_(Tokens(text, preamble_size(text)).start()) {}

  std::string write() {
    const ChangesByStart settled = settle_lists(changes_);
    auto next = settled.begin();
    for (const auto& [start, change] : changes_.by_start) {
      for (; next != settled.end() && next->first <= start; ++next) write_change(next->second);
      write_change(change);
    }
    for (; next != settled.end(); ++next) write_change(next->second);
    for (const auto& [from, to] : removed_) cut_with_space(from, to);
    for (const auto& [closer, filling] : changes_.by_closer) fill(closer, filling);
    return splices_.apply(text_, style_.line_end);
  }

 private:
  // Changes come in file order. One is passed over if another has been written for its slot, or has
  // removed the list that it is in.
  void write_change(const FieldChange& change) {
    if (change.slot.start < unwritten_) return;
    unwritten_ = change.is_removed ? change.slot.value_end : change.slot.start + 1;
    change.is_removed ? write_removed(change) : write_kept(change);
  }

  // For fields that go next to `slot`.
  [[nodiscard]] Manner manner_at(const Slot& slot, bool own_lines) const {
    Manner manner{own_lines ? style_.indent_for(text_, slot.start)
                            : std::string(line_indent(text_, slot.start))};
    manner.own_lines = own_lines;
    manner.squeezes =
        !own_lines && !has_line_break(text_.substr(slot.start, slot.end - slot.start));
    manner.as_items = slot.is_item();
    if (slot.end != slot.value_end) manner.separator = text_.substr(slot.end - 1, 1);
    if (slot.is_item()) manner.separator = ",";
    return manner;
  }

  // A field that had only messages may have no colon, and a scalar needs one.
  void provide_colon(const Slot& slot, const NewValue& value) {
    // Only the items of a list share a name, and so may ask twice.
    if (!value.needs_colon || (slot.is_item() && !with_colon_.insert(slot.name).second)) return;
    const std::size_t end = name_end(text_, slot.name);
    if (text_[next_token(text_, end)] != ':') splices_.insert(end, ":");
  }

  void provide_colon(const Slot& slot, const Additions& fields) {
    if (!slot.is_item()) return;
    for (const NewField* field = fields.first; field != nullptr; field = field->next) {
      provide_colon(slot, field->value);
    }
  }

  // Where the field at `start`, which starts its line, begins with its comments. A comment that
  // starts the file is taken to be about the file.
  [[nodiscard]] std::size_t top_of(std::size_t start) const {
    const std::size_t line = blanks_start(text_, start);
    const std::size_t top = comment_lines_start(text_, line);
    return top <= first_token_ ? line : top;
  }

  void write_kept(const FieldChange& change) {
    const Slot& slot = change.slot;
    if (!change.before.empty()) write_before(change);
    if (change.comments != nullptr) write_above(slot, change.comments->above);
    if (change.value != nullptr) {
      Manner manner = manner_at(slot, /*own_lines=*/false);
      manner.squeezes = manner.squeezes && !starts_line(text_, slot.start);
      provide_colon(slot, *change.value);
      splices_.replace(slot.value, slot.value_end, new_text_.value(*change.value, manner));
    }
    if (slot.is_item()) mend_comma(change);
    if (change.comments != nullptr) write_beside(slot, change.comments->beside);
    if (!change.after.empty()) write_after(change);
  }

  void write_before(const FieldChange& change) {
    const Slot& slot = change.slot;
    const Manner manner = manner_at(slot, starts_line(text_, slot.start));
    const std::string fields = new_text_.fields(change.before, manner);
    provide_colon(slot, change.before);
    if (!manner.own_lines) return splices_.insert(slot.start, fields + ' ');
    const std::size_t top = change.comments != nullptr
                                ? comment_lines_start(text_, blanks_start(text_, slot.start))
                                : top_of(slot.start);
    splices_.insert(top, fields);
  }

  void write_after(const FieldChange& change) {
    const Slot& slot = change.slot;
    Manner manner = manner_at(slot, rest_of_line(text_, slot.end).has_value());
    manner.separates_last = !change.ends_list && (slot.is_item() || !slot.has_far_separator());
    provide_colon(slot, change.after);
    if (manner.own_lines) {
      splices_.insert_lines(next_line(text_, slot.end), new_text_.fields(change.after, manner));
    } else {
      splices_.insert(slot.end, ' ' + new_text_.fields(change.after, manner));
    }
  }

  // An item needs a comma on its own line if new items follow, and none if it is now the last.
  void mend_comma(const FieldChange& change) {
    const Slot& slot = change.slot;
    const bool is_followed = !change.after.empty();
    if (slot.separator && (is_followed ? slot.has_far_separator() : change.ends_list)) {
      splices_.cut(*slot.separator, *slot.separator + 1);
    }
    if (is_followed && slot.end == slot.value_end) splices_.insert(slot.end, ",");
  }

  void write_above(const Slot& slot, const std::string& comment) {
    const std::string indent = style_.indent_for(text_, slot.start);
    const std::size_t blanks = blanks_start(text_, slot.start);
    if (starts_line(text_, slot.start)) {
      splices_.replace(comment_lines_start(text_, blanks), blanks,
                       new_text_.comment_lines(comment, indent));
    } else if (!comment.empty()) {
      splices_.cut(blanks, slot.start);
      splices_.insert_lines(slot.start, new_text_.comment_lines(comment, indent) + indent);
    }
  }

  void write_beside(const Slot& slot, const std::string& comment) {
    if (const std::optional<std::size_t> end = rest_of_line(text_, slot.end)) {
      splices_.replace(slot.end, *end, NewText::comment_beside(comment));
    } else if (!comment.empty()) {
      splices_.replace(slot.end, blanks_end(text_, slot.end),
                       NewText::comment_beside(comment) + std::string(style_.line_end) +
                           style_.indent_for(text_, slot.start));
    }
  }

  void write_removed(const FieldChange& change) {
    const Slot& slot = change.slot;
    if (slot.has_far_separator()) splices_.cut(*slot.separator, *slot.separator + 1);
    if (!leaves_nothing(change)) {
      provide_colon(slot, change.before);
      provide_colon(slot, change.after);
      Manner manner = manner_at(slot, starts_line(text_, slot.start));
      manner.separates_last = !change.ends_list;
      const std::string fields = new_text_.fields(change.before, manner, change.after);
      if (!manner.own_lines) {
        return splices_.replace(slot.start, rest_of_line(text_, slot.end).value_or(slot.end),
                                fields);
      }
      splices_.insert(top_of(slot.start), fields);
    }
    // Neighbours on one line go as one, so that the line goes too if that empties it.
    if (!removed_.empty() && blanks_end(text_, removed_.back().second) == slot.start) {
      removed_.back().second = slot.end;
    } else {
      removed_.emplace_back(slot.start, slot.end);
    }
  }

  // Cuts fields with their comments, and with the space that only they needed.
  void cut_with_space(std::size_t from, std::size_t to) {
    const std::optional<std::size_t> line_end = rest_of_line(text_, to);
    const std::size_t next = blanks_end(text_, to);
    if (starts_line(text_, from)) {
      splices_.cut(top_of(from), line_end ? next_line(text_, to) : blanks_start(text_, from));
      splices_.cut(from, next);
    } else if (line_end || is_closer(text_.substr(next, 1))) {
      splices_.cut(blanks_start(text_, from), line_end.value_or(to));
    } else {
      splices_.cut(from, next);
    }
  }

  void fill(std::size_t closer, const Filling& filling) {
    if (!filling.slot)
      return splices_.insert_lines(closer, new_text_.fields(filling.fields, {"", true}));
    const bool closer_starts_line = starts_line(text_, closer);
    const std::string indent(line_indent(text_, closer));
    bool is_tall = false;
    for (const NewField* field = filling.fields.first; field != nullptr; field = field->next) {
      is_tall = is_tall || has_line_break(field->value.text);
    }
    const bool own_lines =
        closer_starts_line || (is_tall && starts_line(text_, filling.slot->start));
    const std::string fields = new_text_.fields(
        filling.fields, {indent + std::string(style_.indent_unit), own_lines, !own_lines});

    const std::size_t blanks = blanks_start(text_, closer);
    if (closer_starts_line) return splices_.insert(blanks, fields);
    splices_.cut(blanks, closer);
    if (own_lines) return splices_.insert_lines(closer, fields + indent);
    splices_.insert(closer, ' ' + fields + ' ');
  }

  std::string_view text_;
  const Changes& changes_;
  TextStyle style_;
  NewText new_text_;
  std::size_t first_token_;
  std::size_t unwritten_ = 0;  // The least start that a change may still have.
  Splices splices_;
  std::vector<std::pair<std::size_t, std::size_t>> removed_;  // In file order.
  std::set<std::size_t>
      with_colon_;  // The offsets of the names of lists that are known to have one.
};

}  // namespace

std::string write_changes(std::string_view text, const Changes& changes) {
  std::string edited = ChangeWriter(text, changes).write();
  // A comment that has a CR in it is refused in a file with no LF, so the last LF must not go.
  if (has_line_break(text) && !has_line_break(edited) && edited.find('\r') != std::string::npos) {
    edited += '\n';
  }
  return edited;
}

}  // namespace ophist::detail
