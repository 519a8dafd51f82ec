// A pull reader: one event a call, with no tree built.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "ophist/pbtxt/convert.hpp"
#include "ophist/pbtxt/scalar.hpp"
#include "ophist/result.hpp"

namespace ophist::pbtxt {

enum class Event : std::uint8_t {
  kScalar,  ///< A field with a scalar value. `a: [1, 2]` reads as `a: 1 a: 2`.
  kBegin,   ///< A field with a message value. Its fields follow, and then kEnd.
  kEnd,
  kDone,   ///< The input is used up. Every later event is the same.
  kError,  ///< See Reader::error(). Every later event is the same.
};

class Reader {
 public:
  class FieldNames;

  /// Reads a file, or standard input for "-". The reader keeps the text.
  static Result<Reader> load(const std::string& path);
  /// `text` must outlive the reader. Errors call it `name`.
  explicit Reader(std::string_view text, std::string_view name = "<input>") noexcept;
  template <class String, class = detail::IfTemporaryString<String>>
  explicit Reader(String&& text, std::string_view name = {}) = delete;

  Reader(Reader&& other) noexcept;
  Reader& operator=(Reader&& other) noexcept;
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader();

  /// For a loop over the fields of the message that has just begun, or at first of the file:
  /// `for (std::string_view name : reader.fields())`. Whatever the body leaves unread is skipped.
  /// If the field is not a message, the reader fails.
  [[nodiscard]] FieldNames fields() & noexcept;

  /// The value as a `T` of convert.hpp, or an error if it is of another type or out of range.
  /// A view is valid until the next event.
  template <class T>
  [[nodiscard]] Result<T> as() const {
    return detail::convert<T>(value_, [this](std::string_view wanted) { return not_a(wanted); });
  }

  /// Stores as() in `target`, or else fails the reader with its error.
  template <class T>
  bool read(T& target) {
    Result<T> value = as<T>();
    if (value) {
      target = *std::move(value);
    } else {
      fail(value.error());
    }
    return !failed();
  }

  /// The same for a field that is not repeated. It fails if `target` has a value already.
  template <class T>
  bool read(std::optional<T>& target) {
    if (target) fail_as_repeated();
    if (T value{}; read(value)) target = std::move(value);
    return !failed();
  }

  /// Fails because the field is unknown, with a did-you-mean among `known`.
  void reject(std::initializer_list<std::string_view> known) noexcept;

  /// The error if the reader has failed, or has not been read to the end. The second is what a loop
  /// over next_field() comes to if it neither reads nor skips a message.
  [[nodiscard]] Status finish() const noexcept;

  Event next() noexcept;

  /// Moves to the next field of the current message, and is false at its end or on an error.
  /// After a field that is_message(), either read its fields in the same way or skip() them.
  /// fields() takes care of that.
  bool next_field() noexcept { return next() <= Event::kBegin; }
  [[nodiscard]] bool is_message() const noexcept { return event_ == Event::kBegin; }

  /// After kBegin, moves to the matching kEnd. After any other event it does nothing.
  void skip() noexcept;

  /// The field of the last event. An extension or an Any keeps its brackets: `[pkg.name]`.
  [[nodiscard]] std::string_view name() const noexcept { return name_; }
  /// The value of the last kScalar, valid until the next event. After other events it is kNone.
  [[nodiscard]] const Scalar& value() const noexcept { return value_; }
  /// Whether the field was written in a `[...]` list.
  [[nodiscard]] bool in_list() const noexcept;
  /// How many messages are open.
  [[nodiscard]] std::size_t depth() const noexcept;

  /// The byte offset of the field's name.
  [[nodiscard]] std::size_t name_offset() const noexcept;
  /// The byte offset of the scalar, of the opening bracket, or for kEnd of the closing one.
  [[nodiscard]] std::size_t value_offset() const noexcept;
  /// The line and column of an offset. It counts lines, so it is for messages, not for every field.
  [[nodiscard]] Location locate(std::size_t offset) const;

  /// Stops with an error of the caller's own at value_offset(), unless there is one already.
  void fail(std::string_view message) noexcept;
  [[nodiscard]] bool failed() const noexcept { return event_ == Event::kError; }
  /// Why it failed(). The message is empty if it has not.
  [[nodiscard]] Error error() const noexcept;

 private:
  struct State;
  Event step();
  bool next_field_at(std::size_t its_depth) noexcept;
  [[nodiscard]] Error not_a(std::string_view wanted) const noexcept;
  void fail(const Error& error) noexcept;
  void fail_as_repeated() noexcept;
  template <class Fail>
  void stop(const Fail& fail_scanner) noexcept;

  State* state_ = nullptr;  // Owned. Null after a move, or if it could not be allocated.
  std::shared_ptr<const void> storage_;  // What holds the text, if it was loaded.
  std::string_view name_;
  Scalar value_;
  Event event_ = Event::kBegin;
};

/// The range that Reader::fields() gives. It is its own iterator, and is good for one loop.
class Reader::FieldNames {
 public:
  struct End {};

  FieldNames begin() noexcept { return ++*this; }
  [[nodiscard]] static End end() noexcept { return {}; }
  bool operator!=(End /*end*/) const noexcept { return has_field_; }
  /// Valid while the reader lives.
  std::string_view operator*() const noexcept { return reader_->name(); }
  FieldNames& operator++() noexcept {
    has_field_ = reader_->next_field_at(depth_);
    return *this;
  }

 private:
  friend Reader;
  FieldNames(Reader& reader, std::size_t depth) noexcept : reader_(&reader), depth_(depth) {}

  Reader* reader_;
  std::size_t depth_;
  bool has_field_ = false;
};

}  // namespace ophist::pbtxt
