#include "message/printer.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "base/hash.hpp"

namespace ophist::detail {

Printer::Printer(FieldTraits omitted, std::size_t text_size) : omitted_(omitted) {
  out_.reserve(std::min(text_size, std::size_t{64} << 20));
  std::size_t places = 16;
  while (places < std::min<std::size_t>(text_size / 800, 4096)) places *= 2;
  printed_.resize(places);
}

void Printer::fields(const Message& message, Blob record) { fields(message, record, false); }

void Printer::fields(const Message& message, Blob record, bool is_map_entry) {
  OPHIST_ASSERT(record.ref == 0 || record.tag() == message.tag);
  for (const Field& in_turn : message) {
    const Field& field = message.fields[in_turn.printed_here];
    // A map entry prints its key and its value even if they are empty.
    if (!is_set(record, field) && !is_map_entry) continue;
    if (field.label == Label::kOwn || field.label == Label::kIgnored || field.has(omitted_))
      continue;
    const Blob slot = record.child(field.slot);
    const std::size_t count = field.is_list() ? slot.size() : 1;
    const bool is_cached = field.is_message() && field.has(kOftenSame);
    for (std::size_t i = 0; i < count; ++i) {
      const Blob item = field.is_list() ? slot.at(slot.item(i)) : slot;
      is_cached ? cached_value(field, item) : value(field, item);
    }
  }
  if (record.size() > message.unknown_slot) out_.lines(record.child(message.unknown_slot).text());
}

void Printer::value(const Field& field, Blob value) {
  if (field.is_message()) {
    out_.begin(field.name);
    fields(*field.message, value, field.label == Label::kMap);
    out_.end();
  } else {
    out_.key(field.name);
    scalar(field, value);
  }
}

void Printer::cached_value(const Field& field, Blob record) {
  Printed& printed =
      printed_[mix(field.number, std::uint64_t{record.ref} << 8) & (printed_.size() - 1)];
  const char* const address = record.address(record.ref);
  if (printed.record == address && printed.field == &field && printed.depth == out_.depth()) {
    return out_.repeat(printed.offset, printed.size);
  }
  const std::size_t offset = out_.text().size();
  value(field, record);
  printed = {address, &field, out_.depth(), offset, out_.text().size() - offset};
}

void Printer::scalar(const Field& field, Blob value) {
  switch (field.type) {
    case Type::kString:
    case Type::kBytes:
      return out_.string(value.text());
    case Type::kEnum: {
      const std::string_view name = enum_text(*field.enumeration, value);
      return name.empty() ? out_.integer(value.ref) : out_.word(name);
    }
    case Type::kBool:
      return out_.word(value.ref != 0 ? "true" : "false");
    case Type::kInt32:
      return out_.integer(bit_cast<std::int32_t>(value.ref));
    case Type::kInt64:
      return out_.integer(bit_cast<std::int64_t>(value.wide()));
    case Type::kUint64:
      return out_.unsigned_integer(value.wide());
    case Type::kFloat:
      return out_.floating(bit_cast<float>(value.ref));
    case Type::kDouble:
      return out_.floating(bit_cast<double>(value.wide()));
    default:
      return out_.unsigned_integer(value.ref);
  }
}

}  // namespace ophist::detail
