// A whole file as a tree, for `doc["node"][0]["op"]`.
#pragma once

#include <cstddef>
#include <string_view>

#include "ophist/pbtxt/scalar.hpp"
#include "ophist/result.hpp"
#include "ophist/view.hpp"

namespace ophist::pbtxt {

/// Some fields of one message, in file order. It also stands for the first of them, so that a
/// field that occurs once needs no `[0]`. With no fields it is false, and so is all under it.
/// Valid while its Document lives, even if that is moved.
class Fields {
 public:
  Fields() = default;

  explicit operator bool() const noexcept { return size_ != 0; }
  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  /// Just the field at `index`, or none.
  Fields operator[](std::size_t index) const noexcept;
  [[nodiscard]] detail::Iterator<Fields> begin() const noexcept { return {*this, 0}; }
  [[nodiscard]] detail::Iterator<Fields> end() const noexcept { return {*this, size_}; }

  [[nodiscard]] std::string_view name() const noexcept;
  [[nodiscard]] bool is_message() const noexcept;
  /// kNone for a message.
  [[nodiscard]] Scalar value() const noexcept;
  /// The byte offset of the value in the text.
  [[nodiscard]] std::size_t offset() const noexcept;
  /// The fields inside that have this name.
  Fields operator[](std::string_view name) const noexcept;
  /// All the fields inside.
  [[nodiscard]] Fields children() const noexcept;

 private:
  friend class Document;
  struct Node;
  Fields(const Node* const* nodes, std::size_t size) noexcept : nodes_(nodes), size_(size) {}
  [[nodiscard]] const Node& first() const noexcept;

  const Node* const* nodes_ = nullptr;
  std::size_t size_ = 0;
};

class Document {
 public:
  /// Errors call the text `name`. The document copies what it needs.
  static Result<Document> parse(std::string_view text, std::string_view name = "<input>");

  Document(Document&& other) noexcept;
  Document& operator=(Document&& other) noexcept;
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  /// The file as one message without a name.
  [[nodiscard]] Fields root() const& noexcept;
  [[nodiscard]] Fields root() const&& = delete;
  Fields operator[](std::string_view name) const& noexcept { return root()[name]; }
  Fields operator[](std::string_view name) const&& = delete;

 private:
  struct Tree;
  explicit Document(Tree* tree) noexcept : tree_(tree) {}
  Tree* tree_;  // Owned. Null after a move.
};

}  // namespace ophist::pbtxt
