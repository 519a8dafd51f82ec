// The layout of canonical text. The schema-less Writer and the op printer are both built on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "base/compiler.hpp"
#include "ophist/pbtxt/scalar.hpp"

namespace ophist::detail {

class TextOut {
 public:
  OPHIST_INLINE void begin(std::string_view name) {
    line(name, " {\n");
    ++depth_;
  }

  OPHIST_INLINE void end() {
    --depth_;
    line("}", "\n");
  }

  /// Starts a scalar field. One call of a value function ends it.
  OPHIST_INLINE void key(std::string_view name) { line(name, ": "); }

  /// A value that is written as it is: an enum name, a bool.
  void word(std::string_view text) { advance_to(put(put(room_for(text.size() + 1), text), "\n")); }
  void string(std::string_view bytes);
  /// string(), for bytes that have at least 8 more after them, as any in a block have.
  void padded_string(std::string_view bytes);
  void integer(std::int64_t value);
  void unsigned_integer(std::uint64_t value);
  void floating(float value);
  void floating(double value);
  void scalar(const pbtxt::Scalar& value);

  /// Whole lines that were written at depth 0, moved to the present depth.
  void lines(std::string_view text);
  /// Writes again `size` bytes of what was written from `offset`.
  void repeat(std::size_t offset, std::size_t size) {
    char* const out = room_for(size);
    advance_to(put(out, text().substr(offset, size)));
  }

  [[nodiscard]] std::size_t depth() const { return depth_; }
  [[nodiscard]] std::string_view text() const { return {text_.data(), size_}; }
  /// Saves copying the text as it grows. Memory that is not used is not touched.
  void reserve(std::size_t size) { text_.reserve(size); }
  /// Hands over the text, and starts again.
  std::string take();

 private:
  static OPHIST_INLINE char* put(char* out, std::string_view text) {
    if (!text.empty()) std::memcpy(out, text.data(), text.size());
    return out + text.size();
  }

  OPHIST_INLINE void line(std::string_view name, std::string_view suffix) {
    const std::size_t indent = 2 * depth_;
    char* const out = room_for(indent + 16 + name.size() + suffix.size());
    std::memset(out, ' ', 16);
    if (OPHIST_UNLIKELY(indent > 16)) std::memset(out, ' ', indent);
    advance_to(put(put(out + indent, name), suffix));
  }

  OPHIST_INLINE char* room_for(std::size_t size) {
    if (OPHIST_UNLIKELY(text_.size() - size_ < size)) grow(size);
    return &text_[size_];
  }

  void advance_to(const char* end) { size_ = static_cast<std::size_t>(end - text_.data()); }
  void grow(std::size_t size);
  template <class Format>
  void number(const Format& format);

  std::string text_;  // Only the first size_ bytes are written; the rest is room.
  std::size_t size_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace ophist::detail
