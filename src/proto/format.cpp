// The formatter. Where lines break is mostly the author's choice, and it keeps that: what was on
// one line stays there if it fits, and the rows of a list and single blank lines stay too.
#include "ophist/pbtxt/format.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "base/utf8.hpp"
#include "proto/copy.hpp"
#include "proto/heredoc.hpp"
#include "proto/layout.hpp"
#include "proto/scanner.hpp"
#include "proto/tokens.hpp"

namespace ophist {
namespace detail {
namespace {

class Formatter {
 public:
  explicit Formatter(std::string_view text)
      : text_(text), line_end_(line_end_of(text)), at_{Tokens(text, preamble_size(text))} {
    out_.reserve(text.size());
  }

  std::string format() {
    std::string_view preamble = text_.substr(0, preamble_size(text_));
    while (!preamble.empty() && is_space(preamble.back())) preamble.remove_suffix(1);
    out_ = preamble;
    if (preamble == kByteOrderMark) at_.line_start = out_.size();
    at_.breaks = 1;
    fields();
    end_line();
    return std::move(out_);
  }

 private:
  static constexpr std::size_t kColumns = 100;
  static constexpr std::size_t kLongestLine = 4 * kColumns;  // In bytes, for UTF-8.

  // All that a trial of a layout changes, but for the output.
  struct Position {
    Tokens tokens;
    std::size_t breaks = 0;      // Line ends between the last token written and this one.
    std::size_t line_start = 0;  // In the output.
    bool after_comment = false;
    bool after_opener = true;  // Or at the start, where no blank line is kept either.
  };

  // ---- Input

  static std::size_t count_breaks(std::string_view gap) {
    const char line_end = gap.find('\n') == std::string_view::npos ? '\r' : '\n';
    return static_cast<std::size_t>(std::count(gap.begin(), gap.end(), line_end));
  }

  static bool is_quoted(std::string_view token) {
    return starts_with(token, "\"") || starts_with(token, "'");
  }

  [[nodiscard]] std::string_view token() const { return at_.tokens.token(); }

  // The first token from `offset` that is not a comment.
  [[nodiscard]] std::string_view peek(std::size_t offset) const {
    return Tokens(text_, next_token(text_, offset)).token();
  }

  void advance() {
    at_.tokens.next();
    at_.breaks = count_breaks(at_.tokens.gap());
  }

  void drop() {
    const std::size_t breaks = at_.breaks;
    advance();
    at_.breaks = std::max(at_.breaks, breaks);
  }

  // Whether the bracket here is closed on its line, and near enough that it may fit.
  [[nodiscard]] bool closes_on_its_line() const {
    std::size_t depth = 0;
    for (Tokens tokens(text_.substr(at_.tokens.start(), 2 * kLongestLine)); tokens; tokens.next()) {
      const std::string_view next = tokens.token();
      if (count_breaks(tokens.gap()) != 0 || starts_with(next, kHeredocStart)) return false;
      if (is_opener(next)) ++depth;
      if (is_closer(next) && --depth == 0) return true;
    }
    return false;
  }

  // ---- Output

  void end_line() {
    if (out_.size() != at_.line_start) out_ += line_end_;
    at_.line_start = out_.size();
    at_.after_comment = false;
  }

  void start_line(std::size_t depth, bool may_follow_blank = false) {
    end_line();
    if (may_follow_blank && at_.breaks > 1 && !at_.after_opener) out_ += line_end_;
    at_.line_start = out_.size();
    // Deep nesting can make the text many times larger. Past the limit it is refused anyway.
    if (out_.size() <= kMaxInputBytes) out_.append(2 * depth, ' ');
  }

  void write_token() {
    const bool is_heredoc = starts_with(token(), kHeredocStart);
    out_ += is_heredoc ? with_line_ends(token(), line_end_) : token();
    at_.after_opener = false;
    advance();
  }

  void write_comments(std::size_t depth, bool may_follow_blank = false) {
    for (; at_.tokens.at_comment(); advance()) {
      if (at_.breaks == 0) {
        out_ += "  ";
      } else {
        start_line(depth, may_follow_blank);
        at_.after_opener = false;
      }
      out_ += token();
      while (is_space(out_.back())) out_.pop_back();
      at_.after_comment = true;
    }
  }

  // Comes before each token of a field but its first.
  void continue_field(bool with_space, bool keeps_break = false) {
    write_comments(depth_ + 1);
    if (at_.after_comment || (keeps_break && at_.breaks != 0)) {
      start_line(depth_ + 1);
    } else if (with_space) {
      out_ += ' ';
    }
  }

