#include "history/update/comments.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "base/assert.hpp"
#include "base/strings.hpp"
#include "ophist/pbtxt/document.hpp"
#include "proto/layout.hpp"
#include "proto/tokens.hpp"

namespace ophist::detail {
namespace {

using pbtxt::Fields;

std::size_t end_of_value(Fields field) { return field.offset() + field.written().size(); }

// Finds the field of one message that stands for a field of another. An op, arg or attr is known by
// its name, a scalar by its value, and any other by its place among those of its field.
class Counterparts {
 public:
  explicit Counterparts(Fields message) {
    for (const Fields field : message.children()) {
      fields_.emplace(key_of(field), field);
      const auto [only, is_first] = only_.emplace(field.name(), field);
      if (!is_first) only->second = {};
    }
    seen_.clear();
  }

  // To be called for each field of the other message in turn. False if there is none.
  Fields of(Fields other) {
    const auto found = fields_.find(key_of(other));
    if (found != fields_.end()) return found->second;
    // A scalar that is the only one of its field has just changed its value.
    return other.is_message() ? Fields() : only_[other.name()];
  }

 private:
  using Key = std::tuple<std::string_view, std::string_view, std::size_t>;

  Key key_of(Fields field) {
    const Fields scalar = field.is_message() ? field["name"] : field;
    const std::string_view identity = scalar.value().text;
    return {field.name(), identity, seen_[{field.name(), identity}]++};
  }

  std::map<std::string_view, Fields> only_;  // False where a name has several.
  std::map<Key, Fields> fields_;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> seen_;
};

// Takes the old comments in their order, and notes where each goes in the canonical text, in which
// each field and each closing brace has a line of its own.
class CommentCarrier {
 public:
  CommentCarrier(std::string_view old, std::vector<std::string_view> comments,
                 std::string_view canonical)
      : old_(old), canonical_(canonical), comments_(std::move(comments)) {}

  std::string carry(Fields old_root, Fields new_root) {
    if (const Fields first = old_root.children()) put_on_lines(header_end(first), {0, 0});
    carry_inside(old_root, new_root, old_.size(), {canonical_.size(), 0});
    OPHIST_ASSERT(next_ == comments_.size());

    const auto before = [](const auto& a, const auto& b) { return a.first < b.first; };
    std::stable_sort(insertions_.begin(), insertions_.end(), before);
    std::string text;
    std::size_t copied = 0;
    for (const auto& [offset, inserted] : insertions_) {
      (text += canonical_.substr(copied, offset - copied)) += inserted;
      copied = offset;
    }
    return text += canonical_.substr(copied);
  }

 private:
  // Where comment lines go in the canonical text.
  struct Line {
    std::size_t start;
    std::size_t indent;
  };

  [[nodiscard]] Line line_of(std::size_t offset) const {
    const std::size_t start = blanks_start(canonical_, offset);
    return {start, offset - start};
  }

  // The offset of the next comment that has no place yet.
  [[nodiscard]] std::size_t next_offset() const {
    if (next_ == comments_.size()) return std::string_view::npos;
    return static_cast<std::size_t>(comments_[next_].data() - old_.data());
  }

  // The lines right above the first field are its own, unless they start the file.
  [[nodiscard]] std::size_t header_end(Fields first) const {
    const std::size_t own = comment_lines_start(old_, blanks_start(old_, first.name_offset()));
    return own <= next_offset() ? first.name_offset() : own;
  }

  // Places the comments that are before the old offset `end` on lines of their own.
  void put_on_lines(std::size_t end, Line line) {
    for (; next_offset() < end; ++next_) {
      const std::size_t below = blanks_end(old_, next_line(old_, next_offset()));
      const bool has_blank_below = below < old_.size() && is_space(old_[below]);
      insertions_.emplace_back(line.start, std::string(line.indent, ' ') +
                                               std::string(comments_[next_]) +
                                               (has_blank_below ? "\n\n" : "\n"));
    }
  }

  // Whether only punctuation is between the old offset `after` and a comment on its line.
  [[nodiscard]] bool has_comment_beside(std::size_t after) const {
    return next_ < comments_.size() && old_.find_first_not_of(" \t,;]", after) == next_offset();
  }

  void put_beside(std::size_t after, std::size_t offset) {
    if (!has_comment_beside(after)) return;
    insertions_.emplace_back(offset, "  " + std::string(comments_[next_++]));
  }

  // `end` is where the old message ends, and `last` the line after the new one's fields.
  void carry_inside(Fields old_message, Fields new_message, std::size_t end, Line last) {
    if (next_offset() >= end) return;
    Counterparts counterparts(new_message);
    for (const Fields field : old_message.children()) {
      const std::size_t field_end = end_of_value(field);
      if (const Fields counterpart = counterparts.of(field)) {
        carry_field(field, counterpart);
      } else {
        put_on_lines(field_end, last);
        if (has_comment_beside(field_end)) put_on_lines(next_offset() + 1, last);
      }
    }
    put_on_lines(end, last);
  }

  void carry_field(Fields field, Fields counterpart) {
    const Line line = line_of(counterpart.name_offset());
    if (field.is_message() && counterpart.is_message()) {
      put_on_lines(field.offset(), line);
      put_beside(field.offset() + 1, counterpart.offset() + 1);
      const Line brace = line_of(end_of_value(counterpart) - 1);
      carry_inside(field, counterpart, end_of_value(field), {brace.start, brace.indent + 2});
    } else {
      put_on_lines(end_of_value(field), line);
    }
    put_beside(end_of_value(field), end_of_value(counterpart));
  }

  std::string_view old_;
  std::string_view canonical_;
  std::vector<std::string_view> comments_;
  std::size_t next_ = 0;
  std::vector<std::pair<std::size_t, std::string>> insertions_;
};

}  // namespace

Result<std::string> with_comments_of(std::string_view old, std::string canonical) {
  if (old.find('#') == std::string_view::npos) return canonical;
  std::vector<std::string_view> comments = find_comments(old);
  if (comments.empty()) return canonical;
  const Result<pbtxt::Document> before = pbtxt::Document::borrow(old);
  if (!before) return before.error();
  const Result<pbtxt::Document> after = pbtxt::Document::borrow(canonical);
  if (!after) return after.error();
  return CommentCarrier(old, std::move(comments), canonical).carry(before->root(), after->root());
}

}  // namespace ophist::detail
