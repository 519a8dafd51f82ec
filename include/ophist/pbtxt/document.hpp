// A whole file as a tree, for `doc["node"][0]["op"]` and `doc.get<int>("layer[2].size")`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "ophist/pbtxt/convert.hpp"
#include "ophist/pbtxt/scalar.hpp"
#include "ophist/result.hpp"
#include "ophist/view.hpp"

namespace ophist::detail {
struct TextNode;
struct TextTree;
struct TreeAccess;
}  // namespace ophist::detail

namespace ophist::pbtxt {

class KnownFields;

/// The comments that are attached to a field, without each '#' and the space after it.
struct Comments {
  std::string above;   ///< The comment lines right above it, joined by '\n'.
  std::string beside;  ///< The comment that follows it on its last line.
};

/// Some fields of one message, in file order. Each item of a `[...]` list counts as a field. It
/// also stands for the first of them, so that a field that occurs once needs no `[0]`. With no
/// fields it is false, and so is all under it. Valid while its Document lives, even if that is
/// moved.
class Fields {
 public:
  Fields() = default;

  explicit operator bool() const noexcept { return size_ != 0; }
  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  /// Just the field at `index`, or none.
  Fields operator[](std::size_t index) const noexcept;
  [[nodiscard]] detail::Iterator<Fields> begin() const noexcept { return {*this, 0}; }
  [[nodiscard]] detail::Iterator<Fields> end() const noexcept { return {*this, size_}; }

  /// The fields inside that have this name.
  Fields operator[](std::string_view name) const noexcept;
  /// All the fields inside.
  [[nodiscard]] Fields children() const noexcept;
  /// The fields inside at a path such as `layer.size`, `layer[2].size` or `layer[name="b"].size`,
  /// one to an element. To match nothing is kNotFound.
  [[nodiscard]] Result<std::vector<Fields>> find(std::string_view path) const;

  [[nodiscard]] std::string_view name() const noexcept;
  [[nodiscard]] bool is_message() const noexcept;
  [[nodiscard]] bool in_list() const noexcept;
  /// kNone for a message.
  [[nodiscard]] Scalar value() const noexcept;
  /// The value as it stands in the text, with a message's brackets.
  [[nodiscard]] std::string_view written() const noexcept;
  /// The same on one line, which leaves out any comments.
  [[nodiscard]] std::string on_one_line() const;
  [[nodiscard]] Comments comments() const;

  /// The value as a `T` of convert.hpp. It is an error unless there is just one field, and its
  /// value is of that type and in its range.
  template <class T>
  [[nodiscard]] Result<T> as() const {
    if (size_ != 1) return not_one();
    return detail::convert<T>(value(), [this](std::string_view wanted) { return not_a(wanted); });
  }

  /// as() for the one field at `path`.
  template <class T>
  [[nodiscard]] Result<T> get(std::string_view path) const {
    Result<Fields> field = find_one(path);
    if (!field) return std::move(field).error();
    return field->as<T>();
  }

  /// Checks that this is one message, with no fields but `names`. That rules out a misspelt field,
  /// so the result can give a default for one that is missing.
  [[nodiscard]] Result<KnownFields> expect(std::initializer_list<std::string_view> names) const;

  /// The byte offset of the value in the text.
  [[nodiscard]] std::size_t offset() const noexcept;
  /// The byte offset of the name, which the items of a list share.
  [[nodiscard]] std::size_t name_offset() const noexcept;
  /// An error of the caller's own, at the value.
  [[nodiscard]] Error error(std::string_view message) const noexcept;

 private:
  friend detail::TreeAccess;

  // How the fields lie among their siblings.
  enum class Spread : std::uint8_t {
    kPicked,    // There is one, and it was picked by its index.
    kAdjacent,  // They follow one another.
    kSearched,  // They have one name, and few enough others are between them to search for each.
    kListed,    // `places_` has their distances from the first.
  };

  [[nodiscard]] Result<Fields> find_one(std::string_view path) const;
  [[nodiscard]] Error not_one() const noexcept;
  [[nodiscard]] Error not_a(std::string_view wanted) const noexcept;

  const detail::TextTree* tree_ = nullptr;
  const detail::TextNode* first_ = nullptr;  // If there are none, where they were looked for.
  const std::uint32_t* places_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint8_t level_ = 0;
  Spread spread_ = Spread::kAdjacent;
};

/// A message that Fields::expect() has checked.
class KnownFields : public Fields {
 public:
  /// As get(), but `fallback` if the message has no field `name`.
  template <class T>
  [[nodiscard]] Result<T> get_or(std::string_view name, T fallback) const {
    const Fields field = (*this)[name];
    return field ? field.as<T>() : Result<T>(std::move(fallback));
  }

 private:
  friend Fields;
  explicit KnownFields(const Fields& message) noexcept : Fields(message) {}
};

class Document {
 public:
  /// Reads a file, or standard input for "-".
  static Result<Document> load(const std::string& path);
  /// Errors call the text `name`. The document keeps a copy of both.
  static Result<Document> parse(std::string_view text, std::string_view name = "<input>");
  /// As parse(), but without the copy: `text` must outlive the document.
  static Result<Document> borrow(std::string_view text, std::string_view name = "<input>");
  template <class String, class = detail::IfTemporaryString<String>>
  static Result<Document> borrow(String&& text, std::string_view name = {}) = delete;

  Document(Document&& other) noexcept;
  Document& operator=(Document&& other) noexcept;
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  /// The file as one message without a name.
  [[nodiscard]] Fields root() const& noexcept;
  [[nodiscard]] Fields root() const&& = delete;
  /// Every byte that was parsed.
  [[nodiscard]] std::string_view text() const& noexcept;
  [[nodiscard]] std::string_view text() const&& = delete;

  // These are short for the same calls on root().
  Fields operator[](std::string_view name) const& noexcept { return root()[name]; }
  Fields operator[](std::string_view name) const&& = delete;
  [[nodiscard]] Result<std::vector<Fields>> find(std::string_view path) const& {
    return root().find(path);
  }
  void find(std::string_view path) const&& = delete;
  template <class T>
  [[nodiscard]] Result<T> get(std::string_view path) const& {
    return root().get<T>(path);
  }
  template <class T>
  void get(std::string_view path) const&& = delete;

 private:
  friend detail::TreeAccess;
  explicit Document(detail::TextTree* tree) noexcept : tree_(tree) {}
  detail::TextTree* tree_;  // Owned. Null after a move.
};

}  // namespace ophist::pbtxt
