// Binary protobuf to records by a schema.
#pragma once

#include <string>
#include <string_view>

#include "message/draft.hpp"
#include "message/items.hpp"
#include "message/span_cache.hpp"
#include "proto/wire.hpp"

namespace ophist::detail {

constexpr WireType wire_type_of(Type type) {
  if (is_text(type) || type == Type::kMessage) return WireType::kBytes;
  if (type == Type::kFloat) return WireType::kFixed32;
  return type == Type::kDouble ? WireType::kFixed64 : WireType::kVarint;
}

class WireDecoder {
 public:
  enum class Bulk { kKeep, kSkip };

  /// `cache` keeps pointers into `bytes`, so it must not be used once those have gone.
  WireDecoder(std::string_view bytes, Builder& builder, SpanCache& cache, Bulk bulk = Bulk::kKeep)
      : bytes_(bytes), builder_(builder), cache_(cache), bulk_(bulk) {}

  /// Reads all the bytes as one message. `message` is a Generated or an Interpreted handle.
  template <class M>
  Ref whole(M message) {
    return delimited<M>(*this, bytes_, *message);
  }

  /// Reads all the bytes as an `M`, whose only field is a repeated message, into `items`. Any
  /// other field is an error.
  template <const Message& M>
  void items(Items& items) {
    static_assert(M.size == 1 && M.fields[0].is_list());
    const typename Generated<M>::template FieldHandle<0> field;
    ++depth_;
    WireReader reader(bytes_);
    WireField wire;
    while (!failed() && reader.next(wire)) {
      if (wire.tag != wire_tag(field->number, WireType::kBytes)) return stray_field(M, wire);
      if (OPHIST_UNLIKELY(items.size() == kMaxListSize)) return fail_too_many(wire.start);
      const auto start = static_cast<Cell>(wire.start - bytes_.data());
      items.push({reader_of(field)(*this, wire.bytes, *field->message), start});
    }
    if (reader.problem() != nullptr) fail(wire.start, reader.problem());
  }

  /// Whether items() failed at another field.
  [[nodiscard]] bool met_stray_field() const { return met_stray_field_; }
  [[nodiscard]] bool failed() const { return failed_at_ != nullptr; }
  [[nodiscard]] OPHIST_COLD Error error(std::string_view file) const;

 private:
  // A single message field may occur several times, which means all of them merged. So its bytes
  // wait as pieces until the message that holds it ends. Until then, its slot has the index of its
  // first piece, plus one.
  struct Piece {
    const char* bytes;
    std::uint32_t size;
    std::uint32_t number;
  };

  using MessageReader = Ref (*)(WireDecoder&, std::string_view bytes, const Message&);
  // The reader for each field of one message that holds a message.
  using ChildReaders = MessageReader (*)(const Field&);

  // ---- The usual fields, whose tag is a byte, and so is their value or size. These have code for
  // each field.

  template <class M>
  static OPHIST_NOINLINE Ref delimited(WireDecoder& decoder, std::string_view bytes,
                                       const Message& message) {
    return decoder.record(M::of(message), bytes.data(),
                          [&](DraftFields& draft) OPHIST_INLINE_LAMBDA {
                            decoder.read_fields(M::of(message), draft, bytes);
                          });
  }

  // The record that `fill` adds the fields of.
  template <class M, class Fill>
  OPHIST_INLINE Ref record(M message, const char* start, const Fill& fill) {
    if (OPHIST_UNLIKELY(depth_ > kMaxNesting)) return fail_too_deep(start);
    ++depth_;
    Draft<M> draft(builder_, message);
    const std::size_t pieces_base = pieces_.size();
    const std::size_t unknown_base = unknown_.size();
    fill(draft);
    if (pieces_.size() != pieces_base) read_pieces(*message, draft, pieces_base, reader_in<M>);
    draft.take_unknown(unknown_, unknown_base);
    --depth_;
    return finish_record(draft);
  }

  template <class M>
  OPHIST_INLINE void read_fields(M message, DraftFields& draft, std::string_view bytes) {
    const char* p = bytes.data();
    const char* const end = p + bytes.size();
    const std::size_t pieces_base = pieces_.size();
    const auto read_usual = [&](auto field) OPHIST_INLINE_LAMBDA {
      if (!is_usual(*field, static_cast<unsigned char>(p[0]), draft)) return false;
      const std::size_t number = static_cast<unsigned char>(p[1]);
      if (wire_type_of(field->type) == WireType::kVarint) {
        draft.add(*field, number_value(field->type, number));
        p += 2;
        return true;
      }
      const auto left = static_cast<std::size_t>(end - p - 2);
      // A single message that comes last, with none before it, has no other pieces.
      const bool is_piece = field->is_message() && !field->is_list();
      if (is_piece ? number != left || pieces_.size() != pieces_base : number > left) return false;
      const std::string_view value(p + 2, number);
      draft.add(*field, field->is_message() ? message_value(*field, reader_of(field), value)
                                            : text_value(field->type, value, p));
      p += 2 + number;
      return true;
    };
    while (p != end) {
      const bool is_short = end - p >= 2 && static_cast<unsigned char>(p[1]) < 0x80;
      if (OPHIST_LIKELY(is_short && message.any_field(read_usual))) continue;
      p = read_any_field({p, static_cast<std::size_t>(end - p)}, *message, draft, reader_in<M>);
    }
  }

