#include "message/wire_decoder.hpp"

#include <utility>

#include "base/errors.hpp"
#include "base/utf8.hpp"
#include "proto/text_out.hpp"

namespace ophist::detail {

template Ref WireDecoder::delimited(Interpreted, std::string_view, std::size_t, std::size_t);

Error WireDecoder::error(std::string_view file) const {
  Error error = *failure_;
  error.location.file = file;
  error.location.offset = static_cast<std::size_t>(failed_at_ - bytes_.data());
  error.message = "at byte offset " + std::to_string(error.location.offset) + ": " + error.message;
  return error;
}

Cell WireDecoder::text_value(Type type, const WireField& wire) {
  const std::size_t size = wire.bytes.size();
  if (size - 1 < sizeof(Padded) - 1 && bytes_.data() + bytes_.size() - wire.bytes.data() >= 16) {
    const Padded text = Padded::load(wire.bytes.data(), size);
    if (((text.low | text.high) & kMarks) == 0) return builder_.short_bytes(text, size);
  }
  if (type == Type::kString && OPHIST_UNLIKELY(!is_utf8(wire.bytes))) {
    fail(wire.start, "this string is not valid UTF-8");
  }
  return builder_.bytes(wire.bytes);
}

Cell WireDecoder::read_packed(const Field& field, const WireField& wire) {
  WireReader reader(wire.bytes);
  Cell count = 0;
  for (; !reader.at_end() && count <= kMaxListSize; ++count) {
    const std::uint64_t bits = field.type == Type::kFloat    ? reader.fixed<std::uint32_t>()
                               : field.type == Type::kDouble ? reader.fixed<std::uint64_t>()
                                                             : reader.varint();
    builder_.pending(field.list_index).push(number_value(field.type, bits));
  }
  if (reader.problem() != nullptr) fail(wire.start, reader.problem());
  return count;
}

bool WireDecoder::next_piece(std::size_t& index, std::size_t last, std::string_view& bytes) const {
  const std::uint32_t number = pieces_[index].number;
  while (++index != last) {
    if (pieces_[index].number != number) continue;
    bytes = {pieces_[index].bytes, pieces_[index].size};
    return true;
  }
  return false;
}

// Binary input has no names, so the field gets one that text can carry and read back.
void WireDecoder::keep_unknown(const WireField& wire) {
  TextOut out;
  out.key("unknown_field_" + std::to_string(wire.number()));
  if (wire.type() == WireType::kBytes || wire.type() == WireType::kGroup) {
    out.string(wire.bytes);
  } else {
    out.unsigned_integer(wire.value);
  }
  unknown_ += out.text();
}

void WireDecoder::stray_field(const Message& message, const WireField& wire) {
  met_stray_field_ = true;
  fail(wire.start, std::string(message.name) + " has no field " + std::to_string(wire.number()) +
                       " of this type");
}

void WireDecoder::fail_too_many(const char* at) {
  fail(at, too_many_values_message(), ErrorCode::kLimit);
}

Ref WireDecoder::fail_too_deep(const char* at) {
  fail(at, too_deep_message(), ErrorCode::kLimit);
  return 0;
}

void WireDecoder::fail(const char* at, std::string message, ErrorCode code) {
  if (failed()) return;
  failed_at_ = at;
  failure_ = Error(code, std::move(message));
}

}  // namespace ophist::detail
