#include "history/source/specs.hpp"

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <string>
#include <utility>

#include "base/errors.hpp"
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

OPHIST_COLD Error bad_spec(std::string_view expected, const SpecCursor& at, std::string hint = {}) {
  return Error(ErrorCode::kMalformed,
               "expected " + std::string(expected) +
                   (at.rest().empty() ? " at its end" : " at " + in_quotes(at.rest())),
               std::move(hint));
}

OPHIST_COLD Error unknown_attr_type(std::string_view name) {
  std::vector<std::string_view> known = {"numbertype", "realnumbertype", "quantizedtype"};
  for (const ValueKind kind : kSpecKinds) known.push_back(kind_name(kind));
  return Error(ErrorCode::kMalformed, in_quotes(name) + " is not a type of attr",
               bare_dtype(name) ? "numbers are 'int' and 'float'; a choice of dtypes is in braces"
                                : did_you_mean(name, known));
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

OPHIST_COLD Error bad_default(const Error& error) {
  return Error(error.code, "in its default, " + error.message, error.hint);
}

class AttrSpecParser {
 public:
  AttrSpecParser(std::string_view text, Builder& builder, AttrSpec& attr)
      : cursor_(text), builder_(builder), attr_(attr) {}

  std::optional<Error> parse() {
    attr_ = {};
    attr_.name = cursor_.label();
    if (attr_.name.empty()) return Error(ErrorCode::kMalformed, "it must start with 'name:'");
    attr_.is_list = cursor_.accept_call("list");
    if (auto error = element()) return error;
    if (attr_.is_list && !cursor_.accept(")")) return bad_spec("')'", cursor_);
    const bool may_have_minimum = attr_.is_list || attr_.element == ValueKind::kInt;
    if (may_have_minimum && cursor_.accept(">=")) {
      if (auto error = minimum()) return error;
    }
    if (cursor_.accept("=")) return default_value(cursor_.rest());
    if (cursor_.rest().empty()) return std::nullopt;
    return bad_spec("'=' or the end", cursor_,
                    cursor_.peek() == '>' ? "only an int or a list has a minimum, after '>='" : "");
  }

 private:
  static constexpr const Field& kAllowedDType = field_of(schema::kListValue, "type");
  static constexpr const Field& kAllowedString = field_of(schema::kListValue, "s");
  static constexpr const Field& kList = field_of(schema::kValue, "list");

  std::optional<Error> element() {
    const bool in_braces = cursor_.accept("{");
    const std::string_view name = in_braces ? std::string_view() : cursor_.name();
    for (const ValueKind kind : kSpecKinds) {
      if (name != kind_name(kind)) continue;
      attr_.element = kind;
      return std::nullopt;
    }
    attr_.element =
        cursor_.peek() == '"' || cursor_.peek() == '\'' ? ValueKind::kString : ValueKind::kType;
    Draft<Interpreted> list(builder_, {&schema::kListValue});
    std::optional<Error> error;
    if (in_braces) {
      error = choices(list);
    } else if (!add_dtypes(named_dtype_set(name, false), list)) {
      error = name.empty() ? bad_spec("a type", cursor_) : unknown_attr_type(name);
    }
    Draft<Interpreted> value(builder_, {&schema::kValue});
    value.add(kList, finish_record(list));
    attr_.allowed_values = finish_record(value);
    return error;
  }

  static bool add_dtypes(std::uint64_t mask, Draft<Interpreted>& list) {
    for (std::uint64_t left = mask; left != 0; left &= left - 1) {
      list.add(kAllowedDType, static_cast<Cell>(count_trailing_zeros(left)));
    }
    return mask != 0;
  }

  // From after the '{'. A comma may follow the last choice.
  std::optional<Error> choices(Draft<Interpreted>& list) {
    for (;;) {
      auto error = attr_.element == ValueKind::kString ? string_choice(list) : dtype_choice(list);
      if (error) return error;
      const bool has_comma = cursor_.accept(",");
      if (cursor_.accept("}")) return std::nullopt;
      if (!has_comma) return bad_spec("',' or '}'", cursor_);
    }
  }

  std::optional<Error> dtype_choice(Draft<Interpreted>& list) {
    const std::string_view name = cursor_.name();
    if (name.empty()) return bad_spec("a dtype", cursor_);
    if (add_dtypes(named_dtype_set(name, true), list)) return std::nullopt;
    const std::optional<DType> dtype = bare_dtype(name);
    if (!dtype) {
      return Error(ErrorCode::kMalformed, in_quotes(name) + " is not a dtype",
                   bare_dtype_hint(name));
    }
    if (name.find('_') != std::string_view::npos) {
      return Error(ErrorCode::kMalformed,
                   "TensorFlow cannot read " + in_quotes(name) + " in braces, because of its '_'");
    }
    list.add(kAllowedDType, static_cast<Cell>(*dtype));
    return std::nullopt;
  }

  std::optional<Error> string_choice(Draft<Interpreted>& list) {
    const std::string_view text = cursor_.rest();
    const char quote = cursor_.peek();
    std::size_t end = 1;
    while (end < text.size() && text[end] != quote) end += text[end] == '\\' ? 2U : 1U;
    std::string bytes;
    if ((quote != '"' && quote != '\'') || end >= text.size() ||
        !append_unescaped(text.substr(1, end - 1), Escapes::kStrict, bytes)) {
      return bad_spec("a string in quotes, with valid escapes,", cursor_);
    }
    cursor_.take(end + 1);
    list.add(kAllowedString, builder_.bytes(bytes));
    return std::nullopt;
  }

  std::optional<Error> minimum() {
    const std::string_view text = cursor_.rest();
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc()) return bad_spec("an integer that fits in 64 bits", cursor_);
    cursor_.take(static_cast<std::size_t>(end - text.data()));
    attr_.minimum = value;
    return std::nullopt;
  }

  std::optional<Error> default_value(std::string_view text) {
    if (attr_.is_list &&
        !(starts_with(text, "[") && ends_with(without_trailing_space(text), "]"))) {
      return Error(ErrorCode::kMalformed, "the default of a list must be in '[' and ']'");
    }
    std::string message = attr_.is_list ? "list{" : "";
    (message += value_field_name(attr_.element)) += ':';
    append_without_leading_zeros(text, message);
    if (attr_.is_list) message += '}';
    const Result<Ref> value = decode_text(schema::kValue, message, {}, builder_);
    if (!value) return bad_default(value.error());
    // A long one may nest too deeply only where it stands in an op list, so it is read there too.
    if (text.size() > kMaxNesting) {
      const std::string list = "op{attr{default_value{" + message + "\n}}}";
      const Result<Ref> again = decode_text(schema::kOpList, list, {}, builder_);
      if (!again) return bad_default(again.error());
    }
    attr_.default_value = *value;
    return std::nullopt;
  }

  SpecCursor cursor_;
  Builder& builder_;
  AttrSpec& attr_;
};

}  // namespace

std::optional<Error> parse_attr_spec(std::string_view text, Builder& builder, AttrSpec& attr) {
  return AttrSpecParser(text, builder, attr).parse();
}

std::optional<Error> parse_arg_spec(std::string_view text, ArgSpec& arg) {
  SpecCursor cursor(text);
  arg.name = cursor.label();
  if (arg.name.empty() || std::any_of(arg.name.begin(), arg.name.end(), is_upper)) {
    return Error(ErrorCode::kMalformed, "it must start with 'name:', in lower case");
  }
  arg.is_ref = cursor.accept_call("Ref");
  arg.type = cursor.name();
  arg.count = {};
  if (!arg.type.empty() && cursor.accept("*")) arg.count = std::exchange(arg.type, cursor.name());
  if (arg.type.empty()) return bad_spec("a dtype or the name of an attr", cursor);
  if (arg.is_ref && !cursor.accept(")")) return bad_spec("')'", cursor);
  if (cursor.rest().empty()) return std::nullopt;
  return bad_spec("nothing more", cursor,
                  arg.type == "list" ? "name an attr of type list(type), or write N * T" : "");
}

}  // namespace ophist::detail
