// The paths that a good file takes.
#include "message/structs/struct_reader.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/utf8.hpp"
#include "proto/copy.hpp"
#include "proto/scalar_values.hpp"

namespace ophist::detail::structs {
namespace {

OPHIST_INLINE bool is_short_text_at(const ShortText& text, const char* window) {
  return (load64(window) & text.masks[0]) == text.words[0] &&
         (load64(window + 8) & text.masks[1]) == text.words[1];
}

// The field whose usual start is at `window`, or null. Fields mostly come in the order of the
// mapping, so the search begins at the likeliest and wraps around.
OPHIST_INLINE const FieldEntry* find_usual_field(const StructTable& table,
                                                 const FieldEntry* likeliest, const char* window) {
  for (const FieldEntry* field = likeliest; field != table.last; ++field) {
    if (is_short_text_at(field->usual_start, window)) return field;
  }
  for (const FieldEntry* field = table.first; field != likeliest; ++field) {
    if (is_short_text_at(field->usual_start, window)) return field;
  }
  return nullptr;
}

// Whether a number or an identifier may start with `byte`. It is a table because a list of weights
// has signs at random, and would defeat a branch on each comparison.
constexpr std::array<bool, 256> kStartsBareScalar = [] {
  std::array<bool, 256> table = kNameParts;
  table['-'] = table['.'] = true;
  return table;
}();

// An enum value that is given by its name or by its number.
bool to_enum_bits(const Scalar& scalar, const FieldEntry& field, std::uint64_t& bits) {
  const std::optional<std::string_view> name = scalar.as_enum();
  const std::optional<std::int64_t> number = scalar.as_int64();
  const EnumEntry* const found = std::find_if(
      field.enum_first, field.enum_last,
      [&](const EnumEntry& entry) { return entry.name == name || entry.number == number; });
  if (found == field.enum_last) return false;
  bits = static_cast<std::uint64_t>(found->number);
  return true;
}

// Sets the member of `value` that the kind of `field` calls for. False if the scalar does not fit.
OPHIST_INLINE bool convert_scalar(const Scalar& scalar, const FieldEntry& field, ReadValue& value) {
  if (field.kind == ValueKind::kSigned || field.kind == ValueKind::kUnsigned) {
    return to_integer_bits(scalar, field.kind == ValueKind::kSigned, field.most, value.integer);
  }
  if (field.kind == ValueKind::kFloat || field.kind == ValueKind::kDouble) {
    double real = 0;
    if (!to_double(scalar, real)) return false;
    if (field.kind == ValueKind::kFloat) {
      value.as_float = narrow_to_float(real);
    } else {
      value.as_double = real;
    }
    return true;
  }
  if (field.kind == ValueKind::kEnum) return to_enum_bits(scalar, field, value.integer);
  const std::optional<bool> truth = scalar.as_bool();
  value.integer = truth.value_or(false) ? 1 : 0;
  return truth.has_value();
}

}  // namespace

// ---- One value. The scanner is at its first byte.

OPHIST_INLINE void StructReader::store_message(const FieldEntry& field, void* object) {
  message_field_ = &field;
  ReadValue value{};
  value.reader = this;
  field.store(object, value);
}

OPHIST_INLINE void StructReader::store_string(const FieldEntry& field, void* object) {
  const char* const start = scanner_.position();
  bool ascii = false;
  const std::string_view bytes = scanner_.string(ascii);
  if (OPHIST_UNLIKELY(!ascii) && !field.holds_bytes && !is_utf8(bytes)) return fail_not_utf8(start);
  ReadValue value{};
  value.text = {bytes.data(), bytes.size()};
  field.store(object, value);
}

// A shortcut for store_scalar(): an enum value that has a short name.
OPHIST_INLINE bool StructReader::store_short_enum(const FieldEntry& field, void* object) {
  const char* const window = scanner_.window();
  for (const EnumEntry* entry = field.enum_first; entry != field.enum_last; ++entry) {
    if (!is_short_text_at(entry->spelling, window) || is_name_part(window[entry->name.size()])) {
      continue;
    }
    scanner_.seek(scanner_.position() + entry->name.size());
    field.store(object, {static_cast<std::uint64_t>(entry->number)});
    return true;
  }
  return false;
}

OPHIST_INLINE void StructReader::store_scalar(const FieldEntry& field, void* object) {
  if (field.kind == ValueKind::kEnum && store_short_enum(field, object)) return;
  const char* const start = scanner_.position();
  ReadValue value{};
  if (OPHIST_UNLIKELY(!kStartsBareScalar[static_cast<unsigned char>(scanner_.peek())] ||
                      !convert_scalar(scanner_.scalar(), field, value))) {
    return fail_value(field, start);
  }
  field.store(object, value);
}

// ---- One field. The scanner is at its name.

OPHIST_NOINLINE void StructReader::read_values(const FieldEntry& field, void* object, bool colon) {
  const auto read_one = [&] {
    if (field.kind == ValueKind::kMessage) {
      scanner_.at_message() ? store_message(field, object) : fail_value(field, scanner_.position());
    } else if (field.kind == ValueKind::kString) {
      scanner_.at_string() ? store_string(field, object) : fail_value(field, scanner_.position());
    } else {
      store_scalar(field, object);
    }
  };
  if (!colon && field.kind != ValueKind::kMessage && !scanner_.at_message()) {
    return scanner_.expected("':'");
  }
  field.start_list != nullptr ? scanner_.values(read_one) : read_one();
}

// A shortcut for read_values(), for a field whose usual start has been seen.
OPHIST_INLINE void StructReader::read_usual_field(const FieldEntry& field, void* object) {
  const char* const after_name = scanner_.position() + field.name.size();
  if (field.kind == ValueKind::kMessage) {
    scanner_.rest_at(after_name + usual_suffix(ValueKind::kMessage).size() - 1);
    store_message(field, object);
  } else if (field.kind == ValueKind::kString) {
    scanner_.rest_at(after_name + usual_suffix(ValueKind::kString).size() - 1);
    store_string(field, object);
  } else {
    scanner_.colon_after(field.name.size());
    scanner_.peek() != '[' ? store_scalar(field, object) : read_values(field, object, true);
  }
}

// Notes that `field` is next. False, and a failure, if it may not be given again.
OPHIST_INLINE bool StructReader::admit(const OpenMessage& message, const FieldEntry& field) {
  const bool is_repeated = field.start_list != nullptr;
  if (!std::exchange(message.given[field.member], true)) {
    if (is_repeated) field.start_list(message.object);
  } else if (OPHIST_UNLIKELY(!is_repeated)) {
    fail_given_twice(message.table, field);
    return false;
  }
  return true;
}

OPHIST_NOINLINE void StructReader::read_any_field(const OpenMessage& message) {
  const std::string_view name = scanner_.field_name();
  if (scanner_.failed()) return;
  const std::string compact = name[0] == '[' ? compact_name(name) : std::string();
  const std::string_view wanted = compact.empty() ? name : compact;
  const FieldEntry* const field =
      std::find_if(message.table.first, message.table.last,
                   [&](const FieldEntry& entry) { return same_bytes(entry.name, wanted); });
  if (field == message.table.last) {
    skips_unknown_fields_ ? skip_values(scanner_, name) : fail_unknown(message, name);
  } else if (admit(message, *field)) {
    read_values(*field, message.object, scanner_.colon_after(name.size()));
  }
}

// ---- One message

// NOLINTNEXTLINE(readability-non-const-parameter): it is written through `message`.
OPHIST_INLINE void StructReader::read(const StructTable& table, void* object, bool* given) {
  const OpenMessage message{table, object, given, message_field_, scanner_.position()};
  if (message.field != nullptr) scanner_.open();
  for (const FieldEntry* likeliest = table.first; scanner_.more_fields(); scanner_.end_field()) {
    const char* const name = scanner_.position();
    const FieldEntry* const field =
        OPHIST_LIKELY(scanner_.has_room(name)) ? find_usual_field(table, likeliest, name) : nullptr;
    if (OPHIST_UNLIKELY(field == nullptr)) {
      read_any_field(message);
    } else if (admit(message, *field)) {
      likeliest = field->start_list != nullptr ? field : field + 1;
      read_usual_field(*field, object);
    }
  }
  if (message.field != nullptr) {
    scanner_.close();
  } else {
    scanner_.finish();
  }
  if (table.has_required || table.check != nullptr) check(message);
}

void read_message(StructReader& reader, const StructTable& table, void* object, bool* given) {
  reader.read(table, object, given);
}

std::size_t next_capacity(const StructReader& reader, std::size_t size) {
  const Scanner& scanner = reader.scanner();
  if (scanner.depth() != 0) return 2 * size;
  // A list at the top is likely to run on to the end of the text as it has begun. Growing towards
  // that size in a few steps spares most of the moves, and of the fresh memory, that doubling
  // takes.
  constexpr std::uint64_t kMostGrowth = 8;
  const std::uint64_t done = scanner.offset_of(scanner.position());
  const std::uint64_t likely = std::uint64_t{size} * scanner.text().size() / done;
  return static_cast<std::size_t>(
      std::clamp<std::uint64_t>(likely + likely / 8, size + size / 2, kMostGrowth * size));
}

Status read_text(std::string_view text, std::string_view name, const Destination& destination) {
  return guarded([&] {
    StructReader reader(text, destination.skips_unknown_fields);
    ReadValue whole{};
    whole.reader = &reader;
    destination.store(destination.object, whole);
    return reader.status(name);
  });
}

Status read_file(const std::string& path, const Destination& destination) {
  return guarded([&]() -> Status {
    FileReader files;
    const Result<std::string_view> text = files.read(path);
    if (!text) return text.error();
    return read_text(*text, display_name(path), destination);
  });
}

}  // namespace ophist::detail::structs
