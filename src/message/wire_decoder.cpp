#include "message/wire_decoder.hpp"

#include <utility>

#include "base/errors.hpp"
#include "base/utf8.hpp"
#include "proto/text_out.hpp"

namespace ophist::detail {

template Ref WireDecoder::merged<Type::kOp>(std::size_t);
template Ref WireDecoder::merged<Type::kNamedValue>(std::size_t);

void WireDecoder::op_list() {
  constexpr Cell kOpTag = wire_tag(field_of(Type::kOpList, "op").number, WireType::kBytes);
  ++depth_;
  WireReader reader(bytes_);
  WireField wire;
  while (!failed() && reader.next(wire)) {
    if (wire.tag != kOpTag) {
      return fail(wire.start, "an OpList has no field " + std::to_string(wire.number()) +
                                  " of this type; if the file is a graph, 'ophist check' reads it");
    }
    decoding_.ops.push(
        {message<Type::kOp>(wire.bytes), static_cast<Cell>(wire.start - bytes_.data())});
  }
  if (reader.problem() != nullptr) fail(wire.start, reader.problem());
}

Error WireDecoder::error(std::string_view file) const {
  Error error = *failure_;
  error.location.file = file;
  error.location.offset = static_cast<std::size_t>(failed_at_ - bytes_.data());
  error.message = "at byte offset " + std::to_string(error.location.offset) + ": " + error.message;
  return error;
}

Cell WireDecoder::text_value(Type type, const WireField& wire) {
  const std::size_t size = wire.bytes.size();
  if (size - 1 < sizeof(Padded) && bytes_.data() + bytes_.size() - wire.bytes.data() >= 16) {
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
  for (; !reader.at_end(); ++count) {
    const std::uint64_t bits = field.type == Type::kFloat    ? reader.fixed<std::uint32_t>()
                               : field.type == Type::kDouble ? reader.fixed<std::uint64_t>()
                                                             : reader.varint();
    builder_.pending(field.slot).push(number_value(field.type, bits));
  }
  if (reader.problem() != nullptr) fail(wire.start, reader.problem());
  return count;
}

bool WireDecoder::is_weights(std::size_t first) const {
  std::size_t size = 0;
  for (std::size_t i = first; i != pieces_.size(); ++i) {
    if (pieces_[i].number == pieces_[first].number) size += pieces_[i].size;
  }
  return size > kLargestModelTensor;
}

// With no name to be had, it gets one that text can carry and read back.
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
