#include "rules/unknown.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "ophist/console.hpp"
#include "ops/enums.hpp"

namespace ophist::detail {
namespace {

std::string after_semicolon(const std::string& hint) { return hint.empty() ? "" : "; " + hint; }

// The decoder has refused what is a letter or two from a field. So a name that gets here is most
// often part of one, or its plural: `input` or `inputs` for `input_arg`, `stateful`, `default`.
std::string field_hint(const Message& message, std::string_view name) {
  constexpr std::size_t kShortestPart = 3;
  const std::string stem = lower_case(name.substr(0, name.size() - (ends_with(name, "s") ? 1 : 0)));
  std::vector<std::string_view> fields;
  for (const Field& field : message) {
    if (field.label != Label::kOwn) fields.push_back(field.name);
  }
  std::string hint = did_you_mean(name, fields);
  for (const std::string_view field : fields) {
    if (!hint.empty() || std::min(stem.size(), field.size()) < kShortestPart) continue;
    if (field.find(stem) != std::string_view::npos || stem.find(field) != std::string::npos) {
      hint = "did you mean " + in_quotes(field) + '?';
    }
  }
  return hint;
}

std::string enum_hint(const Enum& values, std::string_view name) {
  // DT_FLOAT32 and its like are no misspellings, but aliases that only specs have.
  const std::optional<DType> alias = parse_dtype(name);
  if (alias) return "did you mean " + in_quotes(dtype_name(*alias)) + '?';
  std::vector<std::string_view> names;
  for (Cell number = 1; !values.name(number).empty(); ++number)
    names.push_back(values.name(number));
  return did_you_mean(name, names);
}

class UnknownFinder {
 public:
  // They are kept as canonical text, where a field starts on each line that is not indented and is
  // no closing brace.
  void own_fields(const Message& message, Blob record) {
    const std::string_view text = record.child(message.unknown_slot).text();
    for (std::size_t line = 0; line < text.size();
         line = std::min(text.find('\n', line), text.size()) + 1) {
      if (text[line] == ' ' || text[line] == '}') continue;
      const std::string_view name = text.substr(line, text.find_first_of(": ", line) - line);
      found_.push_back({Rule::kUnknownField, "has the unknown field " + in_quotes(name) +
                                                 after_semicolon(field_hint(message, name))});
    }
  }

  void walk(const Message& message, Blob record) {
    if (record[message.unknown_slot] != 0) own_fields(message, record);
    for (const Field& field : message) {
      // A oneof may be set to zero, but no zero is unknown.
      if (record[field.slot] == 0 || (!field.is_message() && field.type != Type::kEnum)) continue;
      if (!is_set(record, field)) continue;
      const Blob slot = record.child(field.slot);
      if (!field.is_list()) value(field, slot);
      for (std::size_t i = 0; field.is_list() && i < slot.size(); ++i) value(field, slot.child(i));
    }
  }

  std::vector<Unknown> take() { return std::move(found_); }

 private:
  // For an enum, `cell.ref` is the enum cell.
  void value(const Field& field, Blob cell) {
    if (field.is_message()) return walk(*field.message, cell);
    const Enum& values = *field.enumeration;
    const bool is_spelt = cell.ref >= kSpelt;
    if (!is_spelt && !values.name(cell.ref).empty()) return;
    const std::string name =
        is_spelt ? std::string(cell.at(cell.ref - kSpelt).text()) : std::to_string(cell.ref);
    const char* const what = &values == &schema::kDataType ? "dtype " : "full type ";
    found_.push_back({Rule::kUnknownDType, "names the unknown " + (what + in_quotes(name)) +
                                               after_semicolon(enum_hint(values, name))});
  }

  std::vector<Unknown> found_;
};

}  // namespace

std::vector<Unknown> own_unknown_fields(const Message& message, Blob record) {
  UnknownFinder finder;
  finder.own_fields(message, record);
  return finder.take();
}

std::vector<Unknown> unknowns_within(const Message& message, Blob record) {
  UnknownFinder finder;
  finder.walk(message, record);
  return finder.take();
}

}  // namespace ophist::detail
