#include "message/text_decoder.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/spelling.hpp"
#include "base/utf8.hpp"
#include "message/scalar_bits.hpp"
#include "proto/copy.hpp"
#include "proto/dense_escapes.hpp"

namespace ophist::detail {
namespace {

// The field that `name` is a typo for, or null if it is far enough from all to be a new one.
OPHIST_COLD const Field* near_miss(const Message& message, std::string_view name) {
  NearestName nearest(name);
  for (const Field& field : message) {
    if (field.label != Label::kOwn) nearest.consider(field.name, typos_allowed(field.name));
  }
  return nearest.name().empty() ? nullptr : find_field(message, nearest.name());
}

}  // namespace

template TextDecoder::Read TextDecoder::bracketed<Interpreted>(TextDecoder&, const char*,
                                                               const Message&);

TextDecoder::Read TextDecoder::look_up(const char* bracket, const Message& message,
                                       MessageReader read) {
  const std::string_view input = scanner_.rest(bracket);
  const auto context = SpanCache::context(message.tag, scanner_.depth(), /*binary=*/false);
  SpanCache::Entry& entry = cache_.entry(SpanCache::hash_of_text(input));
  if (entry.starts(input, context)) {
    const Ref record = cache_.hit(message.tag, entry);
    return {scanner_.token_from(bracket + entry.size), record};
  }
  const Read fresh = read(*this, bracket, message);
  if (!scanner_.failed()) {
    const auto size = static_cast<std::size_t>(closed_at_ + 1 - bracket);
    SpanCache::remember(entry, {bracket, size}, context, fresh.cell);
  }
  return fresh;
}

// Most strings are names of under 16 bytes. No branch here depends on the size of one.
TextDecoder::Read TextDecoder::quoted_value(const char* quote, Type type) {
  const char* const p = quote + 1;
  if (OPHIST_LIKELY(scanner_.has_room(p))) {
    const std::size_t size = first_mark(string_stops(load64(p)), string_stops(load64(p + 8)));
    const char* next = p + size + 1;
    if (p[size] == '"' && OPHIST_LIKELY(scanner_.pass_usual_gap(next))) {
      return {next, size == 0 ? 0 : builder_.short_bytes(Padded::load(p, size), size)};
    }
  }
  return long_quoted_value(quote, type);
}

// One pass finds the end of a string of ASCII and one-letter escapes, copies it into the builder
// and hashes it.
TextDecoder::Read TextDecoder::long_quoted_value(const char* quote, Type type) {
  const std::size_t left = scanner_.rest(quote).size();
  if (left <= Scanner::kShortcutRoom) return text_value(quote, type);
  const char* const limit = quote + std::min(left - Scanner::kShortcutRoom, builder_.spare_size());
  char* out = builder_.spare_bytes();
  ContentHash sum;  // Of no use once there has been an escape.
  for (const char* p = quote + 1; p < limit;) {
    const auto words = load_as<Padded>(p);
    std::memcpy(out, &words.low, sizeof words.low);
    std::memcpy(out + 8, &words.high, sizeof words.high);
    const Padded stops{string_stops(words.low), string_stops(words.high)};
    if (OPHIST_LIKELY((stops.low | stops.high) == 0)) {
      sum.add(words);
      p += sizeof words;
      out += sizeof words;
      continue;
    }
    const std::size_t plain = first_mark(stops.low, stops.high);
    sum.add(Padded::load(p, plain));
    p += plain;
    out += plain;
    if (*p == '"') {
      const auto size = static_cast<std::size_t>(out - builder_.spare_bytes());
      const bool has_escape = p != quote + 1 + size;
      if (size == 0 || !scanner_.pass_usual_gap(++p)) break;
      return {p,
              has_escape ? builder_.keep_spare_bytes(size) : builder_.keep_spare_bytes(size, sum)};
    }
    *out = kSimpleEscapes[static_cast<unsigned char>(p[1])];
    if (*p != '\\' || *out++ == 0) break;
    p += 2;
  }
  return text_value(quote, type);
}

TextDecoder::Read TextDecoder::word_value(const char* p, const Enum& enumeration) {
  if (OPHIST_LIKELY(scanner_.has_room(p) && enumeration.common_names != nullptr)) {
    // A byte below '0' ends the word. Other punctuation is taken into it, so that it is not found.
    const auto stops = [](std::uint64_t word) { return (word - each_byte('0')) & kMarks; };
    const std::size_t size = first_mark(stops(load64(p)), stops(load64(p + 8)));
    const std::size_t number = enumeration.common_names->find(Padded::load(p, size));
    const char* next = p + size;
    if (OPHIST_LIKELY(number != WordTable::kAbsent && size < 15 && scanner_.pass_usual_gap(next))) {
      if (observer_ != nullptr) observer_->enum_name(enumeration, {p, size});
      return {next, static_cast<Cell>(number)};
    }
  }
  return enum_value(p, enumeration);
}

TextDecoder::Read TextDecoder::bool_value(const char* p) {
  if (OPHIST_LIKELY(scanner_.has_room(p))) {
    const bool is_true = std::memcmp(p, "true", 4) == 0;
    const char* next = p + (is_true ? 4 : 5);
    const bool is_bool = is_true || std::memcmp(p, "false", 5) == 0;
    if (is_bool && is_space(*next) && scanner_.pass_usual_gap(next))
      return {next, is_true ? 1U : 0U};
  }
  return number_value(p, Type::kBool);
}

// A decimal integer of up to nine digits, which fits any signed type.
TextDecoder::Read TextDecoder::small_value(const char* p, Type type) {
  if (OPHIST_LIKELY((type == Type::kInt64 || type == Type::kInt32) && scanner_.has_room(p))) {
    const char* const first = p + (*p == '-' ? 1 : 0);
    const char* next = first;
    std::int64_t number = 0;
    for (; is_digit(*next) && next != first + 9; ++next) number = number * 10 + (*next - '0');
    const bool is_decimal = next == first + 1 || (next != first && *first != '0');
    if (is_decimal && is_space(*next) && scanner_.pass_usual_gap(next)) {
      const auto bits = static_cast<std::uint64_t>(*p == '-' ? -number : number);
      return {next, is_wide(type) ? builder_.wide(bits) : static_cast<Cell>(bits)};
    }
  }
  return number_value(p, type);
}

bool TextDecoder::read_any_spelling(const char* p, bool is_first, const Message& message,
                                    DraftFields& draft, ChildReaders readers) {
  scanner_.resume(p);
  if (scanner_.at_closer()) return false;
  if (!is_first) scanner_.end_field();
  if (!scanner_.more_fields()) {
    if (!scanner_.at_closer()) scanner_.expected("a field name");
    return false;
  }
  if (scanner_.position() != p && is_name_start(scanner_.peek())) return true;

  const Field* const field = known_field(message);
  if (field == nullptr) return true;
  if (field->has(kBulk) && observer_ != nullptr && observer_->skip_bulk(scanner_, message)) {
    draft.mark_skipped(message);
    return true;
  }
  if (!enter_field(message, *field, draft.earlier(*field))) return false;
  const MessageReader read = field->is_message() ? readers(*field) : nullptr;
  if (field->is_list() && scanner_.peek() == '[') {
    scanner_.values([&] {
      if (draft[field->slot] >= kMaxListSize) return fail_too_many();
      draft.add(*field, any_value(*field, read));
    });
    return true;
  }
  const Cell cell = any_value(*field, read);
  draft.add(*field, cell);
  if (message.has(kLikeThePrevious)) previous_.note(*field, cell, p, scanner_.position());
  return true;
}

Cell TextDecoder::any_value(const Field& field, MessageReader read) {
  if (field.is_message()) return any_message(field, read);
  const char* const p = scanner_.position();
  if (is_text(field.type)) {
    return resume_after(scanner_.peek() == '"' ? quoted_value(p, field.type)
                                               : text_value(p, field.type));
  }
  if (field.type != Type::kEnum) return resume_after(number_value(p, field.type));
  return resume_after(is_name_start(scanner_.peek()) ? word_value(p, *field.enumeration)
                                                     : enum_value(p, *field.enumeration));
}

TextDecoder::Read TextDecoder::text_value(const char* p, Type type) {
  resume_at_value(p);
  if (OPHIST_UNLIKELY(!scanner_.at_string())) {
    scanner_.expected("a string in quotes");
    return {scanner_.position(), 0};
  }
  bool ascii = true;
  const std::string_view bytes = scanner_.any_string(ascii);
  if (OPHIST_UNLIKELY(!ascii) && type == Type::kString && !is_utf8(bytes)) {
    scanner_.fail(p, "this string is not valid UTF-8", "save the file as UTF-8");
  }
  return {scanner_.position(), builder_.bytes(bytes)};
}

TextDecoder::Read TextDecoder::enum_value(const char* p, const Enum& enumeration) {
  resume_at_value(p);
  if (!is_name_start(scanner_.peek())) {
    const Read number = number_value(p, Type::kInt32, enumeration.expectation);
    return {number.next, enum_cell(builder_, static_cast<std::int32_t>(number.cell))};
  }
  const std::string_view name = scanner_.identifier();
  if (observer_ != nullptr) observer_->enum_name(enumeration, name);
  const Cell number = enumeration.number(name);
  if (number != kSpelt) return {scanner_.position(), number};
  if (!starts_with(name, enumeration.prefix) || name == enumeration.prefix) {
    scanner_.expected(enumeration.expectation, name.data());
  }
  return {scanner_.position(), kSpelt + builder_.bytes(name)};
}

TextDecoder::Read TextDecoder::number_value(const char* p, Type type,
                                            std::string_view expectation) {
  resume_at_value(p);
  if (expectation.empty()) expectation = expectation_of(type);
  std::uint64_t bits = 0;
  if (!to_bits(type, scanner_.bare_scalar(expectation), bits)) scanner_.expected(expectation, p);
  return {scanner_.position(), is_wide(type) ? builder_.wide(bits) : static_cast<Cell>(bits)};
}

const Field* TextDecoder::known_field(const Message& message) {
  const std::string_view name = scanner_.field_name();
  for (const Field& field : message) {
    if (!same_bytes(field.name, name) || !field.is_read()) continue;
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
  const bool is_ignored = meant != nullptr && meant->name == name;
  if (!is_ignored && (meant != nullptr || name[0] == '['))
    return fail_unknown(message, name, meant);
  TextOut out;
  copy_field(scanner_, out);
  if (!is_ignored && message.keeps_unknown()) unknown_ += out.text();
}

void TextDecoder::stray_field(const Message& message) {
  stray_name_ = scanner_.field_name();
  fail_unknown(message, stray_name_, near_miss(message, stray_name_));
}

void TextDecoder::fail_unknown(const Message& message, std::string_view name, const Field* meant) {
  scanner_.fail(name.data(), sentence({message.name, " has no field ", Quoted{name}}),
                meant == nullptr ? "" : sentence({"did you mean ", Quoted{meant->name}, "?"}));
}

void TextDecoder::fail_set_twice(const Message& message, const Field& field, Cell earlier) {
  for (const Field& other : message) {
    if (field.label == Label::kOneof && other.number == earlier && other.number != field.number) {
      return scanner_.fail(
          scanner_.position(),
          sentence({Quoted{field.name}, " cannot be given as well as ", Quoted{other.name}}));
    }
  }
  scanner_.fail(scanner_.position(),
                sentence({Quoted{field.name}, " is given twice, and is not a repeated field"}));
}

void TextDecoder::fail_too_many() {
  scanner_.fail(scanner_.position(), too_many_values_message(), {}, ErrorCode::kLimit);
}

}  // namespace ophist::detail
