// Fields that do not fit their struct, and the words for each.
#include <algorithm>
#include <vector>

#include "base/errors.hpp"
#include "message/structs/struct_reader.hpp"
#include "ophist/console.hpp"
#include "proto/copy.hpp"

namespace ophist::detail::structs {
namespace {

using NameList = std::vector<std::string_view>;

template <class Entry>
NameList names_in_table(const Entry* first, const Entry* last) {
  NameList names;
  for (; first != last; ++first) names.push_back(first->name.text);
  return names;
}

// The names that set the same member as `field`: several for a oneof, and otherwise its own.
NameList names_of_member(const StructTable& table, const FieldEntry& field) {
  NameList names;
  for (const FieldEntry* other = table.first; other != table.last; ++other) {
    if (other->member == field.member) names.push_back(other->name.text);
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
  return outer == nullptr ? "the top level" : in_quotes(outer->name.text);
}

std::string what_field_takes(const FieldEntry& field) {
  switch (field.kind) {
    case ValueKind::kBool:
      return "true or false";
    case ValueKind::kSigned:
      return "an integer from -" + std::to_string(field.most + 1) + " to " +
             std::to_string(field.most);
    case ValueKind::kUnsigned:
      return "an integer from 0 to " + std::to_string(field.most);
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
    return in_quotes(field.name.text) + " is not a repeated field, so it takes no list";
  }
  if (field.kind == ValueKind::kMessage || field.kind == ValueKind::kString) return {};
  if (first == '"' || first == '\'') return "write the value without quotes";
  if (field.kind != ValueKind::kEnum) return {};
  const auto size = std::find_if_not(rest.begin(), rest.end(), is_name_part) - rest.begin();
  return hint_for_name(rest.substr(0, static_cast<std::size_t>(size)),
                       names_in_table(field.enum_first, field.enum_last));
}

}  // namespace

const FieldEntry* StructReader::find_unusual_field(const StructTable& table,
                                                   const FieldEntry* outer,
                                                   std::size_t& name_size) {
  const char* const start = scanner_.position();
  const std::string_view name = scanner_.field_name();
  if (scanner_.failed()) return nullptr;
  if (name[0] == '[') {
    const std::string compact = compact_name(name);
    const auto is_it = [&](const FieldEntry& field) { return field.name.text == compact; };
    const FieldEntry* const field = std::find_if(table.first, table.last, is_it);
    name_size = name.size();
    if (field != table.last) return field;
  }
  if (skips_unknown_fields_) {
    copy_values(scanner_, name, nullptr);
  } else {
    scanner_.fail(start, message_in_words(outer) + " has no field " + in_quotes(name),
                  hint_for_name(name, names_in_table(table.first, table.last)));
    remedy_ = Remedy::kAllowUnknown;
  }
  return nullptr;
}

void StructReader::check_message(const StructTable& table, const void* object, const bool* given,
                                 const FieldEntry* outer, const char* start) {
  if (scanner_.failed()) return;
  for (const FieldEntry* field = table.first; field != table.last; ++field) {
    if (!field->is_required || given[field->member]) continue;
    return scanner_.fail(start, message_in_words(outer) + " lacks the required field " +
                                    quoted_choices(names_of_member(table, *field)));
  }
  if (table.check == nullptr) return;
  std::string complaint = table.check(object);
  if (!complaint.empty()) scanner_.fail(start, std::move(complaint));
}

void StructReader::fail_given_twice(const StructTable& table, const FieldEntry& field) {
  const NameList names = names_of_member(table, field);
  scanner_.fail(scanner_.position(),
                names.size() == 1
                    ? in_quotes(field.name.text) + " is given twice, and is not a repeated field"
                    : "only one of " + quoted_choices(names) + " may be given");
}

void StructReader::fail_value(const FieldEntry& field, const char* start) {
  if (scanner_.failed()) return;
  const bool was_read = scanner_.position() != start;
  if (field.kind == ValueKind::kString && was_read) {
    return scanner_.fail(start, "this string is not valid UTF-8", "save the file as UTF-8");
  }
  hint_ = hint_for_value(field, scanner_.text().substr(scanner_.offset_of(start)));
  scanner_.expected(what_field_takes(field) + " for " + in_quotes(field.name.text), start);
}

Status StructReader::status(std::string_view file) const {
  if (!scanner_.failed()) return Done{};
  Error error = scanner_.error(file);
  if (error.hint.empty()) error.hint = hint_;
  return with_remedy(remedy_, std::move(error));
}

}  // namespace ophist::detail::structs
