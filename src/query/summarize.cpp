// Parts of an op as one line for people.
#include <array>

#include "base/strings.hpp"
#include "base/utf8.hpp"
#include "message/printer.hpp"
#include "ophist/print.hpp"
#include "ops/access.hpp"
#include "proto/floats.hpp"

namespace ophist {
namespace detail {
namespace {

constexpr std::size_t kMostItems = 64;
constexpr std::size_t kLongestSummary = 400;

std::string cut_short(std::string text) {
  if (text.size() <= kLongestSummary) return text;
  return text.substr(0, character_start(text, kLongestSummary)) + "...";
}

// Canonical text on one line.
std::string flatten(std::string_view text) {
  std::string line;
  bool in_indent = true;
  for (const char c : text) {
    if (c == '\n' || (in_indent && c == ' ')) {
      in_indent = true;
      continue;
    }
    if (in_indent && !line.empty()) line += ' ';
    in_indent = false;
    line += c;
  }
  return line;
}

template <class Items, class Show>
std::string join(const Items& items, const Show& show, std::string_view separator = ", ") {
  std::string text;
  for (std::size_t i = 0; i < items.size() && i <= kMostItems; ++i) {
    if (i != 0) text += separator;
    text += i == kMostItems ? "..." : show(items[i]);
  }
  return text;
}

template <class DTypes>
std::string dtype_names(const DTypes& dtypes) {
  std::string text;
  for (const DTypeValue dtype : dtypes) (text += text.empty() ? "" : ", ") += summarize(dtype);
  return text.empty() ? "no dtype" : text;
}

// One overload for each type that a value or a list can hold.
struct Show {
  std::string operator()(std::int64_t number) const { return std::to_string(number); }
  std::string operator()(bool flag) const { return flag ? "true" : "false"; }
  std::string operator()(DTypeValue dtype) const { return summarize(dtype); }

  std::string operator()(float number) const {
    std::array<char, kLongestNumber + 1> text{};
    return {text.data(), format_float(text.data(), number)};
  }

  std::string operator()(std::string_view bytes) const {
    TextOut out;
    out.string(bytes.substr(0, kLongestSummary));
    return flatten(out.text());
  }

  std::string operator()(Shape shape) const {
    if (shape.unknown_rank()) return "<unknown>";
    const auto size = [](Dim dim) { return dim.size() < 0 ? "?" : std::to_string(dim.size()); };
    return '[' + join(shape.dims(), size, ",") + ']';
  }

  std::string operator()(Tensor tensor) const {
    Printer printer;
    printer.fields(schema::kTensor, Access::blob(tensor));
    return cut_short("tensor { " + flatten(printer.take()) + " }");
  }

  std::string operator()(Func func) const {
    const auto entry = [](NamedValue attr) {
      return std::string(attr.name()) + '=' + summarize(attr.value());
    };
    return std::string(func.name()) + '[' + join(func.attrs(), entry) + ']';
  }

  std::string operator()(ListValue list) const {
    std::string text;
    const auto add = [&](const auto& items) {
      text += (text.empty() || items.empty() ? "" : ", ") + join(items, *this);
    };
    add(list.strings());
    add(list.ints());
    add(list.floats());
    add(list.bools());
    add(list.types());
    add(list.shapes());
    add(list.tensors());
    add(list.funcs());
    return text;
  }
};

std::string show_value(Value value) {
  const Show show;
  switch (value.kind()) {
    case ValueKind::kList:
      return '[' + show(value.list()) + ']';
    case ValueKind::kString:
      return show(value.s());
    case ValueKind::kInt:
      return show(value.i());
    case ValueKind::kFloat:
      return show(value.f());
    case ValueKind::kBool:
      return show(value.b());
    case ValueKind::kType:
      return show(value.type());
    case ValueKind::kShape:
      return show(value.shape());
    case ValueKind::kTensor:
      return show(value.tensor());
    case ValueKind::kPlaceholder:
      return '$' + std::string(value.placeholder());
    case ValueKind::kFunc:
      return show(value.func());
    case ValueKind::kUnset:
      break;
  }
  return "<unset>";
}

void collect_unknown(const Message& message, Blob record, const std::string& path,
                     std::vector<std::string>& found) {
  const std::string_view text = record.child(message.unknown_slot).text();
  // A field starts on each line that is not indented and is no closing brace.
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    do {
      end = std::min(text.find('\n', end), text.size() - 1) + 1;
    } while (end < text.size() && (text[end] == ' ' || text[end] == '}'));
    found.push_back(path + cut_short(flatten(text.substr(start, end - start))));
  }
  for (const Field& field : message) {
    if (!field.is_message() || !is_set(record, field)) continue;
    const Blob slot = record.child(field.slot);
    const std::string name = path + std::string(field.name);
    if (!field.is_list()) collect_unknown(*field.message, slot, name + '.', found);
    for (std::size_t i = 0; field.is_list() && i < slot.size(); ++i) {
      collect_unknown(*field.message, slot.child(i), name + '[' + std::to_string(i) + "].", found);
    }
  }
}

}  // namespace
}  // namespace detail

std::string summarize(Value value) { return detail::cut_short(detail::show_value(value)); }

std::string summarize(Arg arg) {
  std::string text(arg.type_attr().empty() ? arg.type_list_attr() : arg.type_attr());
  if (arg.type() != DType::kInvalid) text = summarize(arg.type());
  if (text.empty()) text = "<no type>";
  if (!arg.number_attr().empty()) text = std::string(arg.number_attr()) + " * " + text;
  return arg.is_ref() ? "Ref(" + text + ')' : text;
}

std::string summarize(Attr attr) {
  std::string text(attr.type());
  if (attr.has_minimum()) text += " >= " + std::to_string(attr.minimum());
  if (attr.allowed_values()) {
    const DTypeSet dtypes = attr.allowed_dtypes();
    const detail::Show show;
    text += " in {" +
            (dtypes.is_limited() ? detail::join(dtypes.listed(), show)
                                 : show(attr.allowed_values().list())) +
            '}';
  }
  if (attr.default_value()) text += " = " + summarize(attr.default_value());
  return text;
}

std::string summarize(const DTypeSet& dtypes) {
  if (!dtypes) return "not found";
  if (dtypes.is_any()) return dtypes.is_limited() ? "any dtype that the release has" : "any dtype";
  return detail::dtype_names(dtypes.listed());
}

std::string summarize(const std::vector<DTypeValue>& dtypes) { return detail::dtype_names(dtypes); }

std::string summarize(DTypeMask dtypes) { return detail::dtype_names(dtypes.to_vector()); }

std::string summarize(DTypeValue dtype) {
  const std::string_view known = dtype_name(dtype.code());
  if (known.empty()) return dtype.name();
  return detail::lower_case(known.substr(detail::schema::kDataType.prefix.size()));
}

std::vector<std::string_view> flag_names(Op op) {
  std::vector<std::string_view> names;
  for (const detail::Field& field : detail::schema::kOp) {
    if (field.type == detail::Type::kBool && is_set(detail::Access::blob(op), field)) {
      names.push_back(field.name);
    }
  }
  return names;
}

std::vector<std::string> unknown_fields(Op op) {
  std::vector<std::string> found;
  detail::collect_unknown(detail::schema::kOp, detail::Access::blob(op), "", found);
  return found;
}

}  // namespace ophist
