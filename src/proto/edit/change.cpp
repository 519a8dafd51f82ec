#include "proto/edit/change.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "proto/copy.hpp"
#include "proto/heredoc.hpp"
#include "proto/layout.hpp"
#include "proto/scanner.hpp"
#include "proto/tokens.hpp"

namespace ophist::detail {
namespace {

Error not_one_value(std::string_view text) {
  return Error(ErrorCode::kBadRequest, in_quotes(text) + " is not one value in text format",
               "a string needs its quotes, and a message its braces");
}

Status check_value(std::string_view text) {
  if (text.empty() || text[0] == '#') return not_one_value(text);
  const std::string field = as_field(text);
  Scanner scanner(field);
  skip_field(scanner);
  if (!scanner.failed()) {
    // The scanner has passed over any comment after the value, which `value_end` stops before.
    const bool is_all = scanner.remaining() == 0 && value_end(text, 0) == text.size();
    return is_all ? Status(Done{}) : not_one_value(text);
  }

  const Error cause = scanner.error({});
  if (cause.code == ErrorCode::kLimit) return Error(cause.code, cause.message);
  Error error = not_one_value(text);
  if (cause.location.offset != 0) error.message += ": " + cause.message;
  return error;
}

}  // namespace

Result<NewValue> NewValue::parse(std::string_view text, std::size_t level) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  if (Status checked = check_value(text); !checked) return std::move(checked).error();

  // A heredoc can stand only after a colon on its own line, which not every place has.
  NewValue value{starts_with(text, kHeredocStart) ? on_one_line(text) : std::string(text)};
  std::size_t depth = 0;
  for (Tokens tokens(value.text); tokens; tokens.next()) {
    const std::string_view token = tokens.token();
    if (token == "{" || token == "<") {
      if (level + depth++ > kMaxNesting) return Error(ErrorCode::kLimit, too_deep_message());
    } else if (token == "}" || token == ">") {
      --depth;
    } else if (depth == 0 && !tokens.at_comment() && token != "[" && token != "]" && token != ",") {
      value.needs_colon = true;
    }
  }
  return value;
}

// Edits mostly come in file order, and then no search is needed.
ChangesByStart::const_iterator Changes::first_from(std::size_t offset) const {
  const bool is_past_all = by_start.empty() || by_start.rbegin()->first < offset;
  return is_past_all ? by_start.end() : by_start.lower_bound(offset);
}

const FieldChange* Changes::find(std::size_t start) const {
  const auto found = first_from(start);
  return found != by_start.end() && found->first == start ? &found->second : nullptr;
}

bool Changes::is_discarded(std::size_t offset) const {
  const auto later = first_from(offset);
  if (later == by_start.begin()) return false;
  const FieldChange& earlier = std::prev(later)->second;
  return earlier.discards_value() && offset < earlier.slot.value_end;
}

FieldChange& Changes::at(const Slot& slot, Fields field) {
  FieldChange& change = by_start.try_emplace(first_from(slot.start), slot.start)->second;
  change.slot = slot;
  change.field = field;
  return change;
}

void Changes::clear_inside(const Slot& slot) {
  by_start.erase(first_from(slot.start + 1), first_from(slot.value_end));
  by_closer.erase(by_closer.upper_bound(slot.start), by_closer.lower_bound(slot.value_end));
}

}  // namespace ophist::detail
