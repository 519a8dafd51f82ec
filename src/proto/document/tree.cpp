#include "proto/document/tree.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "base/lines.hpp"
#include "base/words.hpp"
#include "proto/tokens.hpp"

namespace ophist::detail {

std::string_view TextTree::odd_name(std::uint32_t offset) const {
  const auto found = std::partition_point(odd_names.begin(), odd_names.end(),
                                          [&](const OddName& odd) { return odd.offset < offset; });
  OPHIST_ASSERT(found != odd_names.end() && found->offset == offset);
  return found->name;
}

NodeSlice TextTree::children(const TextNode& node, std::size_t level) const {
  if (!node.is_message()) return {};
  const TextNode* const nodes = levels[level + 1].data();
  if (!node.has(TextNode::kIndirect)) return {nodes + node.data, node.small};
  return {nodes + wide[node.data].first, wide[node.data].size};
}

NodeSlice TextTree::list_of(const TextNode& item, std::size_t level) const {
  const auto [first, last] =
      std::equal_range(levels[level].begin(), levels[level].end(), item,
                       [](const TextNode& a, const TextNode& b) { return a.name < b.name; });
  return {first, static_cast<std::uint32_t>(last - first)};
}

// Ends are not stored. A message's is a few tokens past that of its last field.
std::size_t TextTree::end_of(const TextNode& node, std::size_t level) const {
  if (level == 0) return text.size();
  if (!node.is_message()) return scalar_end(text, node.value);
  const NodeSlice fields = children(node, level);
  return message_end(text, fields.size == 0 ? node.value + 1 : end_of(fields.end()[-1], level + 1));
}

Error TextTree::at(std::size_t offset, Error error) const {
  error.location = LineCounter(text, name).locate(offset);
  return error;
}

// Fields of one name nearly always follow one another, so it is those runs that are sorted.
void index_wide_message(TextTree& tree, NodeSlice fields, std::uint32_t first) {
  struct Run {
    std::string_view name;
    std::uint32_t first;
    std::uint32_t size;
  };
  std::vector<Run> runs;
  for (std::uint32_t start = 0, end = 1; start < fields.size; start = end++) {
    const TextNode& head = fields.first[start];
    const std::string_view name = tree.name_of(head);
    while (end < fields.size && (fields.first[end].name == fields.first[end - 1].name ||
                                 same_bytes(tree.name_of(fields.first[end]), name))) {
      ++end;
    }
    runs.push_back({name, start, end - start});
  }
  std::sort(runs.begin(), runs.end(), [](const Run& a, const Run& b) {
    return std::pair(a.name, a.first) < std::pair(b.name, b.first);
  });

  const auto first_group = static_cast<std::uint32_t>(tree.groups.size());
  for (auto run = runs.begin(); run != runs.end();) {
    const auto last =
        std::find_if(run + 1, runs.end(), [&](const Run& next) { return next.name != run->name; });
    NameGroup group{run->first, run->size, NameGroup::kAdjacent};
    if (last != run + 1) {
      group.places = static_cast<std::uint32_t>(tree.places.size());
      std::for_each(run, last, [&](const Run& part) {
        for (std::uint32_t i = 0; i < part.size; ++i) {
          tree.places.push_back(part.first + i - group.first);
        }
      });
      group.size = static_cast<std::uint32_t>(tree.places.size()) - group.places;
    }
    tree.groups.push_back(group);
    run = last;
  }
  const auto group_count = static_cast<std::uint32_t>(tree.groups.size()) - first_group;
  tree.wide.push_back({first, fields.size, first_group, group_count});
}

}  // namespace ophist::detail
