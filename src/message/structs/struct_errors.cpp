// Fields that do not fit their struct, and the words for each.
#include <algorithm>
#include <vector>

#include "base/errors.hpp"
#include "message/structs/struct_reader.hpp"
#include "ophist/console.hpp"
#include "ophist/pbtxt/convert.hpp"
#include "proto/complaints.hpp"

namespace ophist::detail::structs {
namespace {

using NameList = std::vector<std::string_view>;

template <class Entry>
NameList names_in_table(const Entry* first, const Entry* last) {
  NameList names;
  for (; first != last; ++first) names.push_back(first->name);
  return names;
}

// The names that set the same member as `field`: several for a oneof, and otherwise its own.
NameList names_of_member(const StructTable& table, const FieldEntry& field) {
  NameList names;
  for (const FieldEntry* other = table.first; other != table.last; ++other) {
    if (other->member == field.member) names.push_back(other->name);
  }
  return names;
}

// "'a', 'b' or 'c'", cut short if there are many.
std::string quoted_choices(const NameList& names) {
  constexpr std::size_t kMostShown = 12;
  const std::size_t shown = std::min(names.size(), kMostShown);
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i != 0) text += i + 1 == names.size() ? " or " : ", ";
    text += in_quotes(names[i]);
  }
  if (shown < names.size()) text += " or " + std::to_string(names.size() - shown) + " more";
  return text;
}

std::string hint_for_name(std::string_view typed, const NameList& names) {
  const std::string nearest = did_you_mean(typed, names);
  return nearest.empty() && !names.empty() ? "expected " + quoted_choices(names) : nearest;
}

std::string message_in_words(const FieldEntry* outer) {
  return outer == nullptr ? "the top level" : in_quotes(outer->name);
}

std::string what_field_takes(const FieldEntry& field) {
  switch (field.kind) {
    case ValueKind::kBool:
      return "true or false";
    case ValueKind::kSigned:
      return describe_range(-static_cast<std::int64_t>(field.most) - 1, field.most);
    case ValueKind::kUnsigned:
      return describe_range(0, field.most);
    case ValueKind::kString:
      return "a string in quotes";
    case ValueKind::kEnum:
      return "a known enum value";
    case ValueKind::kMessage:
      return "'{'";
    default:
      return "a decimal number";
  }
}

// `rest` is the text from the value on.
std::string hint_for_value(const FieldEntry& field, std::string_view rest) {
  const char first = rest.empty() ? '\0' : rest[0];
  if (first == '[' && field.start_list == nullptr) {
    return in_quotes(field.name) + " is not a repeated field, so it takes no list";
  }
  if (field.kind == ValueKind::kMessage || field.kind == ValueKind::kString) return {};
  if (first == '"' || first == '\'') return "write the value without quotes";
  if (field.kind != ValueKind::kEnum) return {};
  const auto size = std::find_if_not(rest.begin(), rest.end(), is_name_part) - rest.begin();
  return hint_for_name(rest.substr(0, static_cast<std::size_t>(size)),
                       names_in_table(field.enum_first, field.enum_last));
}

}  // namespace

void StructReader::check(const OpenMessage& message) {
  if (scanner_.failed()) return;
  const StructTable& table = message.table;
  for (const FieldEntry* field = table.first; field != table.last; ++field) {
    if (!field->is_required || message.given[field->member]) continue;
    return scanner_.fail(message.start, message_in_words(message.field) +
                                            " lacks the required field " +
                                            quoted_choices(names_of_member(table, *field)));
  }
  if (table.check == nullptr) return;
  std::string complaint = table.check(message.object);
  if (!complaint.empty()) scanner_.fail(message.start, std::move(complaint));
}

void StructReader::fail_unknown(const OpenMessage& message, std::string_view name) {
  scanner_.fail(scanner_.position(),
                message_in_words(message.field) + " has no field " + in_quotes(name),
                hint_for_name(name, names_in_table(message.table.first, message.table.last)));
  remedy_ = Remedy::kAllowUnknown;
}

void StructReader::fail_given_twice(const StructTable& table, const FieldEntry& field) {
  const NameList names = names_of_member(table, field);
  scanner_.fail(scanner_.position(),
                names.size() == 1 ? repeat_complaint(field.name)
                                  : "only one of " + quoted_choices(names) + " may be given");
}

void StructReader::fail_value(const FieldEntry& field, const char* start) {
  if (scanner_.failed()) return;
  hint_ = hint_for_value(field, scanner_.text().substr(scanner_.offset_of(start)));
  scanner_.expected(what_field_takes(field) + " for " + in_quotes(field.name), start);
}

void StructReader::fail_not_utf8(const char* start) {
  scanner_.fail(start, "this string is not valid UTF-8", "save the file as UTF-8");
}

Status StructReader::status(std::string_view file) const {
  if (!scanner_.failed()) return Done{};
  Error error = scanner_.error(file);
  if (error.hint.empty()) error.hint = hint_;
  return with_remedy(remedy_, std::move(error));
}

}  // namespace ophist::detail::structs
