#include "model/fix/wire_encoder.hpp"

#include "message/wire_decoder.hpp"
#include "proto/wire.hpp"

namespace ophist::detail {
namespace {

std::string encoded_fields(const Message& message, Blob record) {
  std::string out;
  for (const Field& in_turn : message) {
    const Field& field = message.fields[in_turn.printed_here];
    if (field.label == Label::kOwn || field.label == Label::kIgnored) continue;
    if (!is_set(record, field)) continue;
    const Blob slot = record.child(field.slot);
    if (!field.is_list()) append_encoded(out, field, slot);
    for (std::size_t i = 0; field.is_list() && i < slot.size(); ++i) {
      append_encoded(out, field, slot.child(i));
    }
  }
  return out;
}

void append_sized(std::string& out, std::string_view bytes) {
  append_varint(out, bytes.size());
  out += bytes;
}

void append_little_endian(std::string& out, std::uint64_t bits, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) out += static_cast<char>(bits >> (8 * i));
}

}  // namespace

void append_encoded(std::string& out, const Field& field, Blob value) {
  if (field.type == Type::kEnum && value.ref >= kSpelt) return;
  append_varint(out, wire_tag(field.number, wire_type_of(field.type)));
  switch (field.type) {
    case Type::kMessage:
      return append_sized(out, encoded_fields(*field.message, value));
    case Type::kString:
    case Type::kBytes:
      return append_sized(out, value.text());
    case Type::kFloat:
      return append_little_endian(out, value.ref, sizeof(float));
    case Type::kDouble:
      return append_little_endian(out, value.wide(), sizeof(double));
    case Type::kInt32:  // A negative one takes ten bytes, as an int64 does.
      return append_varint(out, static_cast<std::uint64_t>(bit_cast<std::int32_t>(value.ref)));
    default:
      return append_varint(out, is_wide(field.type) ? value.wide() : value.ref);
  }
}

}  // namespace ophist::detail
