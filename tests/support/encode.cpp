#include "support/encode.hpp"

#include "message/wire_decoder.hpp"
#include "support/support.hpp"

namespace ophist::test {
namespace {

using detail::Type;
using detail::WireType;

std::string tag(std::uint32_t number, WireType type) {
  std::string bytes;
  detail::append_varint(bytes, detail::wire_tag(number, type));
  return bytes;
}

template <class Float>
std::string fixed_field(const detail::Field& field, Float value) {
  return tag(field.number, detail::wire_type_of(field.type)) +
         std::string(reinterpret_cast<const char*>(&value), sizeof value);
}

std::string encode_scalar(const detail::Field& field, const pbtxt::Scalar& value) {
  if (detail::is_text(field.type)) return bytes_field(field.number, value.text);
  if (field.type == Type::kFloat) return fixed_field(field, value.as_float().value());
  if (field.type == Type::kDouble) return fixed_field(field, value.as_double().value());
  if (field.type == Type::kBool) return varint_field(field.number, value.as_bool().value() ? 1 : 0);
  if (value.as_enum()) {
    return varint_field(field.number, field.enumeration->number(value.text));
  }
  return varint_field(field.number, value.negative
                                        ? static_cast<std::uint64_t>(value.as_int64().value())
                                        : value.as_uint64().value());
}

std::string encode_fields(const detail::Message& type, pbtxt::Fields message) {
  std::string bytes;
  for (const pbtxt::Fields child : message.children()) {
    const detail::Field* const field = find_field(type, child.name());
    REQUIRE(field != nullptr);
    bytes += child.is_message() ? bytes_field(field->number, encode_fields(*field->message, child))
                                : encode_scalar(*field, child.value());
  }
  return bytes;
}

}  // namespace

std::string varint_field(std::uint32_t number, std::uint64_t value) {
  std::string bytes = tag(number, WireType::kVarint);
  detail::append_varint(bytes, value);
  return bytes;
}

std::string bytes_field(std::uint32_t number, std::string_view bytes) {
  std::string header = tag(number, WireType::kBytes);
  detail::append_varint(header, bytes.size());
  return header + std::string(bytes);
}

std::string encode(const detail::Message& type, std::string_view text) {
  const auto document = must(pbtxt::Document::parse(text));
  return encode_fields(type, document.root());
}

}  // namespace ophist::test
