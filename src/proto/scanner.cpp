// The scanner's less travelled paths. Strings are in scan_string.cpp, errors in scan_error.cpp.
#include "proto/scanner.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/utf8.hpp"
#include "proto/heredoc.hpp"

namespace ophist::detail {
namespace {

constexpr std::size_t kLongestTitle = 4096;

// A line that is wholly a path ending in .pbtxt, as where a file was pasted under its name.
bool is_title(std::string_view line) {
  while (!line.empty() && is_space(line.back())) line.remove_suffix(1);
  return ends_with(line, ".pbtxt") && line.find_first_of("\"'{}<>#") == std::string_view::npos &&
         line.find(": ") == std::string_view::npos;
}

}  // namespace

std::size_t preamble_size(std::string_view text) {
  const std::size_t start = starts_with(text, kByteOrderMark) ? kByteOrderMark.size() : 0;
  std::string_view line = text.substr(start, kLongestTitle);
  line = line.substr(0, line.find('\n'));
  line = line.substr(0, line.find('\r'));
  // The marker of protobuf's debug output. In the one-line form, fields follow on the same line.
  if (starts_with(line, "goo.gle/")) {
    return start + std::min(line.find_first_of(" \t"), line.size());
  }
  return is_title(line) ? start + line.size() : start;
}

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): a level is written before it is read.
Scanner::Scanner(std::string_view text) : text_(text.empty() ? "" : text) {
  end_ = text_.data() + text_.size();
  room_end_ = end_ - std::min(text_.size(), kShortcutRoom);
  level_ = deepest_ = &levels_[1];
  start_level(levels_[0], 0);
  start_level(levels_[1], 0);
  // The top has no bracket. Adding 2 to this one wraps round to 0, which is the end of the text.
  levels_[1].bracket = "\xFE";
  if (text_.size() > kMaxInputBytes) {
    fail(text_.data(), input_too_large({}).message, {}, ErrorCode::kLimit);
  } else {
    seek_slowly(text_.data() + preamble_size(text_));
  }
}

void Scanner::start_level(Level& level, std::size_t depth) {
  constexpr std::string_view kCanonicalGap = "\n               ";
  level.gap = Gap::at(kCanonicalGap.data(), std::min(2 * depth + 1, kCanonicalGap.size()));
  level.depth = static_cast<std::uint32_t>(depth);
}

const char* Scanner::pad() {
  std::fill(std::copy(p_, end_, padded_.begin()), padded_.end(), '\0');
  return padded_.data();
}

const char* Scanner::seek_and_learn(const char* p) {
  const char* const stop = find_stop(p, end_, space_stops);
  if (stop == end_ || *stop == '#') {
    seek_slowly(stop);
    return p_;
  }
  rest_at(stop);
  const auto size = static_cast<std::size_t>(stop - p);
  if (size <= sizeof(Padded) && end_ - p >= 16) {
    level_[next_ == closer_of(*level_->bracket) ? -1 : 0].gap = Gap::at(p, size);
  }
  return stop;
}

void Scanner::seek_slowly(const char* p) {
  p = find_stop(p, end_, space_stops);
  while (p != end_ && *p == '#') p = find_stop(skip_comment(p), end_, space_stops);
  resume(p);
}

const char* Scanner::skip_comment(const char* hash) {
  std::string_view comment = between(hash, end_);
  comment = comment.substr(0, comment.find('\n'));
  // libprotobuf ends a comment at a NUL, and then refuses the NUL.
  comment = comment.substr(0, comment.find('\0'));
  const char* const end = hash + comment.size();
  if (end == end_ && text_.find('\n') == std::string_view::npos &&
      comment.find_first_not_of("\r \t", comment.find('\r')) != std::string_view::npos) {
    fail(hash, "this comment would hide the rest of the file, whose lines end in a lone CR",
         "save the file with LF or CRLF line ends");
  }
  return end;
}

bool Scanner::colon_at(const char* p) {
  seek_slowly(p);
  if (next_ != ':') return false;
  const char* const after = p_ + 1;
  seek_slowly(after);
  // No message starts with "<<", so this takes no text that libprotobuf reads.
  if (next_ == '<' && starts_with(between(p_, end_), kHeredocStart) &&
      std::find(after, p_, '\n') == p_) {
    next_ = '\'';
  }
  return true;
}

bool Scanner::open_list() {
  seek(p_ + 1);
  return !accept(']');
}

bool Scanner::more_in_list() {
  if (accept(',')) return true;
  if (!accept(']')) expected("',' or ']'");
  return false;
}

bool Scanner::expect_message() {
  if (!at_message()) expected("'{'");
  return at_message();
}

bool Scanner::add_level(const char* bracket) {
  if (depth() == kMaxNesting) {
    fail(bracket, too_deep_message(), {}, ErrorCode::kLimit);
    return false;
  }
  start_level(*++deepest_, depth() + 1);
  return true;
}

void Scanner::skip_scalar() {
  bool ascii = false;
  if (at_string()) {
    string(ascii, /*keep=*/false);
  } else {
    scalar();
  }
}

}  // namespace ophist::detail
