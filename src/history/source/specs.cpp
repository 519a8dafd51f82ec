#include "history/source/specs.hpp"

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <string>
#include <utility>

#include "history/source/escapes.hpp"
#include "history/source/spec_cursor.hpp"
#include "message/decode.hpp"
#include "message/draft.hpp"
#include "ophist/console.hpp"
#include "ops/attr_kind.hpp"
#include "ops/schema.hpp"
#include "rules/dtype_names.hpp"

namespace ophist::detail {
namespace {

constexpr std::uint64_t mask_of_dtypes(std::initializer_list<DType> dtypes) {
  std::uint64_t mask = 0;
  for (const DType dtype : dtypes) mask |= dtype_bit(static_cast<Cell>(dtype));
  return mask;
}

// The named sets of dtypes, as TensorFlow 2.18 has them. Each is listed in the order of the
// numbers.
constexpr std::uint64_t kRealNumberSet = mask_of_dtypes(
    {DType::kFloat, DType::kDouble, DType::kHalf, DType::kBFloat16, DType::kInt8, DType::kInt16,
     DType::kInt32, DType::kInt64, DType::kUInt8, DType::kUInt16, DType::kUInt32, DType::kUInt64});
constexpr std::uint64_t kQuantizedSet = mask_of_dtypes(
    {DType::kQInt8, DType::kQInt16, DType::kQInt32, DType::kQUInt8, DType::kQUInt16});
constexpr std::uint64_t kNumberSet =
    kRealNumberSet | kQuantizedSet | mask_of_dtypes({DType::kComplex64, DType::kComplex128});

// 0 if no set has that name. TensorFlow knows `realnumerictype` only between braces.
std::uint64_t named_dtype_set(std::string_view name, bool in_braces) {
  if (name == "numbertype" || name == "numerictype") return kNumberSet;
  if (name == "realnumbertype" || (in_braces && name == "realnumerictype")) return kRealNumberSet;
  return name == "quantizedtype" ? kQuantizedSet : 0;
}

constexpr ValueKind kSpecKinds[] = {ValueKind::kType,   ValueKind::kInt,   ValueKind::kString,
                                    ValueKind::kBool,   ValueKind::kFloat, ValueKind::kShape,
                                    ValueKind::kTensor, ValueKind::kFunc};

// The field of AttrValue that holds a value of `kind`. ListValue has one of the same name.
std::string_view value_field_name(ValueKind kind) {
  const auto has_number = [&](const Field& field) {
    return field.number == static_cast<std::uint32_t>(kind);
  };
  return std::find_if(schema::kValue.begin(), schema::kValue.end(), has_number)->name;
}

// TensorFlow reads `010` in a default as ten, where text format has an octal eight.
void append_without_leading_zeros(std::string_view value, std::string& out) {
  char quote = 0;
  for (std::size_t i = 0; i < value.size(); ++i) {
    const char c = value[i];
    const bool starts_token = quote == 0 && !is_name_part(out.back()) && out.back() != '.';
    if (c == '0' && starts_token && i + 1 < value.size() && is_digit(value[i + 1])) continue;
    out += c;
    if (c == '\\' && i + 1 < value.size()) out += value[++i];
    if (c == quote || (quote == 0 && (c == '"' || c == '\''))) quote = c == quote ? '\0' : c;
  }
}

class AttrSpecParser {
 public:
  AttrSpecParser(std::string_view text, Builder& builder, AttrSpec& attr, SpecFault& fault)
      : cursor_(text), builder_(builder), attr_(attr), fault_(fault) {}

  bool parse() {
    attr_ = {};
    attr_.name = cursor_.label();
    if (attr_.name.empty()) return fault_.set({"it must start with 'name:'"});
    attr_.is_list = cursor_.accept_call("list");
    if (!element()) return false;
    if (attr_.is_list && !cursor_.accept(")")) return fail_here("expected ')', saw %");
    const bool may_have_minimum = attr_.is_list || attr_.element == ValueKind::kInt;
    if (may_have_minimum && cursor_.accept(">=") && !minimum()) return false;
    if (cursor_.accept("=")) return default_value(cursor_.rest());
    if (cursor_.peek() == '>') return fail_here("% is no minimum of an int or a list");
    return cursor_.rest().empty() || fail_here("expected '=' or the end, saw %");
  }

 private:
  static constexpr const Field& kAllowedDType = field_of(schema::kListValue, "type");
  static constexpr const Field& kAllowedString = field_of(schema::kListValue, "s");
  static constexpr const Field& kList = field_of(schema::kValue, "list");

  bool element() {
    const bool in_braces = cursor_.accept("{");
    const std::string_view name = in_braces ? std::string_view() : cursor_.name();
    for (const ValueKind kind : kSpecKinds) {
      attr_.element = kind;
      if (name == kind_name(kind)) return true;
    }
    const bool at_quote = cursor_.peek() == '"' || cursor_.peek() == '\'';
    attr_.element = in_braces && at_quote ? ValueKind::kString : ValueKind::kType;
    Draft<Interpreted> list(builder_, {&schema::kListValue});
    const bool is_read = in_braces
                             ? choices(list)
                             : add_dtypes(named_dtype_set(name, false), list) || fail_on_type(name);
    Draft<Interpreted> value(builder_, {&schema::kValue});
    value.add(kList, finish_record(list));
    attr_.allowed_values = finish_record(value);
    return is_read;
  }