  // Whether `tag` is that of `field`, and a value may simply be added to it.
  static OPHIST_INLINE bool is_usual(const Field& field, std::uint32_t tag,
                                     const DraftFields& draft) {
    const WireType type = wire_type_of(field.type);
    return tag == wire_tag(field.number, type) && tag < 0x80 && field.is_read() &&
           !field.has(kRare) && (type == WireType::kBytes || type == WireType::kVarint) &&
           (field.is_list() ? draft[field.slot] < kMaxListSize : draft.earlier(field) == 0);
  }

  OPHIST_INLINE Ref message_value(const Field& field, MessageReader read, std::string_view bytes) {
    return field.has(kOftenSame) && cache_.is_worth_trying(field.message->tag)
               ? look_up(bytes, *field.message, read)
               : read(*this, bytes, *field.message);
  }

  template <class F>
  static constexpr MessageReader reader_of(F field) {
    return delimited<decltype(field.child())>;
  }

  // reader_of() for a field of an `M`.
  template <class M>
  static MessageReader reader_in(const Field& field) {
    return pick_for_child<M>(
        field, [](auto child) -> MessageReader { return delimited<decltype(child)>; });
  }

  Ref look_up(std::string_view bytes, const Message& message, MessageReader read);

  // ---- Every field. These are the same code for all messages.

  // Reads the field that `rest` starts with, and returns where it ends.
  const char* read_any_field(std::string_view rest, const Message& message, DraftFields& draft,
                             ChildReaders readers);
  void add_value(const Message& message, const Field& field, const WireField& wire,
                 DraftFields& draft, ChildReaders readers);
  void add_piece(const Message& message, const Field& field, std::string_view bytes,
                 DraftFields& draft);
  // Gives each single message its record, from the pieces that start at `base`.
  void read_pieces(const Message& message, DraftFields& draft, std::size_t base,
                   ChildReaders readers);
  // One message from the piece at `first`, and the later ones of its field.
  OPHIST_COLD Ref merge_pieces(const Message& message, std::size_t first);

  [[nodiscard]] bool is_skipped(const WireField& wire) const {
    return bulk_ == Bulk::kSkip && wire.type() == WireType::kBytes &&
           wire.bytes.size() > kLargestKeptBulk;
  }

  [[nodiscard]] bool marks_skipped_bulk(const WireField& wire) const {
    return bulk_ == Bulk::kSkip && wire.number() == kSkippedBulk.number;
  }

  OPHIST_INLINE Cell number_value(Type type, std::uint64_t bits) {
    if (is_wide(type)) return builder_.wide(bits);
    if (type == Type::kBool) return bits != 0 ? 1 : 0;
    const auto number = static_cast<std::int32_t>(bits);
    return type == Type::kEnum && number < 0 ? enum_cell(builder_, number)
                                             : static_cast<Cell>(bits);
  }

  // `start` is that of the field.
  Cell text_value(Type type, std::string_view bytes, const char* start);
  OPHIST_NOINLINE Cell any_text_value(Type type, std::string_view bytes, const char* start);
  [[nodiscard]] OPHIST_INLINE std::uint64_t span_hash(std::string_view bytes) const;
  // Whether a Padded may be loaded from `p`.
  [[nodiscard]] bool has_room(const char* p) const {
    return bytes_.data() + bytes_.size() - p >= 16;
  }
  // Adds the items to the builder's pending ones, and returns how many there were.
  Cell read_packed(const Field& field, const WireField& wire);
  OPHIST_COLD void keep_unknown(const WireField& wire);
  OPHIST_COLD void stray_field(const Message& message, const WireField& wire);
  OPHIST_COLD void fail_too_many(const char* at);
  OPHIST_COLD Ref fail_too_deep(const char* at);
  OPHIST_COLD void fail(const char* at, std::string_view message,
                        ErrorCode code = ErrorCode::kMalformed);

  std::string_view bytes_;
  Builder& builder_;
  SpanCache& cache_;
  Bulk bulk_;
  std::size_t depth_ = 0;     // How many messages are open, the outermost too.
  Buffer<Piece, 32> pieces_;  // Those of each of them, outermost first,
  std::string unknown_;       // and likewise their unknown fields.
  const char* failed_at_ = nullptr;
  ErrorCode code_ = ErrorCode::kMalformed;
  std::string problem_;
  bool met_stray_field_ = false;
};

extern template Ref WireDecoder::delimited<Interpreted>(WireDecoder&, std::string_view,
                                                        const Message&);

}  // namespace ophist::detail
