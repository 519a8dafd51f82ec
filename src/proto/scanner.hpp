// The text format's grammar. The schema-less Reader and the op decoder are both built on it.
//
//   message = { field [ "," | ";" ] }
//   field   = name [ ":" ] ( value | "[" [ value { "," value } ] "]" )
//   value   = scalar | "{" message "}" | "<" message ">"        a scalar needs the colon
//   scalar  = ( string | heredoc ) { string } | [ "-" ] ( number | identifier )
//
// The scanner always rests on the first byte of a token. The first failure is kept and moves it to
// the end of the text, where every loop stops, so callers need not check after each step.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/buffer.hpp"
#include "base/strings.hpp"
#include "base/words.hpp"
#include "ophist/error.hpp"
#include "ophist/limits.hpp"
#include "ophist/pbtxt/scalar.hpp"

namespace ophist::detail {

using pbtxt::Scalar;

/// The bytes that are sure to start a token, and not a heredoc.
inline constexpr std::array<bool, 256> kStartsUsualValue = [] {
  std::array<bool, 256> table{};
  for (std::size_t c = '!'; c <= '~'; ++c) table[c] = c != '#' && c != '<';
  return table;
}();

/// The size of any byte-order mark, title line or debug marker that `text` starts with.
std::size_t preamble_size(std::string_view text);

/// Marks the first byte that is not plain ASCII inside double quotes. It also stops at some that
/// do not end a string, which is cheaper than telling them apart.
OPHIST_INLINE std::uint64_t string_stops(std::uint64_t word) {
  // With bit 1 flipped, '"' is the byte just above the control characters, so the first difference
  // marks those. The second marks a backslash. Every byte that is not ASCII keeps its top bit in
  // one of them, and only a marked byte borrows from the next.
  return (((word ^ each_byte(2)) - each_byte(0x21)) | ((word ^ each_byte('\\')) - each_byte(1))) &
         kMarks;
}

class Scanner {
 public:
  /// How many bytes window() lets a caller read.
  static constexpr std::size_t kWindow = 32;
  static constexpr std::size_t kShortcutRoom = 34;

  /// Starts after any byte-order mark, title line or debug marker.
  explicit Scanner(std::string_view text);

  // ---- Where it is

  /// The first byte of the next token, or 0 at the end. A heredoc shows as a single quote, so that
  /// at_string() and at_message() need not look for one.
  [[nodiscard]] char peek() const { return next_; }
  [[nodiscard]] const char* position() const { return p_; }
  [[nodiscard]] std::size_t remaining() const { return static_cast<std::size_t>(end_ - p_); }
  [[nodiscard]] std::size_t offset_of(const char* p) const {
    return static_cast<std::size_t>(p - text_.data());
  }
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::size_t depth() const { return level_->depth; }

  /// The next kWindow bytes, with zeros past the end.
  OPHIST_INLINE const char* window() { return OPHIST_LIKELY(remaining() >= kWindow) ? p_ : pad(); }

  /// Moves to the first token at or after `p`, which follows a bracket or a value.
  OPHIST_INLINE void seek(const char* p) {
    if (OPHIST_LIKELY(has_room(p) && pass_usual_gap(p))) return rest_at(p);
    seek_and_learn(p);
  }

  /// Moves to `p`, which is known to be the first byte of a token.
  OPHIST_INLINE void rest_at(const char* p) {
    p_ = p;
    next_ = *p;
  }

  OPHIST_INLINE bool accept(char symbol) {
    if (next_ != symbol) return false;
    seek_slowly(p_ + 1);
    return true;
  }

  // ---- Messages and fields

  [[nodiscard]] bool at_message() const { return next_ == '{' || next_ == '<'; }
  /// Whether the bracket that closes the open message is next; at the top, the end of the text.
  [[nodiscard]] bool at_closer() const { return next_ == closer_; }
  [[nodiscard]] bool more_fields() const { return next_ != closer_ && next_ != 0; }

  OPHIST_INLINE void open() {
    if (OPHIST_UNLIKELY(next_ != '{') && !expect_message()) return;
    if (!enter(p_)) return;
    closer_ = closer_of(next_);
    seek(p_ + 1);
  }

  /// Fails unless at_message().
  bool expect_message();

  /// Ends a message once there are no more_fields(). Returns where its closing bracket is.
  OPHIST_INLINE const char* close() {
    const char* const bracket = p_;
    if (OPHIST_UNLIKELY(next_ == 0)) {
      expected("a field name");
      return bracket;
    }
    leave();
    closer_ = closer_of(*level_->bracket);
    seek(p_ + 1);
    return bracket;
  }

