// Turning a failure into a message. None of this runs for a good file.
#include <algorithm>

#include "base/errors.hpp"
#include "base/lines.hpp"
#include "base/utf8.hpp"
#include "proto/causes.hpp"
#include "proto/heredoc.hpp"
#include "proto/scanner.hpp"

namespace ophist::detail {
namespace {

// Names the token that `rest` starts with.
OPHIST_COLD SentencePart describe_token(std::string_view rest) {
  if (rest.empty()) return "the end of the input";
  if (rest[0] == '"' || rest[0] == '\'' || starts_with(rest, kHeredocStart)) return "a string";
  if (rest[0] == '-' || is_name_part(rest[0])) {
    const auto in_word = [](char c) { return is_name_part(c) || c == '.'; };
    const auto size = std::find_if_not(rest.begin() + 1, rest.end(), in_word) - rest.begin();
    return Quoted{rest.substr(0, static_cast<std::size_t>(size))};
  }
  return Quoted{rest.substr(0, std::max<std::size_t>(character_size(rest), 1))};
}

}  // namespace

void Scanner::fail(const char* at, std::string_view message, std::string_view hint,
                   ErrorCode code) {
  if (!failed()) {
    failure_.at = at;
    failure_.open_bracket = depth() == 0 ? nullptr : level_->bracket;
    failure_.code = code;
    failure_.message = message;
    failure_.hint = hint;
  }
  p_ = end_;
  next_ = 0;
}

void Scanner::expected(std::string_view what, const char* at) {
  if (at == nullptr) at = p_;
  std::string message;
  if (!failed()) {
    const bool may_close = what == "a field name" && depth() != 0;
    const char* const closer = closer_ == '}' ? " or '}'" : " or '>'";
    message = sentence(
        {"expected ", what, may_close ? closer : "", ", saw ", describe_token(between(at, end_))});
  }
  fail(at, message);
}

Error Scanner::error(std::string_view file) const {
  if (text_.size() > kMaxInputBytes) return input_too_large(file);
  Error error(failure_.code, failure_.message, failure_.hint);
  LineCounter lines(text_, file);
  std::size_t offset = offset_of(failure_.at);
  if (const auto cause = likely_cause(text_, offset)) {
    error.message = cause->message;
    error.hint = cause->hint;
  } else if (failure_.at == end_ && failure_.open_bracket != nullptr) {
    const Location open = lines.locate(offset_of(failure_.open_bracket));
    error.hint =
        sentence({"the ", Quoted{{failure_.open_bracket, 1}}, " at line ", open.line, ", column ",
                  open.column, " is never closed; the file may have been cut short"});
    while (offset > 0 && is_space(text_[offset - 1])) --offset;  // To show the last line.
  } else if (failure_.code == ErrorCode::kMalformed) {
    const bool lacks_colon =
        starts_with(error.message, "expected ':'") || starts_with(error.message, "expected '{'");
    if (const auto name = field_without_value(text_, offset, lacks_colon)) {
      error.message = sentence({Quoted{*name}, " has no value"});
      error.hint = "give it one, or remove the field";
      offset = offset_of(name->data());
    }
  }
  error.location = lines.locate(offset);
  return error;
}

}  // namespace ophist::detail
