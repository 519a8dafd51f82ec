// The part of SourceLexer that follows the preprocessor.
#include <algorithm>
#include <string>

#include "base/strings.hpp"
#include "base/utf8.hpp"
#include "history/source/lexer.hpp"
#include "ophist/limits.hpp"

namespace ophist::detail {
namespace {

// Decides `0`, `(1)`, `false`, `0 && ANYTHING` and the like.
OPHIST_COLD Conditions::Truth decide_condition(std::string_view expression) {
  std::string bare;
  for (std::size_t i = 0; i < expression.size(); ++i) {
    const std::string_view pair = expression.substr(i, 2);
    if (pair == "//") break;
    if (pair == "/*") {
      i = std::min(expression.find("*/", i + 2), expression.size()) + 1;
    } else if (!is_space(pair[0]) && pair[0] != '(' && pair[0] != ')' && pair[0] != '\\') {
      bare += pair[0];
    }
  }
  if (bare == "1" || bare == "true") return true;
  if (bare == "0" || bare == "false") return false;
  const bool is_conjunction = bare.find_first_of("|?") == std::string::npos;
  return starts_with(bare, "0&&") && is_conjunction ? Conditions::Truth(false) : std::nullopt;
}

}  // namespace

bool starts_directive(std::string_view text, std::size_t offset) {
  const std::size_t last = text.substr(0, offset).find_last_not_of(" \t\f\v");
  const std::string_view before = text.substr(0, last + 1);
  if (ends_with(before, "\n")) return !is_joined_line_end(text, last);
  return before.empty() || before == kByteOrderMark || ends_with(before, "*/");
}

// From a '#', moves past its directive and any code that this rules out.
void SourceLexer::pass_directives() {
  do {
    if (starts_directive(text_, offset())) {
      read_directive();
    } else {
      ++p_;
    }
  } while (conditions_.innermost().is_dead && find_in_code(kHash));
}

void SourceLexer::read_directive() {
  const std::size_t start = offset();
  ++p_;
  do {
    p_ += std::min(rest().find_first_not_of(" \t"), rest().size());
  } while (starts_with(rest(), "/*") && skip_comment());
  const std::string_view name = take_name_parts();
  const std::size_t after_name = offset();
  while (find_in_code(kLineFeed) && is_joined_line_end(text_, offset())) ++p_;
  const std::string_view operands = text_.substr(after_name, offset() - after_name);

  if (name == "if" || name == "ifdef" || name == "ifndef") {
    if (conditions_.depth() == kMaxNesting) {
      static_assert(kMaxNesting == 100);
      return fail_at(start, "conditions are nested past the limit of 100 levels",
                     ErrorCode::kLimit);
    }
    conditions_.open(start, parentheses_, name == "if" ? decide_condition(operands) : std::nullopt);
  } else if (name == "elif" || name == "elifdef" || name == "elifndef") {
    change_branch(start, name, name == "elif" ? decide_condition(operands) : std::nullopt);
  } else if (name == "else" || name == "endif") {
    change_branch(start, name, true);
  } else if (!conditions_.innermost().is_dead) {
    if (name == "define") macros_.push_back(operands);
    if (name == "include") note_doubt(start);
  }
}

void SourceLexer::change_branch(std::size_t start, std::string_view name, Conditions::Truth truth) {
  if (conditions_.depth() == 0) {
    return fail_at(start, "this directive has no #if");
  }
  if (conditions_.innermost().start < watched_) note_doubt(start);
  if (name == "endif") return conditions_.close();
  conditions_.next_branch(truth);
  // Of two branches that may each be compiled, only one opens and closes its parentheses.
  if (!conditions_.innermost().is_dead) parentheses_ = conditions_.innermost().parentheses;
}

void SourceLexer::watch_from(std::size_t start) {
  watched_ = start;
  doubt_.reset();
}

void SourceLexer::note_doubt(std::size_t offset) {
  if (!doubt_) doubt_ = offset;
}

void SourceLexer::finish() {
  if (conditions_.depth() == 0) return;
  fail_at(conditions_.innermost().start, "this condition has no #endif; the file may be cut short");
}

}  // namespace ophist::detail