  /// Ends the text once there are no more_fields() at the top.
  void finish() {
    if (p_ != end_) expected("a field name");
  }

  /// Reads a field's name, but does not move on: that is for colon_after(). The name of an
  /// extension or an Any has its brackets, and any space that was inside them.
  OPHIST_INLINE std::string_view field_name() {
    if (OPHIST_UNLIKELY(!is_name_start(next_))) return bracketed_name();
    return identifier_at(p_);
  }

  /// Moves past the name that is `size` bytes long, and past a colon. Returns if there was one.
  OPHIST_INLINE bool colon_after(std::size_t size) {
    const char* const p = p_ + size;
    if (OPHIST_LIKELY(end_ - p >= 3)) {  // Shortcuts for the two usual spellings.
      if (p[0] == ':' && p[1] == ' ' && kStartsUsualValue[static_cast<unsigned char>(p[2])]) {
        rest_at(p + 2);
        return true;
      }
      if (p[0] == ' ' && p[1] == '{') {
        rest_at(p + 1);
        return false;
      }
    }
    return colon_at(p);
  }

  /// Calls `read` for a field's value, or for each one in a list.
  template <class Read>
  OPHIST_INLINE void values(const Read& read) {
    const bool list = OPHIST_UNLIKELY(next_ == '[');
    if (list && !open_list()) return;
    do {
      read();
    } while (list && more_in_list());
  }

  /// At a '[': whether the list has a first value.
  bool open_list();
  /// After a value in a list: whether there is another.
  bool more_in_list();

  OPHIST_INLINE void end_field() {
    if (OPHIST_UNLIKELY(next_ <= ';') && (next_ == ',' || next_ == ';')) seek_slowly(p_ + 1);
  }

  // ---- Scalars

  [[nodiscard]] bool at_string() const { return next_ == '"' || next_ == '\''; }

  /// Reads a string. The bytes are valid until the next one is read.
  /// Sets `ascii` if they are sure to be ASCII, which spares the caller a check for UTF-8.
  /// Unless `keep`, the string is only checked, and its length costs no memory.
  OPHIST_INLINE std::string_view string(bool& ascii, bool keep = true) {
    const char* const quote = p_;
    ascii = true;
    if (OPHIST_UNLIKELY(*quote != '"')) return any_string(ascii, keep);
    const char* const stop = find_stop(quote + 1, end_, string_stops);
    if (OPHIST_LIKELY(stop != end_ && *stop == '"')) {
      seek(stop + 1);
      if (OPHIST_LIKELY(!at_string())) return between(quote + 1, stop);
      rest_at(quote);
    }
    return any_string(ascii, keep);
  }

  /// string(), for a caller that has seen that the string is not plain.
  std::string_view any_string(bool& ascii, bool keep = true) {
    return OPHIST_UNLIKELY(*p_ == '<') ? heredoc(ascii) : quoted(ascii, keep);
  }

  /// Reads an identifier, whose first byte is next.
  OPHIST_INLINE std::string_view identifier() {
    const std::string_view name = identifier_at(p_);
    seek(p_ + name.size());
    return name;
  }

  /// Reads a scalar of any kind. If there is none, it fails with "expected `what`".
  OPHIST_INLINE Scalar scalar(std::string_view what = "a value") {
    bool ascii = false;
    if (at_string()) return {string(ascii), Scalar::Kind::kString};
    return bare_scalar(what);
  }

  /// The same where a string will not do.
  OPHIST_INLINE Scalar bare_scalar(std::string_view what) {
    if (is_name_start(next_)) return {identifier(), Scalar::Kind::kIdentifier};
    return number(what);
  }

  /// As scalar(), but a string is only checked, so its length costs no memory.
  void skip_scalar();

  // ---- Shortcuts, for a caller that keeps the position in a variable of its own
  //
  // Such a position is the first byte of a token, or the end of the text. The caller must resume()
  // there before it uses any of the calls above.

  void resume(const char* p) {
    p_ = p;
    next_ = p == end_ ? '\0' : *p;
    closer_ = closer_of(*level_->bracket);
  }

  [[nodiscard]] std::string_view rest(const char* p) const { return between(p, end_); }

  /// Whether a shortcut may read kShortcutRoom bytes from `p`.
  [[nodiscard]] OPHIST_INLINE bool has_room(const char* p) const { return p < room_end_; }

  /// Moves `p`, which follows a bracket or a value, to the next token. It reads 17 bytes. The space
  /// there is nearly always what it last was before a field of this depth, or else before a closing
  /// bracket. Trying those two lets the processor run ahead, which measuring the space would not.
  /// If it is neither, or a string or a comment follows it, this leaves `p` and returns false.
  OPHIST_INLINE bool pass_usual_gap(const char*& p) const {
    const Level* level = level_;
    if (!level->gap.is_at(p) && OPHIST_UNLIKELY(!(--level)->gap.is_at(p))) return false;
    p += level->gap.size;
    return true;
  }

