#include "message/text_decoder.hpp"

#include <optional>

#include "base/errors.hpp"
#include "base/spelling.hpp"
#include "ophist/console.hpp"
#include "ops/enums.hpp"

namespace ophist::detail {
namespace {

template <class Number>
std::optional<std::uint64_t> bits_of(std::optional<Number> number) {
  if (!number) return std::nullopt;
  if constexpr (sizeof(Number) == 8) {
    return bit_cast<std::uint64_t>(*number);
  } else if constexpr (sizeof(Number) == 4) {
    return bit_cast<std::uint32_t>(*number);
  } else {
    return *number ? 1 : 0;
  }
}

std::optional<std::uint64_t> to_bits(Type type, const Scalar& scalar) {
  switch (type) {
    case Type::kBool:
      return bits_of(scalar.as_bool());
    case Type::kInt64:
      return bits_of(scalar.as_int64());
    case Type::kUint32:
      return bits_of(scalar.as_uint32());
    case Type::kUint64:
      return bits_of(scalar.as_uint64());
    case Type::kFloat:
      return bits_of(scalar.as_float());
    case Type::kDouble:
      return bits_of(scalar.as_double());
    default:
      return bits_of(scalar.as_int32());
  }
}

std::string_view expectation(Type type) {
  // In the order of Type.
  constexpr std::string_view kScalars[] = {
      "true or false",
      "an integer that fits in 32 bits",
      "an unsigned integer that fits in 32 bits",
      "a decimal number",
      "a dtype such as DT_FLOAT",
      "a type such as TFT_TENSOR",
      "an integer that fits in 64 bits",
      "an unsigned integer that fits in 64 bits",
      "a decimal number",
  };
  return kScalars[static_cast<std::size_t>(type)];
}

// The field that `name` is a typo for, or null if it is far enough from all to be a new one.
const Field* near_miss(Type type, std::string_view name) {
  const Field* nearest = nullptr;
  std::size_t best = 3;
  for (const Field& field : message_of(type)) {
    const std::size_t limit = field.name.size() <= 4 ? 1 : 2;
    const std::size_t distance = edit_distance(name, field.name, limit);
    if (field.label == Label::kOwn || distance > limit || distance >= best) continue;
    nearest = &field;
    best = distance;
  }
  return nearest;
}

std::string top_level_hint(std::string_view name) {
  for (const Type model : {Type::kGraph, Type::kMetaGraph, Type::kSavedModel}) {
    if (find_field(model, name) != nullptr) {
      return "this is a graph (a " + std::string(message_of(model).name) +
             "), not a list of ops; 'ophist check' reads models";
    }
  }
  return find_field(Type::kOp, name) != nullptr ? "put each definition inside op { ... }" : "";
}

}  // namespace

template Ref TextDecoder::message<Type::kOp>();
template Ref TextDecoder::message<Type::kNamedValue>();

void TextDecoder::op_list() {
  using OpField = FieldAt<Type::kOpList, 0>;
  for (; scanner_.more_fields(); scanner_.end_field()) {
    if (!is_named<OpField>(scanner_.window())) return unknown_field(Type::kOpList, false);
    scanner_.colon_after(OpField::kField.name.size());
    scanner_.values([&] {
      const auto start = static_cast<Cell>(scanner_.offset_of(scanner_.position()));
      decoding_.ops.push({message<Type::kOp>(), start});
    });
  }
  scanner_.finish();
}

Cell TextDecoder::text_value(Type type) {
  Padded bytes{};
  const std::size_t size = scanner_.short_string(bytes);
  return size != 0 ? builder_.short_bytes(bytes, size) : long_text_value(type);
}

Cell TextDecoder::long_text_value(Type type) {
  const char* const start = scanner_.position();
  if (OPHIST_UNLIKELY(!scanner_.at_string())) {
    scanner_.expected("a string in quotes");
    return 0;
  }
  bool ascii = false;
  const std::string_view bytes = scanner_.string(ascii);
  if (OPHIST_UNLIKELY(!ascii) && type == Type::kString && !is_utf8(bytes)) {
    scanner_.fail(start, "this string is not valid UTF-8", "save the file as UTF-8");
  }
  return builder_.bytes(bytes);
}

Cell TextDecoder::dtype_value() {
  Padded name{};
  const std::size_t size = scanner_.peek_word(name);
  const Cell number = size == 0 ? kSpelt : common_dtype_number(name);
  if (OPHIST_UNLIKELY(number == kSpelt)) return enum_value(Type::kDataType);
  scanner_.seek(scanner_.position() + size);
  return number;
}

Cell TextDecoder::enum_value(Type type) {
  if (!is_name_start(scanner_.peek())) {
    return enum_cell(builder_, static_cast<std::int32_t>(number_value(type)));
  }
  const std::string_view name = scanner_.identifier();
  const Cell number = enum_number(type, name);
  if (number != kSpelt) return number;
  const std::string_view prefix = enum_prefix(type);
  if (!starts_with(name, prefix) || name == prefix) {
    scanner_.expected(expectation(type), name.data());
  }
  return kSpelt + builder_.bytes(name);
}

Cell TextDecoder::number_value(Type type) {
  const char* const start = scanner_.position();
  const std::optional<std::uint64_t> bits = to_bits(type, scanner_.scalar(expectation(type)));
  if (!bits) {
    scanner_.expected(expectation(type), start);
    return 0;
  }
  return is_wide(type) ? builder_.wide(*bits) : static_cast<Cell>(*bits);
}

bool TextDecoder::skip_if_weights() {
  const char* const start = scanner_.position();
  scanner_.open();
  copy_fields(scanner_, nullptr);
  const auto size = static_cast<std::size_t>(scanner_.close() - start);
  if (size > kLargestModelTensor || scanner_.failed()) return true;
  scanner_.seek(start);
  return false;
}

void TextDecoder::unknown_field(Type type, bool keep) {
  const char* const start = scanner_.position();
  const std::string_view name = scanner_.field_name();
  if (scanner_.failed()) return;
  const Field* const meant = near_miss(type, name);
  const bool at_top_of_ops = type == Type::kOpList && scanner_.depth() == 0;
  if (meant != nullptr || at_top_of_ops || name[0] == '[') {
    std::string hint = at_top_of_ops ? top_level_hint(name) : "";
    if (hint.empty() && meant != nullptr) hint = "did you mean " + in_quotes(meant->name) + '?';
    return scanner_.fail(
        start, std::string(message_of(type).name) + " has no field " + in_quotes(name), hint);
  }
  TextOut out;
  copy_field(scanner_, keep ? &out : nullptr);
  unknown_ += out.text();
}

void TextDecoder::fail_set_twice(Type type, const Field& field, Cell earlier) {
  std::string message = in_quotes(field.name) + " is given twice, and is not a repeated field";
  for (const Field& other : message_of(type)) {
    if (field.label == Label::kOneof && other.number == earlier && other.number != field.number) {
      message = in_quotes(field.name) + " cannot be given as well as " + in_quotes(other.name);
    }
  }
  scanner_.fail(scanner_.position(), message);
}

}  // namespace ophist::detail
