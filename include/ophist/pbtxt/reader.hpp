// A pull reader: one event a call, with no tree built.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "ophist/error.hpp"
#include "ophist/pbtxt/scalar.hpp"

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
  /// `text` and `name`, which errors call it, must outlive the reader.
  explicit Reader(std::string_view text, std::string_view name = "<input>") noexcept;
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  Reader(Reader&&) = delete;
  Reader& operator=(Reader&&) = delete;
  ~Reader();

  Event next() noexcept;

  /// Moves to the next field of the current message, and is false at its end or on an error.
  /// After a field that is_message(), either read its fields in the same way or skip() them.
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

  State* state_;  // Owned. Null if it could not be allocated.
  std::string_view name_;
  Scalar value_;
  Event event_ = Event::kBegin;
};

}  // namespace ophist::pbtxt
