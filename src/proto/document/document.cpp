#include "ophist/pbtxt/document.hpp"

#include <memory>
#include <utility>

#include "base/errors.hpp"
#include "proto/document/tree.hpp"

namespace ophist::pbtxt {

Result<Document> Document::borrow(std::string_view text, std::string_view name) {
  return detail::guarded([&]() -> Result<Document> {
    auto tree = std::make_unique<detail::TextTree>();
    tree->text = text;
    tree->name = name;
    if (Status built = detail::build_tree(*tree); !built) return std::move(built).error();
    return Document(tree.release());
  });
}

Result<Document> Document::parse(std::string_view text, std::string_view name) {
  return detail::guarded([&] {
    // The tree has only offsets, so text that is refused is never copied.
    Result<Document> document = borrow(text, name);
    if (document) document->tree_->text = document->tree_->arena.copy(text);
    return document;
  });
}

Document::Document(Document&& other) noexcept : tree_(std::exchange(other.tree_, nullptr)) {}

Document& Document::operator=(Document&& other) noexcept {
  std::swap(tree_, other.tree_);
  return *this;
}

Document::~Document() { delete tree_; }

Fields Document::root() const& noexcept {
  return tree_ == nullptr ? Fields() : detail::TreeAccess::root(*tree_);
}

std::string_view Document::text() const& noexcept {
  return tree_ == nullptr ? std::string_view() : tree_->text;
}

}  // namespace ophist::pbtxt
