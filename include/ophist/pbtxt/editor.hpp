// Changes to a document that keep every other byte: comments, layout and line ends.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "ophist/pbtxt/document.hpp"
#include "ophist/result.hpp"

namespace ophist::detail {
class Edits;
}

namespace ophist::pbtxt {

/// What an edit writes. A string is quoted and escaped, so it stays one value whatever it holds.
class Literal {
 public:
  Literal(std::string_view bytes);
  Literal(const std::string& bytes) : Literal(std::string_view(bytes)) {}
  Literal(const char* bytes) : Literal(std::string_view(bytes)) {}
  Literal(float number);
  Literal(double number);
  template <class Int, class = std::enable_if_t<std::is_integral_v<Int>>>
  Literal(Int number) {
    static_assert(!std::is_same_v<Int, char>, "give a string, or a number of another type");
    if constexpr (std::is_same_v<Int, bool>) {
      text_ = number ? "true" : "false";
    } else {
      text_ = std::to_string(number);
    }
  }

  /// The name of an enum value. An edit refuses it if it is not an identifier.
  static Literal identifier(std::string_view name);
  /// One value in text format: a scalar, a `{...}` message or a `[...]` list. An edit refuses it if
  /// it is anything else.
  static Literal text(std::string_view text);
  /// A message that holds `fields`, which is text format such as a Writer gives.
  static Literal message(std::string_view fields);

 private:
  friend detail::Edits;
  Literal() = default;

  std::string text_;
  bool must_be_identifier_ = false;
};

/// Collects edits, and writes them all in one pass. The document itself does not change, so every
/// Fields, path and index means what it did before the first edit. To edit inside something that
/// was added, parse text() again.
///
/// An edit that fails changes nothing. A later edit of a field replaces an earlier one, and one
/// inside a field that was removed or replaced is an error.
///
/// Fields that are found by name and are all of one `[...]` list stand for the list as it is
/// written; an index picks an item.
class Editor {
 public:
  /// `document` must outlive the editor, though it may be moved.
  explicit Editor(const Document& document) noexcept;
  explicit Editor(const Document&& document) = delete;
  Editor(Editor&& other) noexcept;
  Editor& operator=(Editor&& other) noexcept;
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;
  ~Editor();

  /// Replaces the value of one field or item, or one list with another.
  Status set(Fields field, const Literal& value);
  /// The same at a path. If only the path's last field is missing, it is added.
  Status set(std::string_view path, const Literal& value);

  /// Adds a field to `message`, after the last of the same name or else at the end. Next to an
  /// item of a list of that name, it becomes an item too.
  Status add(Fields message, std::string_view name, const Literal& value,
             const Comments& comments = {});
  /// Adds a field above `sibling` and its comments, but below a comment that starts the file.
  Status insert_before(Fields sibling, std::string_view name, const Literal& value,
                       const Comments& comments = {});
  /// Adds a field after `sibling`, and after what has been inserted there so far.
  Status insert_after(Fields sibling, std::string_view name, const Literal& value,
                      const Comments& comments = {});

  /// Removes each of `fields` with its comments, but for a comment that starts the file. A list
  /// goes with its last item.
  Status remove(Fields fields);

  /// Replaces the comments that are attached to a field. An empty one is removed.
  Status set_comments(Fields field, const Comments& comments);

  /// The document's text with the edits made.
  [[nodiscard]] Result<std::string> text() const;
  /// Replaces the file that the document was loaded from, atomically. It refuses if that file has
  /// changed since it was loaded or last saved.
  Status save();

 private:
  template <class Edit>
  auto attempt(const Edit& edit) const noexcept;

  detail::Edits* edits_;  // Owned. Null after a move, or if it could not be allocated.
};

}  // namespace ophist::pbtxt
