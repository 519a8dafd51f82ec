// What an Editor holds. It checks each request, and records it as a change.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ophist/pbtxt/editor.hpp"
#include "proto/document/path.hpp"
#include "proto/edit/change.hpp"

namespace ophist::detail {

/// The calls are those of pbtxt::Editor.
class Edits {
 public:
  enum class Side { kBefore, kAfter };

  explicit Edits(const TextTree& tree) : tree_(tree) {}

  Status set(Fields field, const pbtxt::Literal& value);
  Status set(std::string_view path, const pbtxt::Literal& value);
  Status add(Fields message, std::string_view name, const pbtxt::Literal& value,
             const pbtxt::Comments& comments);
  Status insert(Side side, Fields sibling, std::string_view name, const pbtxt::Literal& value,
                const pbtxt::Comments& comments);
  Status remove(Fields fields);
  Status set_comments(Fields field, const pbtxt::Comments& comments);
  [[nodiscard]] Result<std::string> text() const;

  [[nodiscard]] const TextTree& tree() const { return tree_; }

  /// What the file holds, once it has been saved.
  std::optional<std::string> saved;
  /// Whether memory ran out during an edit.
  bool is_broken = false;

 private:
  // A name in the message whose value is at an offset.
  using Member = std::pair<std::size_t, std::string>;

  static Result<NewValue> checked_value(const pbtxt::Literal& value, std::size_t level);
  Result<const pbtxt::Comments*> keep_comments(const pbtxt::Comments& comments);
  Result<NewField> checked_field(std::string_view name, const pbtxt::Literal& value,
                                 const pbtxt::Comments& comments, std::size_t level);
  [[nodiscard]] Status check_exists(Fields fields) const;
  [[nodiscard]] Status check_is_field(Fields fields) const;
  [[nodiscard]] Status check_is_live(std::size_t offset) const;
  [[nodiscard]] Slot slot_of(Fields field, bool whole_list) const;

  Status set_missing(Fields message, const std::string& name, const pbtxt::Literal& value);
  Status replace(const Slot& slot, Fields field, NewValue value);
  Status place(Side side, Fields sibling, NewField field);
  Status fill(Fields message, NewField field);
  FieldChange& discard_value(const Slot& slot, Fields field);
  std::optional<Slot> empty_list(const Member& member);

  const TextTree& tree_;
  Changes changes_;
  // The fields whose names their messages did not have, each with its message's offset. Only
  // set_missing() looks for them, so it is left to move them from the first to the second.
  std::vector<std::pair<std::size_t, NewField*>> unindexed_members_;
  std::multimap<Member, NewField*> new_members_;
  std::map<Member, EmptyList> empty_lists_;  // Filled in when first needed.
  KeyIndex keys_;
};

}  // namespace ophist::detail
