#include "message/text_decoder.hpp"

#include <optional>

#include "base/errors.hpp"
#include "base/spelling.hpp"
#include "base/utf8.hpp"
#include "proto/copy.hpp"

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

std::string_view expectation_of(Type type) {
  switch (type) {
    case Type::kBool:
      return "true or false";
    case Type::kInt32:
      return "an integer that fits in 32 bits";
    case Type::kUint32:
      return "an unsigned integer that fits in 32 bits";
    case Type::kInt64:
      return "an integer that fits in 64 bits";
    case Type::kUint64:
      return "an unsigned integer that fits in 64 bits";
    default:
      return "a decimal number";
  }
}

// The field that `name` is a typo for, or null if it is far enough from all to be a new one.
const Field* near_miss(const Message& message, std::string_view name) {
  const Field* nearest = nullptr;
  std::size_t best = 3;
  for (const Field& field : message) {
    const std::size_t limit = field.name.size() <= 4 ? 1 : 2;
    const std::size_t distance = edit_distance(name, field.name, limit);
    if (field.label == Label::kOwn || distance > limit || distance >= best) continue;
    nearest = &field;
    best = distance;
  }
  return nearest;
}

}  // namespace

template Ref TextDecoder::bracketed(Interpreted message);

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

Cell TextDecoder::enum_value(const Enum& enumeration) {
  Padded name{};
  const char* const start = scanner_.position();
  const std::size_t size = scanner_.peek_word(name);
  const Cell number = size == 0 ? kSpelt : enumeration.common_number(name);
  if (OPHIST_UNLIKELY(number == kSpelt)) return rare_enum_value(enumeration);
  scanner_.seek(start + size);
  if (observer_ != nullptr) observer_->enum_name(enumeration, {start, size});
  return number;
}

Cell TextDecoder::rare_enum_value(const Enum& enumeration) {
  if (!is_name_start(scanner_.peek())) {
    const Cell number = number_value(Type::kInt32, enumeration.expectation);
    return enum_cell(builder_, static_cast<std::int32_t>(number));
  }
  const std::string_view name = scanner_.identifier();
  if (observer_ != nullptr) observer_->enum_name(enumeration, name);
  const Cell number = enumeration.number(name);
  if (number != kSpelt) return number;
  if (!starts_with(name, enumeration.prefix) || name == enumeration.prefix) {
    scanner_.expected(enumeration.expectation, name.data());
  }
  return kSpelt + builder_.bytes(name);
}

Cell TextDecoder::number_value(Type type, std::string_view expectation) {
  if (expectation.empty()) expectation = expectation_of(type);
  const char* const start = scanner_.position();
  const std::optional<std::uint64_t> bits = to_bits(type, scanner_.scalar(expectation));
  if (!bits) {
    scanner_.expected(expectation, start);
    return 0;
  }
  return is_wide(type) ? builder_.wide(*bits) : static_cast<Cell>(*bits);
}

Cell TextDecoder::read_list(const Field& field) {
  Cell count = 0;
  scanner_.values([&] {
    if (++count > kMaxListSize) return fail_too_many();
    const Cell item = value(Interpreted::FieldHandle{&field});
    builder_.pending(field.list_index).push(item);
  });
  return std::min<Cell>(count, kMaxListSize);
}

void TextDecoder::other_field(const Message& message) {
  if (observer_ != nullptr) return observer_->other_field(scanner_, message);
  const std::string_view name = scanner_.field_name();
  if (scanner_.failed()) return;
  const Field* const meant = near_miss(message, name);
  if (meant != nullptr && meant->name == name) return copy_field(scanner_, nullptr);  // Ignored.
  if (meant != nullptr || name[0] == '[') return fail_unknown(message, name, meant);
  TextOut out;
  copy_field(scanner_, message.keeps_unknown() ? &out : nullptr);
  unknown_ += out.text();
}

void TextDecoder::stray_field(const Message& message) {
  stray_name_ = scanner_.field_name();
  fail_unknown(message, stray_name_, near_miss(message, stray_name_));
}

void TextDecoder::fail_unknown(const Message& message, std::string_view name, const Field* meant) {
  scanner_.fail(name.data(), std::string(message.name) + " has no field " + in_quotes(name),
                meant == nullptr ? "" : "did you mean " + in_quotes(meant->name) + '?');
}

void TextDecoder::fail_set_twice(const Message& message, const Field& field, Cell earlier) {
  std::string complaint = " is given twice, and is not a repeated field";
  for (const Field& other : message) {
    if (field.label == Label::kOneof && other.number == earlier && other.number != field.number) {
      complaint = " cannot be given as well as " + in_quotes(other.name);
    }
  }
  scanner_.fail(scanner_.position(), in_quotes(field.name) + complaint);
}

void TextDecoder::fail_too_many() {
  scanner_.fail(scanner_.position(), too_many_values_message(), {}, ErrorCode::kLimit);
}

}  // namespace ophist::detail
