#include "message/printer.hpp"

#include <algorithm>

namespace ophist::detail {

Printer::Printer(FieldTraits omitted, std::size_t text_size) : omitted_(omitted) {
  out_.reserve(std::min(text_size, std::size_t{64} << 20));
  std::size_t places = 16;
  while (places < std::min<std::size_t>(text_size / 800, 4096)) places *= 2;
  printed_.resize(places);
}

template void Printer::bracketed(Interpreted::FieldHandle field, Blob record);

void Printer::fields(const Message& message, Blob record) {
  each_set_field(Interpreted{&message}, record, /*is_map_entry=*/false);
}

void Printer::remember(Printed& printed, const char* record, const Field& field,
                       std::size_t offset) {
  const std::size_t size = out_.text().size() - offset;
  if (size > kMaxInputBytes) return;
  printed = {record, &field, offset, static_cast<std::uint32_t>(size),
             static_cast<std::uint32_t>(out_.depth())};
}

void Printer::number(const Field& field, Blob value) {
  switch (field.type) {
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
