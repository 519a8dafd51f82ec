// How a Document is held. A field is 16 bytes of offsets into the text. The fields of each depth
// are one array in file order, so the fields of a message are a slice of the next array.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/arena.hpp"
#include "base/buffer.hpp"
#include "ophist/limits.hpp"
#include "ophist/pbtxt/document.hpp"

namespace ophist::detail {

using pbtxt::Fields;

/// A message with more fields than this is wide, and gets an index of their names.
inline constexpr std::size_t kMostSearchedFields = 32;

/// A field, or an item of a list.
struct TextNode {
  static constexpr std::uint8_t kInList = 1;
  static constexpr std::uint8_t kNegative = 2;
  static constexpr std::uint8_t kOddName = 4;  ///< The name is in TextTree::odd_names.
  /// `data` is an index: for a scalar in TextTree::decoded, and for a message in TextTree::wide.
  static constexpr std::uint8_t kIndirect = 8;

  std::uint32_t name;   ///< The offset of the name,
  std::uint32_t value;  ///< and of the value.
  std::uint32_t data;   ///< The size of a scalar's text, or where a message's fields start.
  std::uint8_t name_size;
  std::uint8_t flags;
  pbtxt::Scalar::Kind kind;  ///< kNone for a message.
  std::uint8_t small;  ///< How far past `value` a scalar's text is, or a message's field count.

  [[nodiscard]] bool has(std::uint8_t flag) const { return (flags & flag) != 0; }
  [[nodiscard]] bool is_message() const { return kind == pbtxt::Scalar::Kind::kNone; }
};

struct NodeSlice {
  const TextNode* first = nullptr;
  std::uint32_t size = 0;

  [[nodiscard]] const TextNode* begin() const { return first; }
  [[nodiscard]] const TextNode* end() const { return first + size; }
};

/// The fields of one name in a wide message.
struct NameGroup {
  static constexpr std::uint32_t kAdjacent = ~std::uint32_t{0};

  std::uint32_t first;  ///< Among the message's fields.
  std::uint32_t size;
  std::uint32_t places;  ///< Where in TextTree::places their distances from the first are.
};

struct WideMessage {
  std::uint32_t first;
  std::uint32_t size;
  std::uint32_t first_group;  ///< In TextTree::groups, where its own are sorted by name.
  std::uint32_t group_count;
};

/// A name that is in brackets, or too long for TextNode::name_size.
struct OddName {
  std::uint32_t offset;
  std::string_view name;
};

/// `name: []`, which has no node.
struct EmptyList {
  std::uint32_t message;  ///< The offset of the value that it is in.
  std::uint32_t name;
  std::uint32_t value;
};

struct TextTree {
  [[nodiscard]] std::string_view name_of(const TextNode& node) const {
    if (node.has(TextNode::kOddName)) return odd_name(node.name);
    return {text.data() + node.name, node.name_size};
  }
  [[nodiscard]] std::string_view odd_name(std::uint32_t offset) const;
  [[nodiscard]] NodeSlice children(const TextNode& node, std::size_t level) const;
  /// The items of the list that `item` is in.
  [[nodiscard]] NodeSlice list_of(const TextNode& item, std::size_t level) const;
  [[nodiscard]] std::size_t end_of(const TextNode& node, std::size_t level) const;
  /// Locates `error` at an offset.
  [[nodiscard]] Error at(std::size_t offset, Error error) const;

  std::string_view text;
  std::string name;                     ///< What errors call the text.
  std::string path;                     ///< Empty unless the text is from a file.
  std::shared_ptr<const void> storage;  ///< What holds the text, unless it is borrowed.

  /// Level 0 is the root, and level 1 has its fields.
  std::array<Buffer<TextNode, 1>, kMaxNesting + 2> levels;
  Arena arena;
  std::vector<std::string_view> decoded;  ///< The scalars that are not a plain span of the text.
  std::vector<OddName> odd_names;         ///< In file order.
  std::vector<EmptyList> empty_lists;
  std::vector<WideMessage> wide;
  std::vector<NameGroup> groups;
  std::vector<std::uint32_t> places;
};

/// Fills in a tree that has its text and name.
Status build_tree(TextTree& tree);

/// Adds the index of a message whose `fields` are those from `first` in their level.
void index_wide_message(TextTree& tree, NodeSlice fields, std::uint32_t first);

/// The inside of the public classes, for the rest of the library.
struct TreeAccess {
  static const TextTree* tree(const pbtxt::Document& document) { return document.tree_; }
  static const TextTree* tree(const Fields& fields) { return fields.tree_; }
  static const TextNode& node(const Fields& fields) { return *fields.first_; }
  static std::size_t level(const Fields& fields) { return fields.level_; }

  static Fields fields(const TextTree& tree, NodeSlice nodes, std::size_t level) {
    Fields result;
    result.tree_ = &tree;
    result.first_ = nodes.first;
    result.size_ = nodes.size;
    result.level_ = static_cast<std::uint8_t>(level);
    return result;
  }

  static Fields root(const TextTree& tree) { return fields(tree, {tree.levels[0].data(), 1}, 0); }

  /// Whether `fields` are all the items of one list, and were not picked by an index.
  static bool is_whole_list(const Fields& fields) {
    return fields.in_list() && fields.spread_ == Fields::Spread::kAdjacent &&
           fields.first_->name == fields.first_[fields.size_ - 1].name &&
           fields.tree_->list_of(*fields.first_, fields.level_).size == fields.size_;
  }
};

}  // namespace ophist::detail