  /// Where seek() would move to.
  OPHIST_INLINE const char* token_from(const char* p) {
    return OPHIST_LIKELY(has_room(p) && pass_usual_gap(p)) ? p : seek_and_learn(p);
  }

  /// '{' + 2 is '}', and '<' + 2 is '>'.
  static constexpr char closer_of(char bracket) { return static_cast<char>(bracket + 2); }

  /// Opens the message whose `bracket` it is, or fails and returns false.
  OPHIST_INLINE bool enter(const char* bracket) {
    if (OPHIST_UNLIKELY(level_ == deepest_) && !add_level(bracket)) return false;
    (++level_)->bracket = bracket;
    return true;
  }

  /// Closes the innermost message.
  OPHIST_INLINE void leave() { --level_; }

  // ---- Failure

  [[nodiscard]] bool failed() const { return failure_.at != nullptr; }
  OPHIST_COLD void fail(const char* at, std::string_view message, std::string_view hint = {},
                        ErrorCode code = ErrorCode::kMalformed);
  /// Fails with "expected `what`, saw ..." for the token at `at`, or else the next one.
  OPHIST_COLD void expected(std::string_view what, const char* at = nullptr);
  /// The failure with its place and, if the file shows one, its likely cause.
  [[nodiscard]] OPHIST_COLD Error error(std::string_view file) const;

 private:
  // Up to 16 bytes of space.
  struct Gap {
    Padded bytes;
    Padded mask;
    std::size_t size;

    static Gap at(const char* p, std::size_t size) {
      return {Padded::load(p, size), Padded::mask(size), size};
    }

    [[nodiscard]] OPHIST_INLINE bool is_at(const char* p) const {
      return (((load64(p) ^ bytes.low) & mask.low) | ((load64(p + 8) ^ bytes.high) & mask.high)) ==
                 0 &&
             p[size] > '\'';
    }
  };

  // What is known of one depth of nesting.
  struct Level {
    Gap gap;              // Before a field. That of the level above is before the closing bracket.
    const char* bracket;  // That opened the message.
    std::uint32_t depth;
  };

  // Sets a level up when it is first reached, with the gap of canonical text.
  static void start_level(Level& level, std::size_t depth);
  // False past the limit of nesting, when it has failed.
  bool add_level(const char* bracket);

  struct Failure {
    const char* at = nullptr;
    const char* open_bracket = nullptr;  // Of the innermost message that was open.
    ErrorCode code = ErrorCode::kMalformed;
    std::string message;
    std::string hint;
  };

  static OPHIST_INLINE std::uint64_t space_stops(std::uint64_t word) {
    return mark_stops(word, mark_between(word, '\t', '\r') | ~mark_other_than(word, ' '));
  }

  static OPHIST_INLINE std::uint64_t name_stops(std::uint64_t word) {
    return mark_stops(word, mark_between(word | each_byte(0x20), 'a', 'z') |
                                mark_between(word, '0', '9') | ~mark_other_than(word, '_'));
  }

  static std::string_view between(const char* first, const char* last) {
    return {first, static_cast<std::size_t>(last - first)};
  }

  OPHIST_INLINE std::string_view identifier_at(const char* p) const {
    return between(p, find_stop(p, end_, name_stops));
  }

  const char* pad();
  const char* seek_and_learn(const char* p);
  void seek_slowly(const char* p);
  const char* skip_comment(const char* hash);
  bool colon_at(const char* p);
  std::string_view bracketed_name();
  Scalar number(std::string_view what);
  const char* number_end(const char* start, Scalar::Kind& kind);
  std::string_view heredoc(bool& ascii);
  std::string_view quoted(bool& ascii, bool keep);
  const char* append_quoted(const char* quote, bool& ascii, bool keep);
  OPHIST_COLD const char* fail_unclosed(const char* quote, const char* stop);
  const char* append_escape(const char* backslash, char*& out);

  const char* p_ = nullptr;
  const char* end_;
  const char* room_end_;
  char next_ = 0;
  char closer_ = 0;  // What ends the innermost open message.
  Level* level_ = nullptr;
  Level* deepest_ = nullptr;  // Those below it have not been set up.
  std::string_view text_;
  Buffer<char, 1024> unescaped_;
  Failure failure_;
  std::array<char, kWindow> padded_{};
  std::array<Level, kMaxNesting + 2> levels_;  // The first stands above the top, and is never open.
};

}  // namespace ophist::detail