  static bool add_dtypes(std::uint64_t mask, Draft<Interpreted>& list) {
    for (std::uint64_t left = mask; left != 0; left &= left - 1) {
      list.add(kAllowedDType, static_cast<Cell>(count_trailing_zeros(left)));
    }
    return mask != 0;
  }

  // From after the '{'. A comma may follow the last choice.
  bool choices(Draft<Interpreted>& list) {
    while (attr_.element == ValueKind::kString ? string_choice(list) : dtype_choice(list)) {
      const bool has_comma = cursor_.accept(",");
      if (cursor_.accept("}")) return true;
      if (!has_comma) return fail_here("expected ',' or '}', saw %");
    }
    return false;
  }

  bool dtype_choice(Draft<Interpreted>& list) {
    const std::string_view name = cursor_.name();
    if (add_dtypes(named_dtype_set(name, true), list)) return true;
    const std::optional<DType> dtype = bare_dtype(name);
    if (!dtype || name.find('_') != std::string_view::npos) return fail_on_dtype(name);
    list.add(kAllowedDType, static_cast<Cell>(*dtype));
    return true;
  }

  bool string_choice(Draft<Interpreted>& list) {
    const std::string_view text = cursor_.rest();
    const char quote = cursor_.peek();
    std::size_t end = 1;
    while (end < text.size() && text[end] != quote) end += text[end] == '\\' ? 2U : 1U;
    std::string bytes;
    if ((quote != '"' && quote != '\'') || end >= text.size() ||
        !append_unescaped(text.substr(1, end - 1), Escapes::kStrict, bytes)) {
      return fail_here("expected a string in quotes with valid escapes, saw %");
    }
    cursor_.take(end + 1);
    list.add(kAllowedString, builder_.bytes(bytes));
    return true;
  }

  bool minimum() {
    const std::string_view text = cursor_.rest();
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc()) return fail_here("expected an integer that fits in 64 bits, saw %");
    cursor_.take(static_cast<std::size_t>(end - text.data()));
    attr_.minimum = value;
    return true;
  }

  bool default_value(std::string_view text) {
    if (attr_.is_list &&
        !(starts_with(text, "[") && ends_with(without_trailing_space(text), "]"))) {
      return fault_.set({"the default of a list must be in '[' and ']'"});
    }
    std::string message = attr_.is_list ? "list{" : "";
    (message += value_field_name(attr_.element)) += ':';
    append_without_leading_zeros(text, message);
    if (attr_.is_list) message += '}';
    attr_.default_value = decode(schema::kValue, message);
    if (attr_.default_value == 0 || text.size() <= kMaxNesting) return attr_.default_value != 0;
    // A long one may nest too deeply only where it stands in an op list, so it is read there too.
    return decode(schema::kOpList, message.insert(0, "op{attr{default_value{").append("\n}}}")) !=
           0;
  }

  // 0 if it fails.
  OPHIST_NOINLINE Ref decode(const Message& message, std::string_view text) {
    const Result<Ref> record = decode_text(message, text, {}, builder_);
    if (record) return *record;
    fault_.error.emplace(record.error());
    fault_.add_context({"in its default, "});
    return 0;
  }

  OPHIST_COLD bool fail_here(const char* pattern) { return fault_.set({pattern, cursor_.rest()}); }

  OPHIST_COLD bool fail_on_type(std::string_view name) {
    if (name.empty()) return fail_here("expected a type, saw %");
    std::vector<std::string_view> known = {"numbertype", "realnumbertype", "quantizedtype"};
    for (const ValueKind kind : kSpecKinds) known.push_back(kind_name(kind));
    return fault_.set({"% is not a type of attr", name},
                      bare_dtype(name)
                          ? "numbers are 'int' and 'float'; a choice of dtypes is in braces"
                          : did_you_mean(name, known));
  }

  OPHIST_COLD bool fail_on_dtype(std::string_view name) {
    if (name.empty()) return fail_here("expected a dtype, saw %");
    if (!bare_dtype(name)) return fault_.set({"% is not a dtype", name}, bare_dtype_hint(name));
    return fault_.set({"TensorFlow cannot read % in braces, because of its '_'", name});
  }

  SpecCursor cursor_;
  Builder& builder_;
  AttrSpec& attr_;
  SpecFault& fault_;
};

}  // namespace

bool parse_attr_spec(std::string_view text, Builder& builder, AttrSpec& attr, SpecFault& fault) {
  return AttrSpecParser(text, builder, attr, fault).parse();
}

bool parse_arg_spec(std::string_view text, ArgSpec& arg, SpecFault& fault) {
  SpecCursor cursor(text);
  arg.name = cursor.label();
  if (arg.name.empty() || std::any_of(arg.name.begin(), arg.name.end(), is_upper)) {
    return fault.set({"it must start with 'name:', in lower case"});
  }
  arg.is_ref = cursor.accept_call("Ref");
  arg.type = cursor.name();
  arg.count = {};
  if (!arg.type.empty() && cursor.accept("*")) arg.count = std::exchange(arg.type, cursor.name());
  if (arg.type.empty()) return fault.set({"expected a dtype or an attr, saw %", cursor.rest()});
  if (arg.is_ref && !cursor.accept(")")) return fault.set({"expected ')', saw %", cursor.rest()});
  return cursor.rest().empty() ||
         fault.set({"expected the end, saw %", cursor.rest()},
                   arg.type == "list" ? "name an attr of type list(type), or write N * T" : "");
}

}  // namespace ophist::detail
