#include "ophist/pbtxt/document.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "base/arena.hpp"
#include "base/errors.hpp"
#include "ophist/pbtxt/reader.hpp"

namespace ophist::pbtxt {

struct Fields::Node {
  std::string_view name;
  Scalar value;
  std::size_t offset = 0;
  std::size_t size = 0;                   // How many children it has.
  const Node* const* children = nullptr;  // In file order.
  const Node* const* by_name = nullptr;   // The same, by name and then in file order.
};

struct Document::Tree {
  using Node = Fields::Node;

  // Reads the fields of one message. They wait on `pending` until it is known how many there are.
  void read_children(Reader& reader, Node& parent, std::vector<const Node*>& pending) {
    const std::size_t base = pending.size();
    while (reader.next_field()) {
      Node node{arena.copy(reader.name()), reader.value(), reader.value_offset()};
      node.value.text = arena.copy(node.value.text);
      if (reader.is_message()) read_children(reader, node, pending);
      pending.push_back(arena.copy(&node, 1));
    }
    const auto first = pending.begin() + static_cast<std::ptrdiff_t>(base);
    parent.size = pending.size() - base;
    parent.children = parent.by_name = arena.copy(pending.data() + base, parent.size);
    if (!std::is_sorted(first, pending.end(), in_name_order)) {
      std::sort(first, pending.end(), in_name_order);
      parent.by_name = arena.copy(pending.data() + base, parent.size);
    }
    pending.resize(base);
  }

  static bool in_name_order(const Node* a, const Node* b) {
    const int order = a->name.compare(b->name);
    return order != 0 ? order < 0 : a->offset < b->offset;
  }

  detail::Arena arena;
  Node root;
  const Node* root_address = &root;
};

const Fields::Node& Fields::first() const noexcept {
  static constexpr Node kAbsent{};
  return size_ == 0 ? kAbsent : **nodes_;
}

Fields Fields::operator[](std::size_t index) const noexcept {
  return index < size_ ? Fields(nodes_ + index, 1) : Fields();
}

std::string_view Fields::name() const noexcept { return first().name; }
bool Fields::is_message() const noexcept { return *this && value().kind == Scalar::Kind::kNone; }
Scalar Fields::value() const noexcept { return first().value; }
std::size_t Fields::offset() const noexcept { return first().offset; }
Fields Fields::children() const noexcept { return {first().children, first().size}; }

Fields Fields::operator[](std::string_view name) const noexcept {
  const Node* const* const end = first().by_name + first().size;
  const auto* const from =
      std::partition_point(first().by_name, end, [&](const Node* n) { return n->name < name; });
  const auto* const to =
      std::partition_point(from, end, [&](const Node* n) { return n->name == name; });
  return {from, static_cast<std::size_t>(to - from)};
}

Result<Document> Document::parse(std::string_view text, std::string_view name) {
  return detail::guarded([&]() -> Result<Document> {
    auto tree = std::make_unique<Tree>();
    Reader reader(text, name);
    std::vector<const Tree::Node*> pending;
    tree->read_children(reader, tree->root, pending);
    if (reader.failed()) return reader.error();
    return Document(tree.release());
  });
}

Document::Document(Document&& other) noexcept : tree_(std::exchange(other.tree_, nullptr)) {}

Document& Document::operator=(Document&& other) noexcept {
  std::swap(tree_, other.tree_);
  return *this;
}

Document::~Document() { delete tree_; }

Fields Document::root() const& noexcept {
  return tree_ == nullptr ? Fields() : Fields(&tree_->root_address, 1);
}

}  // namespace ophist::pbtxt
