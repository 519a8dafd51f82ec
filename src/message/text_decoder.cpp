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

// Most strings are names of under 16 bytes. No branch here depends on the size of one.
Cell TextDecoder::quoted_value(Type type, const char* quote) {
  const char* const p = quote + 1;
  if (OPHIST_LIKELY(scanner_.has_room(p))) {
    const std::size_t size = first_mark(string_stops(load64(p)), string_stops(load64(p + 8)));
    if (p[size] == '"' && OPHIST_LIKELY(scanner_.seek_usual(p + size + 1))) {
      return size == 0 ? 0 : builder_.short_bytes(Padded::load(p, size), size);
    }
  }
  return long_quoted_value(type, quote);
}

// One pass finds the end of a plain string, copies it into the builder and hashes it.
Cell TextDecoder::long_quoted_value(Type type, const char* quote) {
  scanner_.rest_at(quote);
  if (scanner_.remaining() < Builder::kSpareBytes + Scanner::kShortcutRoom) return text_value(type);
  const char* const p = quote + 1;
  char* const out = builder_.spare_bytes();
  ContentHash hash;
  for (std::size_t size = 0; size != Builder::kSpareBytes; size += 8) {
    std::uint64_t word = load64(p + size);
    const std::uint64_t stops = string_stops(word);
    if (stops == 0) {
      hash.add(word);
      std::memcpy(out + size, &word, sizeof word);
      continue;
    }
    word &= Padded::mask(first_mark(stops)).low;
    hash.add(word);
    std::memcpy(out + size, &word, sizeof word);
    size += first_mark(stops);
    if (p[size] != '"') break;
    if (size < sizeof(Padded) || !scanner_.seek_usual(p + size + 1)) return text_value(type);
    return builder_.keep_spare_bytes(size, hash);
  }
  return text_value(type, /*may_be_plain=*/false);
}

Cell TextDecoder::word_value(const Enum& enumeration, const char* p) {
  if (OPHIST_LIKELY(scanner_.has_room(p) && enumeration.common_names != nullptr)) {
    // A byte below '0' ends any word. One that ends it sooner makes it a name that is not found.
    const auto stops = [](std::uint64_t word) {
      return mark_stops(word, mark_at_least(word, '0'));
    };
    const std::size_t size = first_mark(stops(load64(p)), stops(load64(p + 8)));
    const std::size_t number = enumeration.common_names->find(Padded::load(p, size));
    if (OPHIST_LIKELY(number != WordTable::kAbsent && size < 15 && scanner_.seek_usual(p + size))) {
      if (observer_ != nullptr) observer_->enum_name(enumeration, {p, size});
      return static_cast<Cell>(number);
    }
  }
  scanner_.rest_at(p);
  return enum_value(enumeration);
}

Cell TextDecoder::bool_value(const char* p) {
  if (OPHIST_LIKELY(scanner_.has_room(p))) {
    const bool is_true = std::memcmp(p, "true", 4) == 0;
    const char* const end = p + (is_true ? 4 : 5);
    const bool is_bool = is_true || std::memcmp(p, "false", 5) == 0;
    if (is_bool && is_space(*end) && scanner_.seek_usual(end)) return is_true ? 1 : 0;
  }
  scanner_.rest_at(p);
  return number_value(Type::kBool);
}

// A decimal integer of up to nine digits, which fits any signed type.
Cell TextDecoder::small_value(Type type, const char* p) {
  if (OPHIST_LIKELY(scanner_.has_room(p))) {
    const char* const first = p + (*p == '-' ? 1 : 0);
    const char* end = first;
    std::int64_t number = 0;
    for (; is_digit(*end) && end != first + 9; ++end) number = number * 10 + (*end - '0');
    const bool is_decimal = end == first + 1 || (end != first && *first != '0');
    if (is_decimal && is_space(*end) && scanner_.seek_usual(end)) {
      const auto bits = static_cast<std::uint64_t>(*p == '-' ? -number : number);
      return is_wide(type) ? builder_.wide(bits) : static_cast<Cell>(bits);
    }
  }
  scanner_.rest_at(p);
  return number_value(type);
}

Cell TextDecoder::any_value(const Field& field) {
  if (field.is_message()) return child_value(Interpreted::FieldHandle{&field});
  if (scanner_.peek() == '"' && is_text(field.type))
    return quoted_value(field.type, scanner_.position());
  if (is_text(field.type)) return text_value(field.type);
  if (field.type != Type::kEnum) return number_value(field.type);
  return is_name_start(scanner_.peek()) ? word_value(*field.enumeration, scanner_.position())
                                        : enum_value(*field.enumeration);
}

Cell TextDecoder::text_value(Type type, bool may_be_plain) {
  const char* const start = scanner_.position();
  if (OPHIST_UNLIKELY(!scanner_.at_string())) {
    scanner_.expected("a string in quotes");
    return 0;
  }
  bool ascii = true;
  const std::string_view bytes = may_be_plain ? scanner_.string(ascii) : scanner_.any_string(ascii);
  if (OPHIST_UNLIKELY(!ascii) && type == Type::kString && !is_utf8(bytes)) {
    scanner_.fail(start, "this string is not valid UTF-8", "save the file as UTF-8");
  }
  return builder_.bytes(bytes);
}

Cell TextDecoder::enum_value(const Enum& enumeration) {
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
    const Cell item = any_value(field);
    builder_.pending(field.list_index).push(item);
  });
  return std::min<Cell>(count, kMaxListSize);
}

const Field* TextDecoder::known_field(const Message& message) {
  const std::string_view name = scanner_.field_name();
  for (const Field& field : message) {
    if (!same_bytes(field.name, name) || field.label == Label::kOwn ||
        field.label == Label::kIgnored)
      continue;
    if (field.has(kObserved) && observer_ != nullptr)
      observer_->observed_field(message, field, name.data());
    return &field;
  }
  if (!scanner_.failed()) other_field(message, name);
  return nullptr;
}

bool TextDecoder::enter_field(const Message& message, const Field& field, Cell earlier) {
  if (OPHIST_UNLIKELY(earlier != 0)) {
    fail_set_twice(message, field, earlier);
  } else if (!scanner_.colon_after(field.name.size()) && !field.is_message()) {
    scanner_.expected("':'");
  }
  return !scanner_.failed();
}

void TextDecoder::other_field(const Message& message, std::string_view name) {
  if (observer_ != nullptr) return observer_->other_field(scanner_, message);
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
