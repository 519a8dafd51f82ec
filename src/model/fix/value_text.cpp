#include "model/fix/value_text.hpp"

#include "base/strings.hpp"
#include "message/printer.hpp"
#include "ops/access.hpp"
#include "proto/text_out.hpp"

namespace ophist::detail::adapt {
namespace {

// A printed string has no line break in it, so each one is between two tokens.
std::string on_one_line(std::string_view printed) {
  std::string text;
  while (!printed.empty()) {
    const std::size_t start = printed.find_first_not_of(' ');
    const std::size_t end = printed.find('\n');
    if (!text.empty()) text += ' ';
    text += printed.substr(start, end - start);
    printed.remove_prefix(end + 1);
  }
  return text;
}

template <class Items, class Spell>
std::string list_value(const Items& items, const Spell& spell) {
  std::string text = "list { ";
  for (const auto& item : items) text += spell(item) + ' ';
  return text + '}';
}

}  // namespace

std::string string_literal(std::string_view bytes) {
  TextOut out;
  out.string(bytes);
  return on_one_line(out.text());
}

std::string float_literal(float number) {
  TextOut out;
  out.floating(number);
  return on_one_line(out.text());
}

std::string type_value(DType dtype) { return "type: " + DTypeValue(dtype).name(); }
std::string types_value(const std::vector<DType>& dtypes) { return list_value(dtypes, type_value); }
std::string int_value(std::int64_t number) { return "i: " + std::to_string(number); }
std::string ints_value(const Numbers& numbers) { return list_value(numbers, int_value); }
std::string string_value(std::string_view bytes) { return "s: " + string_literal(bytes); }

std::string shapes_value(const Numbers& dims, std::size_t count) {
  return list_value(std::vector<Numbers>(count, dims),
                    [](const Numbers& each) { return "shape { " + shape_fields(each) + '}'; });
}

std::string shape_fields(const Numbers& dims) {
  std::string text;
  for (const std::int64_t size : dims) text += "dim { size: " + std::to_string(size) + " } ";
  return text;
}

Attrs declared_attrs(List<NamedValue> attrs) {
  Attrs texts;
  Printer printer;
  for (const NamedValue attr : attrs) {
    if (starts_with(attr.name(), "_")) continue;
    printer.fields(schema::kValue, Access::blob(attr.value()));
    texts.emplace(attr.name(), on_one_line(printer.take()));
  }
  return texts;
}

std::string attr_entry(std::string_view name, std::string_view value) {
  return "key: " + string_literal(name) + " value { " + std::string(value) + " }";
}

std::string attr_fields(const Attrs& attrs) {
  std::string text;
  for (const auto& [name, value] : attrs) text += "attr { " + attr_entry(name, value) + " } ";
  return text;
}

}  // namespace ophist::detail::adapt
