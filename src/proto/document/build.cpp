// From text to a tree, in one pass.
#include <limits>

#include "proto/copy.hpp"
#include "proto/document/tree.hpp"
#include "proto/scanner.hpp"

namespace ophist::detail {
namespace {

class TreeBuilder {
 public:
  explicit TreeBuilder(TextTree& tree) : scanner_(tree.text), tree_(tree) {}

  Status build() {
    read_fields(*tree_.levels[0].room_for(1) = {}, &tree_.levels[1]);
    tree_.levels[0].set_size(1);
    scanner_.finish();
    if (scanner_.failed()) return scanner_.error(tree_.name);
    return Done{};
  }

 private:
  using Level = Buffer<TextNode, 1>;
  static constexpr std::size_t kLeastGrowth = 32;

  [[nodiscard]] std::uint32_t offset() const {
    return static_cast<std::uint32_t>(scanner_.offset_of(scanner_.position()));
  }

  // Only deeper levels grow meanwhile, so `message` stays where it is.
  void read_fields(TextNode& message, Level* level) {
    const std::size_t first = level->size();
    for (; scanner_.more_fields(); scanner_.end_field()) {
      TextNode field{offset(), 0, 0, 0, 0, Scalar::Kind::kNone, 0};
      const bool is_bracketed = scanner_.peek() == '[';
      const std::string_view name = scanner_.field_name();
      field.name_size = static_cast<std::uint8_t>(name.size());
      if (OPHIST_UNLIKELY(is_bracketed || name.size() != field.name_size)) {
        field.flags = TextNode::kOddName;
        keep_odd_name(name);
      }
      const bool colon = scanner_.colon_after(name.size());
      if (OPHIST_UNLIKELY(scanner_.peek() == '[')) {
        read_list(message, field, colon, level);
      } else {
        read_value(field, colon, level);
      }
    }
    const std::size_t size = level->size() - first;
    message.data = static_cast<std::uint32_t>(first);
    message.small = static_cast<std::uint8_t>(size);
    if (OPHIST_UNLIKELY(size > kMostSearchedFields)) make_wide(message, *level);
  }

  OPHIST_INLINE void read_value(const TextNode& field, bool colon, Level* level) {
    if (OPHIST_UNLIKELY(level->room() == 0)) level->room_for(kLeastGrowth);
    TextNode& node = *level->end();
    level->push(field);
    node.value = offset();
    if (!scanner_.at_message()) return read_scalar(node, colon);
    scanner_.open();
    if (OPHIST_UNLIKELY(level == &tree_.levels.back())) return;  // Too deep, so open() has failed.
    read_fields(node, level + 1);
    scanner_.close();
  }

  OPHIST_INLINE void read_scalar(TextNode& node, bool colon) {
    if (OPHIST_UNLIKELY(!colon)) scanner_.expected("':' or '{'");
    const char* const start = scanner_.position();
    const Scalar scalar = scanner_.scalar();
    node.kind = scalar.kind;
    // Signs are random in a list of weights, so no branch depends on one.
    node.flags |=
        static_cast<std::uint8_t>(static_cast<int>(scalar.negative) * TextNode::kNegative);
    // The text is in the input itself if it is at the value's start, or just past a quote.
    const std::uintptr_t distance = reinterpret_cast<std::uintptr_t>(scalar.text.data()) -
                                    reinterpret_cast<std::uintptr_t>(start);
    node.small = static_cast<std::uint8_t>(distance);
    node.data = static_cast<std::uint32_t>(scalar.text.size());
    if (OPHIST_UNLIKELY(distance > 1)) keep_decoded(node, scalar.text);
  }

  OPHIST_NOINLINE void read_list(const TextNode& message, TextNode field, bool colon,
                                 Level* level) {
    field.flags |= TextNode::kInList;
    const EmptyList list{message.value, field.name, offset()};
    const std::size_t before = level->size();
    scanner_.values([&] { read_value(field, colon, level); });
    if (level->size() == before) tree_.empty_lists.push_back(list);
  }

  OPHIST_NOINLINE void keep_decoded(TextNode& node, std::string_view text) {
    node.flags |= TextNode::kIndirect;
    node.data = static_cast<std::uint32_t>(tree_.decoded.size());
    tree_.decoded.push_back(tree_.arena.copy(text));
  }

  OPHIST_COLD void keep_odd_name(std::string_view name) {
    tree_.odd_names.push_back({offset(), tree_.arena.copy(compact_name(name))});
  }

  OPHIST_NOINLINE void make_wide(TextNode& message, const Level& level) {
    if (scanner_.failed()) return;
    const std::uint32_t first = message.data;
    message.flags |= TextNode::kIndirect;
    message.data = static_cast<std::uint32_t>(tree_.wide.size());
    const NodeSlice fields{level.data() + first, static_cast<std::uint32_t>(level.size() - first)};
    index_wide_message(tree_, fields, first);
  }

  Scanner scanner_;
  TextTree& tree_;
};

static_assert(kMaxInputBytes <= std::numeric_limits<std::uint32_t>::max());
static_assert(kMostSearchedFields <= std::numeric_limits<std::uint8_t>::max());

}  // namespace

Status build_tree(TextTree& tree) { return TreeBuilder(tree).build(); }

}  // namespace ophist::detail