  // Keeps what `write` adds only if that stays on this line, and the line is not too long.
  template <class Write>
  bool try_on_this_line(const Write& write) {
    const Position before = at_;
    const std::size_t size = out_.size();
    write();
    const std::string_view line = std::string_view(out_).substr(before.line_start);
    const auto starts_character = [](char c) { return (c & 0xC0) != 0x80; };
    if (at_.line_start == before.line_start && line.size() <= kLongestLine &&
        static_cast<std::size_t>(std::count_if(line.begin(), line.end(), starts_character)) <=
            kColumns) {
      return true;
    }
    at_ = before;
    out_.resize(size);
    return false;
  }

  // ---- The grammar, of which the text is known to be a sentence

  void fields() {
    for (write_comments(depth_, true); at_.tokens && !is_closer(token());
         write_comments(depth_, true)) {
      if (is_separator(token())) {
        drop();
        continue;
      }
      if (is_flat_) {
        out_ += ' ';
      } else {
        start_line(depth_, true);
      }
      field();
    }
  }

  void field() {
    if (token() == "[") bracketed_name();
    write_token();
    write_comments(depth_ + 1);
    if (token() == ":") {
      // A list keeps the colon as it was written. Only a schema says if an empty one needs it.
      const std::string_view next = peek(at_.tokens.end());
      if (next == "{" || next == "<") {
        drop();
      } else {
        continue_field(false);
        write_token();
      }
    }
    continue_field(true, is_quoted(token()));
    value();
  }

  // Up to its closing bracket.
  void bracketed_name() {
    for (bool is_first = true; token() != "]"; is_first = false) {
      write_token();
      continue_field(!is_first && token() != "]" && !at_.tokens.gap().empty());
    }
  }

  void value() {
    if (!is_opener(token())) return scalar();
    if (is_flat_) return bracketed();
    if (closes_on_its_line()) {
      const bool is_empty = is_closer(peek(at_.tokens.end()));
      is_flat_ = true;
      const bool is_done = is_empty ? (bracketed(), true) : try_on_this_line([&] { bracketed(); });
      is_flat_ = false;
      if (is_done) return;
    }
    bracketed();
  }

  void scalar() {
    const bool is_sign = token() == "-";
    write_token();
    if (is_sign) {
      continue_field(true);
      write_token();
    }
    while (is_quoted(peek(at_.tokens.start()))) {
      continue_field(true, true);
      write_token();
    }
  }

  void bracketed() {
    const bool is_list = token() == "[";
    write_token();
    at_.after_opener = true;
    ++depth_;
    if (is_list) {
      items();
    } else {
      fields();
    }
    --depth_;
    if (!is_flat_) start_line(depth_);
    if (is_flat_ && !is_list && !at_.after_opener) out_ += ' ';
    write_token();
  }

  void items() {
    bool in_row = false;  // Whether a scalar is last on the line, so that another may follow.
    for (write_comments(depth_, true); token() != "]"; write_comments(depth_, true)) {
      if (token() == ",") {
        drop();
        continue;
      }
      const bool is_scalar = !is_opener(token());
      const auto after_space = [&] {
        if (!at_.after_opener) out_ += ' ';
        value();
      };
      if (is_flat_) {
        after_space();
      } else if (!in_row || !is_scalar || at_.breaks != 0 || !try_on_this_line(after_space)) {
        start_line(depth_, true);
        value();
      }
      in_row = is_scalar;
      // Written at once, so that it comes before any comment.
      if (peek(at_.tokens.start()) == ",") out_ += ',';
    }
  }

  std::string_view text_;
  std::string_view line_end_;
  Position at_;
  std::size_t depth_ = 0;
  bool is_flat_ = false;  // Whether all is being written on one line.
  std::string out_;
};

}  // namespace
}  // namespace detail

Status pbtxt::check(std::string_view text, std::string_view name) {
  return detail::guarded([&]() -> Status {
    detail::Scanner scanner(text);
    detail::skip_fields(scanner);
    scanner.finish();
    if (scanner.failed()) return scanner.error(name);
    return Done{};
  });
}

Result<std::string> pbtxt::format(std::string_view text, std::string_view name) {
  if (Status checked = check(text, name); !checked) return std::move(checked).error();
  return detail::guarded([&]() -> Result<std::string> {
    std::string formatted = detail::Formatter(text).format();
    if (formatted.size() <= kMaxInputBytes) return formatted;
    return detail::file_error(ErrorCode::kLimit, name,
                              "the formatted text would pass the size limit of 2 GiB");
  });
}

}  // namespace ophist
