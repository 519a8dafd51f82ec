#include "message/wire_decoder.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/hash.hpp"
#include "base/utf8.hpp"
#include "proto/text_out.hpp"

namespace ophist::detail {

namespace {

// Whether `wire` is a value of `field`, or several that are packed.
bool is_of_field(const WireField& wire, const Field& field) {
  return wire.number() == field.number && field.is_read() &&
         (wire.type() == wire_type_of(field.type) ||
          (field.is_list() && wire.type() == WireType::kBytes));
}

// Whether `field` is a single message that has pieces.
bool is_waiting(const Field& field, const DraftFields& draft) {
  if (!field.is_message() || field.is_list()) return false;
  return field.label == Label::kOneof ? draft[kOneofCase] == field.number : draft[field.slot] != 0;
}

}  // namespace

template Ref WireDecoder::delimited<Interpreted>(WireDecoder&, std::string_view, const Message&);

Error WireDecoder::error(std::string_view file) const {
  const auto offset = static_cast<std::size_t>(failed_at_ - bytes_.data());
  Error error = file_error(code_, file, sentence({"at byte offset ", offset, ": ", problem_}));
  error.location.offset = offset;
  return error;
}

Ref WireDecoder::look_up(std::string_view bytes, const Message& message, MessageReader read) {
  if (bytes.size() > SpanCache::kLongestSpan) return read(*this, bytes, message);
  const auto context = SpanCache::context(message.tag, depth_, /*binary=*/true);
  SpanCache::Entry& entry = cache_.entry(span_hash(bytes));
  if (entry.size == bytes.size() && entry.starts(bytes, context)) {
    return cache_.hit(message.tag, entry);
  }
  const Ref record = read(*this, bytes, message);
  if (!failed()) SpanCache::remember(entry, bytes, context, record);
  return record;
}

// Most spans are of up to 32 bytes, and no branch here depends on the size of those.
std::uint64_t WireDecoder::span_hash(std::string_view bytes) const {
  if (bytes.size() > 2 * sizeof(Padded) || !has_room(bytes.data())) return table_hash(bytes);
  const std::size_t size = std::min(bytes.size(), sizeof(Padded));
  const Padded front = Padded::load(bytes.data(), size);
  const Padded back = Padded::load(bytes.data() + bytes.size() - size, size);
  return quick_hash(front.low, front.high, back.low, back.high);
}

const char* WireDecoder::read_any_field(std::string_view rest, const Message& message,
                                        DraftFields& draft, ChildReaders readers) {
  WireReader reader(rest);
  WireField wire;
  if (!reader.next(wire)) fail(wire.start, reader.problem());
  if (failed()) return rest.data() + rest.size();
  const Field* field = message.begin();
  while (field != message.end() && !is_of_field(wire, *field)) ++field;
  if (field != message.end()) {
    add_value(message, *field, wire, draft, readers);
  } else if (message.has_bulk() && marks_skipped_bulk(wire)) {
    draft.mark_skipped(message);
  } else if (message.keeps_unknown()) {
    keep_unknown(wire);
  }
  return reader.position();
}

void WireDecoder::add_value(const Message& message, const Field& field, const WireField& wire,
                            DraftFields& draft, ChildReaders readers) {
  if (field.has(kBulk) && is_skipped(wire)) return draft.mark_skipped(message);
  if (field.is_list() && draft[field.slot] > kMaxListSize) return fail_too_many(wire.start);
  if (wire.type() != wire_type_of(field.type))
    return draft.count_pending(field, read_packed(field, wire));
  if (field.is_message() && !field.is_list()) return add_piece(message, field, wire.bytes, draft);
  if (draft.earlier(field) != 0) draft.clear(message, field);  // The last one wins.
  draft.add(field, field.is_message()    ? message_value(field, readers(field), wire.bytes)
                   : is_text(field.type) ? text_value(field.type, wire.bytes, wire.start)
                                         : number_value(field.type, wire.value));
}

void WireDecoder::add_piece(const Message& message, const Field& field, std::string_view bytes,
                            DraftFields& draft) {
  const bool is_first = !is_waiting(field, draft);
  if (!is_first && bytes.empty()) return;
  pieces_.push({bytes.data(), static_cast<std::uint32_t>(bytes.size()), field.number});
  if (!is_first) return;
  if (draft.earlier(field) != 0) draft.clear(message, field);
  draft.set(field, static_cast<Cell>(pieces_.size()));
}

void WireDecoder::read_pieces(const Message& message, DraftFields& draft, std::size_t base,
                              ChildReaders readers) {
  for (const Field& field : message) {
    if (!is_waiting(field, draft)) continue;
    const std::size_t first = draft[field.slot] - 1;
    const Piece piece = pieces_[first];
    const auto is_of_it = [&](const Piece& other) { return other.number == piece.number; };
    draft.settle(field, std::count_if(&pieces_[first], pieces_.end(), is_of_it) == 1
                            ? readers(field)(*this, {piece.bytes, piece.size}, *field.message)
                            : merge_pieces(*field.message, first));
  }
  pieces_.set_size(base);
}

Ref WireDecoder::merge_pieces(const Message& message, std::size_t first) {
  return record(Interpreted{&message}, pieces_[first].bytes, [&](DraftFields& draft) {
    for (std::size_t i = first, last = pieces_.size(); i != last; ++i) {
      if (pieces_[i].number != pieces_[first].number) continue;
      const char* const end = pieces_[i].bytes + pieces_[i].size;
      for (const char* p = pieces_[i].bytes; p != end;) {
        p = read_any_field({p, static_cast<std::size_t>(end - p)}, message, draft,
                           reader_in<Interpreted>);
      }
    }
  });
}

Cell WireDecoder::text_value(Type type, std::string_view bytes, const char* start) {
  if (bytes.size() - 1 < sizeof(Padded) - 1 && has_room(bytes.data())) {
    const Padded text = Padded::load(bytes.data(), bytes.size());
    if (((text.low | text.high) & kMarks) == 0) return builder_.short_bytes(text, bytes.size());
  }
  return any_text_value(type, bytes, start);
}

Cell WireDecoder::any_text_value(Type type, std::string_view bytes, const char* start) {
  if (type == Type::kString && OPHIST_UNLIKELY(!is_utf8(bytes))) {
    fail(start, "this string is not valid UTF-8");
  }
  return builder_.bytes(bytes);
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

// Binary input has no names, so the field gets one that text can carry and read back.
void WireDecoder::keep_unknown(const WireField& wire) {
  TextOut out;
  out.key(sentence({"unknown_field_", wire.number()}));
  if (wire.type() == WireType::kBytes || wire.type() == WireType::kGroup) {
    out.string(wire.bytes);
  } else {
    out.unsigned_integer(wire.value);
  }
  unknown_ += out.text();
}

void WireDecoder::stray_field(const Message& message, const WireField& wire) {
  met_stray_field_ = true;
  fail(wire.start, sentence({message.name, " has no field ", wire.number(), " of this type"}));
}

void WireDecoder::fail_too_many(const char* at) {
  fail(at, too_many_values_message(), ErrorCode::kLimit);
}

Ref WireDecoder::fail_too_deep(const char* at) {
  fail(at, too_deep_message(), ErrorCode::kLimit);
  return 0;
}

void WireDecoder::fail(const char* at, std::string_view message, ErrorCode code) {
  if (failed()) return;
  failed_at_ = at;
  code_ = code;
  problem_ = message;
}

}  // namespace ophist::detail
