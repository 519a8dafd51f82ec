// The paths that a good file takes.
#include "message/structs/struct_reader.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/utf8.hpp"

namespace ophist::detail::structs {
namespace {

template <class Number>
bool take_if_present(const std::optional<Number>& number, Number& into) {
  if (number) into = *number;
  return number.has_value();
}

// Sets the member of `value` that the kind of `field` calls for. False if the scalar does not fit.
OPHIST_INLINE bool convert_scalar(const Scalar& scalar, const FieldEntry& field, ReadValue& value) {
  switch (field.kind) {
    case ValueKind::kFloat:
      return take_if_present(scalar.as_float(), value.as_float);
    case ValueKind::kDouble:
      return take_if_present(scalar.as_double(), value.as_double);
    case ValueKind::kUnsigned:
      return take_if_present(scalar.as_uint64(), value.integer) && value.integer <= field.most;
    case ValueKind::kBool: {
      const std::optional<bool> truth = scalar.as_bool();
      value.integer = truth.value_or(false) ? 1 : 0;
      return truth.has_value();
    }
    default: {
      const std::optional<std::int64_t> number = scalar.as_int64();
      value.integer = static_cast<std::uint64_t>(number.value_or(0));
      if (!number) return false;
      if (field.kind == ValueKind::kEnum) {
        return std::any_of(field.enum_first, field.enum_last,
                           [&](const EnumEntry& entry) { return entry.number == *number; });
      }
      // The least value of a signed type is the complement of its greatest.
      return (*number < 0 ? ~value.integer : value.integer) <= field.most;
    }
  }
}

}  // namespace

OPHIST_INLINE bool StructReader::is_next(const NameKey& name, const char* window) const {
  if ((load64(window) & name.masks[0]) != name.words[0]) return false;
  if ((load64(window + 8) & name.masks[1]) != name.words[1]) return false;
  const std::size_t size = name.text.size();
  if (OPHIST_LIKELY(size <= sizeof name.words)) return !is_name_part(window[size]);
  const std::string_view rest(scanner_.position(), scanner_.remaining());
  return starts_with(rest, name.text) && (rest.size() == size || !is_name_part(rest[size]));
}

// Fields mostly come in the order of the mapping, so the search starts at the likeliest and wraps.
OPHIST_INLINE const FieldEntry* StructReader::find_field(const StructTable& table,
                                                         const FieldEntry* likeliest) {
  const char* const window = scanner_.window();
  for (const FieldEntry* field = likeliest; field != table.last; ++field) {
    if (is_next(field->name, window)) return field;
  }
  for (const FieldEntry* field = table.first; field != likeliest; ++field) {
    if (is_next(field->name, window)) return field;
  }
  return nullptr;
}

OPHIST_INLINE bool StructReader::read_string(const FieldEntry& field, ReadValue& value) {
  if (OPHIST_UNLIKELY(!scanner_.at_string())) return false;
  bool ascii = false;
  const std::string_view bytes = scanner_.string(ascii);
  value.text = {bytes.data(), bytes.size()};
  return ascii || field.holds_bytes || is_utf8(bytes);
}

OPHIST_INLINE bool StructReader::read_number(const FieldEntry& field, ReadValue& value) {
  // Anything else is left for fail_value(), which can say what the field takes.
  const char first = scanner_.peek();
  if (OPHIST_UNLIKELY(!is_name_part(first) && first != '-' && first != '.')) return false;
  return convert_scalar(scanner_.scalar(), field, value);
}

OPHIST_INLINE bool StructReader::read_enum(const FieldEntry& field, ReadValue& value) {
  if (OPHIST_UNLIKELY(!is_name_start(scanner_.peek()))) return read_number(field, value);
  const char* const window = scanner_.window();
  for (const EnumEntry* entry = field.enum_first; entry != field.enum_last; ++entry) {
    if (!is_next(entry->name, window)) continue;
    scanner_.seek(scanner_.position() + entry->name.text.size());
    value.integer = static_cast<std::uint64_t>(entry->number);
    return true;
  }
  return false;
}

OPHIST_INLINE void StructReader::read_value(const FieldEntry& field, void* object) {
  const char* const start = scanner_.position();
  ReadValue value{};
  bool fits = false;
  if (field.kind == ValueKind::kMessage) {
    message_field_ = &field;
    value.reader = this;
    fits = scanner_.at_message();
  } else if (field.kind == ValueKind::kString) {
    fits = read_string(field, value);
  } else {
    fits = field.kind == ValueKind::kEnum ? read_enum(field, value) : read_number(field, value);
  }
  if (OPHIST_UNLIKELY(!fits)) return fail_value(field, start);
  field.store(object, value);
}

OPHIST_NOINLINE void StructReader::read_list(const FieldEntry& field, void* object) {
  scanner_.values([&] { read_value(field, object); });
}

OPHIST_INLINE void StructReader::read_field(const FieldEntry& field, std::size_t name_size,
                                            void* object) {
  const bool colon = scanner_.colon_after(name_size);
  if (!colon && OPHIST_UNLIKELY(field.kind != ValueKind::kMessage)) {
    return scanner_.at_message() ? fail_value(field, scanner_.position())
                                 : scanner_.expected("':'");
  }
  if (OPHIST_UNLIKELY(scanner_.peek() == '[') && field.start_list != nullptr) {
    return read_list(field, object);
  }
  read_value(field, object);
}

OPHIST_INLINE void StructReader::message(const StructTable& table, void* object, bool* given) {
  const FieldEntry* const outer = message_field_;
  const char* const start = scanner_.position();
  if (outer != nullptr) scanner_.open();
  for (const FieldEntry* likeliest = table.first; scanner_.more_fields(); scanner_.end_field()) {
    const FieldEntry* field = find_field(table, likeliest);
    std::size_t name_size = field != nullptr ? field->name.text.size() : 0;
    if (OPHIST_UNLIKELY(field == nullptr)) field = find_unusual_field(table, outer, name_size);
    if (field == nullptr) continue;

    const bool is_repeated = field->start_list != nullptr;
    if (!std::exchange(given[field->member], true)) {
      if (is_repeated) field->start_list(object);
    } else if (OPHIST_UNLIKELY(!is_repeated)) {
      return fail_given_twice(table, *field);
    }
    likeliest = is_repeated ? field : field + 1;
    read_field(*field, name_size, object);
  }
  if (outer != nullptr) {
    scanner_.close();
  } else {
    scanner_.finish();
  }
  if (table.has_required || table.check != nullptr) {
    check_message(table, object, given, outer, start);
  }
}

void read_message(StructReader& reader, const StructTable& table, void* object, bool* given) {
  reader.message(table, object, given);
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
