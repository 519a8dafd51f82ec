// Moving about a document. Nothing here allocates.
#include <algorithm>

#include "base/words.hpp"
#include "proto/document/tree.hpp"

namespace ophist::pbtxt {

using detail::NameGroup;
using detail::NodeSlice;
using detail::TextNode;
using detail::TreeAccess;

Fields Fields::operator[](std::size_t index) const noexcept {
  Fields field = *this;
  field.spread_ = Spread::kPicked;
  field.size_ = index < size_ ? 1 : 0;
  if (!field) return field;
  if (spread_ == Spread::kSearched) {
    for (const std::string_view wanted = name(); index != 0;) {
      if (detail::same_bytes(tree_->name_of(*++field.first_), wanted)) --index;
    }
  } else {
    field.first_ += spread_ == Spread::kListed ? places_[index] : index;
  }
  return field;
}

Fields Fields::operator[](std::string_view name) const noexcept {
  Fields found = children();
  if (!found) return found;
  const NodeSlice all{found.first_, found.size_};
  found.first_ = first_;
  found.size_ = 0;

  if (!first_->has(TextNode::kIndirect)) {
    for (const TextNode& node : all) {
      if (!detail::same_bytes(tree_->name_of(node), name)) continue;
      if (!found) found.first_ = &node;
      if (&node != found.first_ + found.size_++) found.spread_ = Spread::kSearched;
    }
    return found;
  }

  const detail::WideMessage& wide = tree_->wide[first_->data];
  const NameGroup* const groups = &tree_->groups[wide.first_group];
  const auto name_of = [&](const NameGroup& group) {
    return tree_->name_of(all.first[group.first]);
  };
  const NameGroup* const group = std::partition_point(
      groups, groups + wide.group_count, [&](const NameGroup& g) { return name_of(g) < name; });
  if (group == groups + wide.group_count || name_of(*group) != name) return found;
  found.first_ = all.first + group->first;
  found.size_ = group->size;
  if (group->places != NameGroup::kAdjacent) {
    found.spread_ = Spread::kListed;
    found.places_ = &tree_->places[group->places];
  }
  return found;
}

Fields Fields::children() const noexcept {
  const NodeSlice nodes = *this ? tree_->children(*first_, level_) : NodeSlice();
  if (nodes.size == 0) return (*this)[size()];
  return TreeAccess::fields(*tree_, nodes, level_ + 1U);
}

std::string_view Fields::name() const noexcept {
  return *this ? tree_->name_of(*first_) : std::string_view();
}

bool Fields::is_message() const noexcept { return *this && first_->is_message(); }
bool Fields::in_list() const noexcept { return *this && first_->has(TextNode::kInList); }
std::size_t Fields::offset() const noexcept { return *this ? first_->value : 0; }
std::size_t Fields::name_offset() const noexcept { return *this ? first_->name : 0; }

Scalar Fields::value() const noexcept {
  if (!*this || first_->is_message()) return {};
  const TextNode& node = *first_;
  const std::string_view text =
      node.has(TextNode::kIndirect)
          ? tree_->decoded[node.data]
          : std::string_view(tree_->text.data() + node.value + node.small, node.data);
  return {text, node.kind, node.has(TextNode::kNegative)};
}

std::string_view Fields::written() const noexcept {
  if (!*this) return {};
  return tree_->text.substr(offset(), tree_->end_of(*first_, level_) - offset());
}

}  // namespace ophist::pbtxt
