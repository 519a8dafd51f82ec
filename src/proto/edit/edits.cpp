#include "proto/edit/edits.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "proto/copy.hpp"
#include "proto/tokens.hpp"

namespace ophist::detail {
namespace {

using pbtxt::Comments;
using pbtxt::Literal;

Error bad_edit(std::string message, std::string hint = {}) {
  return Error(ErrorCode::kBadRequest, std::move(message), std::move(hint));
}

Error several_places(std::string_view name, std::size_t count, Fields second) {
  Error error = second.error(in_quotes(name) + " matches " + std::to_string(count) +
                             " places, and an edit needs one");
  error.code = ErrorCode::kBadRequest;
  error.hint = "pick one by its index, as in layer[0], or by a field, as in layer[name=\"b\"]";
  return error;
}

Error list_in_list() { return bad_edit("a list cannot be an item of a list"); }

}  // namespace

Result<NewValue> Edits::checked_value(const Literal& value, std::size_t level) {
  if (value.must_be_identifier_ && !is_identifier(value.text_)) {
    return bad_edit(in_quotes(value.text_) + " is not an identifier");
  }
  return NewValue::parse(value.text_, level);
}

// Nothing in a comment may end it, or its text would be read as fields.
Result<const Comments*> Edits::keep_comments(const Comments& comments) {
  const auto holds = [](const std::string& text, char c) {
    return text.find(c) != std::string::npos;
  };
  if (holds(comments.beside, '\r') || holds(comments.beside, '\n')) {
    return bad_edit("the comment beside a field must be one line");
  }
  if (holds(comments.above, '\0') || holds(comments.beside, '\0')) {
    return bad_edit("a comment cannot hold a NUL");
  }
  std::string& above = changes_.comments.emplace_back(comments).above;
  above.erase(std::remove(above.begin(), above.end(), '\r'), above.end());
  return &changes_.comments.back();
}

Result<NewField> Edits::checked_field(std::string_view name, const Literal& value,
                                      const Comments& comments, std::size_t level) {
  if (!is_field_name(name)) return bad_edit(in_quotes(name) + " is not a field name");
  Result<NewValue> new_value = checked_value(value, level);
  if (!new_value) return new_value.error();
  NewField field{std::string(name), *std::move(new_value)};
  if (comments.above.empty() && comments.beside.empty()) return field;
  const Result<const Comments*> kept = keep_comments(comments);
  if (!kept) return kept.error();
  field.comments = *kept;
  return field;
}

Status Edits::check_exists(Fields fields) const {
  if (!fields) {
    Error error = fields.error("there is no such field to edit");
    error.code = ErrorCode::kNotFound;
    return error;
  }
  if (TreeAccess::tree(fields) != &tree_) return bad_edit("the field is of another document");
  return Done{};
}

Status Edits::check_is_field(Fields fields) const {
  if (fields && TreeAccess::level(fields) == 0) return bad_edit("the root is not a field");
  return check_exists(fields);
}

Status Edits::check_is_live(std::size_t offset) const {
  if (!changes_.is_discarded(offset)) return Done{};
  return tree_.at(offset, bad_edit("this is inside a field that was removed or replaced"));
}

// Finding a slot reads the end of its value, which many edits of one place should not repeat.
Slot Edits::slot_of(Fields field, bool whole_list) const {
  const bool is_item = field.in_list() && !whole_list;
  const FieldChange* const known = changes_.find(is_item ? field.offset() : field.name_offset());
  if (known != nullptr) return known->slot;
  return is_item ? Slot::of_one(field) : Slot::of_field(field);
}

FieldChange& Edits::discard_value(const Slot& slot, Fields field) {
  FieldChange& change = changes_.at(slot, field);
  changes_.clear_inside(slot);
  return change;
}

Status Edits::replace(const Slot& slot, Fields field, NewValue value) {
  if (slot.is_item() && value.is_list()) return list_in_list();
  if (Status live = check_is_live(slot.start); !live) return live;
  FieldChange& change = discard_value(slot, field);
  change.is_removed = false;
  change.value = &changes_.values.emplace_back(std::move(value));
  return Done{};
}

Status Edits::set(Fields field, const Literal& value) {
  if (Status status = check_is_field(field); !status) return status;
  Result<NewValue> parsed = checked_value(value, TreeAccess::level(field));
  if (!parsed) return parsed.error();
  const bool whole_list = parsed->is_list() && TreeAccess::is_whole_list(field);
  if (!whole_list && field.size() > 1) return several_places(field.name(), field.size(), field[1]);
  return replace(slot_of(field, whole_list), field, *std::move(parsed));
}

Status Edits::set(std::string_view path, const Literal& value) {
  const Result<FieldPath> parsed = FieldPath::parse(path);
  if (!parsed) return parsed.error();
  const Result<Matches> parents =
      parsed->follow(TreeAccess::root(tree_), parsed->size() - 1, &keys_);
  if (!parents) return parents.error();
  const FieldPath::Step& last = parsed->last();
  const Matches found = FieldPath::take(last, *parents, &keys_);
  if (found.size() == 1) return set(found[0], value);

  const bool is_missing = found.empty();
  if (is_missing && !last.selectors.empty()) return parsed->dead_end(last, *parents);
  const std::vector<Fields> places = one_by_one(is_missing ? *parents : found);
  if (places.size() > 1) return several_places(path, places.size(), places[1]);
  if (!places[0].is_message()) return parsed->dead_end(last, *parents);
  return set_missing(places[0], last.name, value);
}

// The message has no value of that name, but it may have an empty list, or be getting one.
Status Edits::set_missing(Fields message, const std::string& name, const Literal& value) {
  for (const auto& [offset, field] : std::exchange(unindexed_members_, {})) {
    new_members_.emplace(Member(offset, field->name), field);
  }
  const Member member(message.offset(), name);
  const auto [added, added_end] = new_members_.equal_range(member);
  const std::optional<Slot> list = empty_list(member);
  if (added == added_end && !list) return add(message, name, value, {});

  Result<NewValue> parsed = checked_value(value, TreeAccess::level(message) + 1);
  if (!parsed) return parsed.error();
  if (added == added_end) {
    if (!parsed->is_list()) parsed->text = '[' + parsed->text + ']';
    return replace(*list, {}, *std::move(parsed));
  }
  if (std::next(added) != added_end) return bad_edit(in_quotes(name) + " was added more than once");
  if (TreeAccess::level(message) != 0) {
    if (Status live = check_is_live(message.offset() + 1); !live) return live;
  }
  added->second->value = *std::move(parsed);
  return Done{};
}

std::optional<Slot> Edits::empty_list(const Member& member) {
  const std::string_view text = tree_.text;
  if (empty_lists_.empty()) {
    std::map<Member, EmptyList> lists;
    for (const EmptyList& list : tree_.empty_lists) {
      const std::string_view name = text.substr(list.name, name_end(text, list.name) - list.name);
      lists.emplace(Member(list.message, compact_name(name)), list);
    }
    empty_lists_ = std::move(lists);
  }
  const auto found = empty_lists_.find(member);
  if (found == empty_lists_.end()) return std::nullopt;
  const EmptyList& list = found->second;
  if (const FieldChange* const known = changes_.find(list.name)) return known->slot;
  return Slot::of_field(text, list.name, list.value, value_end(text, list.value));
}

Status Edits::add(Fields message, std::string_view name, const Literal& value,
                  const Comments& comments) {
  if (Status status = check_exists(message); !status) return status;
  if (message.size() > 1) return several_places(message.name(), message.size(), message[1]);
  if (!message.is_message()) {
    return tree_.at(message.offset(), bad_edit(in_quotes(message.name()) + " is not a message"));
  }
  Result<NewField> field = checked_field(name, value, comments, TreeAccess::level(message) + 1);
  if (!field) return field.error();
  if (const Fields named = message[name]) return place(Side::kAfter, named, *std::move(field));

  const Fields all = message.children();
  Status status =
      all ? place(Side::kAfter, all, *std::move(field)) : fill(message, *std::move(field));
  if (status) unindexed_members_.emplace_back(message.offset(), &changes_.added.back());
  return status;
}

Status Edits::insert(Side side, Fields sibling, std::string_view name, const Literal& value,
                     const Comments& comments) {
  if (Status status = check_is_field(sibling); !status) return status;
  Result<NewField> field = checked_field(name, value, comments, TreeAccess::level(sibling));
  if (!field) return field.error();
  return place(side, sibling, *std::move(field));
}

Status Edits::place(Side side, Fields sibling, NewField field) {
  const Fields next_to = sibling[side == Side::kBefore ? 0 : sibling.size() - 1];
  bool joins_list = next_to.in_list() && next_to.name() == field.name;
  if (joins_list && field.value.is_list()) {
    // It can be a field of its own only at an end of the list, or the order would be wrong.
    const TextNode& item = TreeAccess::node(next_to);
    const NodeSlice list = tree_.list_of(item, TreeAccess::level(next_to));
    if (&item != (side == Side::kBefore ? list.begin() : list.end() - 1)) return list_in_list();
    joins_list = false;
  }
  if (const FieldChange* const list = joins_list ? changes_.find(next_to.name_offset()) : nullptr) {
    joins_list = !list->discards_value();
  }

  const Slot slot = slot_of(next_to, /*whole_list=*/!joins_list);
  if (Status live = check_is_live(slot.start); !live) return live;
  FieldChange& change = changes_.at(slot, next_to);
  Additions& additions = side == Side::kBefore ? change.before : change.after;
  additions.append(changes_.added.emplace_back(std::move(field)));
  return Done{};
}

Status Edits::fill(Fields message, NewField field) {
  std::optional<Slot> slot;
  if (TreeAccess::level(message) != 0) {
    if (Status live = check_is_live(message.offset() + 1); !live) return live;
    slot = slot_of(message, /*whole_list=*/false);
    changes_.at(*slot, message);  // Only so that the slot is remembered.
  }
  const std::size_t closer = slot ? slot->value_end - 1 : tree_.text.size();
  Filling& filling = changes_.by_closer[closer];
  filling.slot = slot;
  filling.fields.append(changes_.added.emplace_back(std::move(field)));
  return Done{};
}

Status Edits::remove(Fields fields) {
  if (Status status = check_is_field(fields); !status) return status;
  const bool whole_list = TreeAccess::is_whole_list(fields);
  std::vector<Slot> slots;
  for (std::size_t i = 0; i < (whole_list ? 1 : fields.size()); ++i) {
    slots.push_back(slot_of(fields[i], whole_list));
    if (Status live = check_is_live(slots.back().start); !live) return live;
  }
  for (std::size_t i = 0; i < slots.size(); ++i)
    discard_value(slots[i], fields[i]).is_removed = true;
  return Done{};
}

Status Edits::set_comments(Fields field, const Comments& comments) {
  if (Status status = check_is_field(field); !status) return status;
  const bool whole_list = TreeAccess::is_whole_list(field);
  if (!whole_list && field.size() > 1) return several_places(field.name(), field.size(), field[1]);
  const Result<const Comments*> kept = keep_comments(comments);
  if (!kept) return kept.error();
  const Slot slot = slot_of(field, whole_list);
  if (Status live = check_is_live(slot.start); !live) return live;
  changes_.at(slot, field).comments = *kept;
  return Done{};
}

Result<std::string> Edits::text() const {
  std::string edited = write_changes(tree_.text, changes_);
  if (edited.size() <= kMaxInputBytes) return edited;
  return file_error(ErrorCode::kLimit, tree_.name, "the edits would pass the size limit of 2 GiB");
}

}  // namespace ophist::detail
