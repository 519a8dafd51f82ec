// Binary protobuf to records by a schema.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/hash.hpp"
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
    return delimited(message, bytes_);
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
      items.push({delimited(field.child(), wire.bytes), start});
    }
    if (reader.problem() != nullptr) fail(wire.start, reader.problem());
  }

  /// Whether items() failed at another field.
  [[nodiscard]] bool met_stray_field() const { return met_stray_field_; }
  [[nodiscard]] bool failed() const { return failed_at_ != nullptr; }
  [[nodiscard]] Error error(std::string_view file) const;

 private:
  // A single message field may occur several times, which means all of them merged. So its bytes
  // wait as pieces until the message that holds it ends. Until then, its slot has the index of its
  // first piece, plus one.
  struct Piece {
    const char* bytes;
    std::uint32_t size;
    std::uint32_t number;
  };

  // Reads `bytes`, which may be the piece at `first`; then also the later ones of its field,
  // up to `last`.
  template <class M>
  OPHIST_NOINLINE Ref delimited(M message, std::string_view bytes, std::size_t first = 0,
                                std::size_t last = 0) {
    if (OPHIST_UNLIKELY(depth_ > kMaxNesting)) return fail_too_deep(bytes.data());
    ++depth_;
    Draft<M> draft(builder_, message);
    const std::size_t pieces_base = pieces_.size();
    const std::size_t unknown_base = unknown_.size();
    do {
      read_fields(message, draft, bytes);
    } while (OPHIST_UNLIKELY(first + 1 < last) && next_piece(first, last, bytes));
    const std::size_t pieces_end = pieces_.size();
    if (pieces_end != pieces_base) {
      each_field(message, [&](auto field) OPHIST_INLINE_LAMBDA {
        if (!is_waiting(*field, draft)) return;
        const std::size_t index = draft[field->slot] - 1;
        const Piece piece = pieces_[index];
        draft.settle(*field,
                     delimited(field.child(), {piece.bytes, piece.size}, index, pieces_end));
      });
      pieces_.set_size(pieces_base);
    }
    draft.take_unknown(unknown_, unknown_base);
    --depth_;
    return finish_record(draft);
  }

  template <class M>
  OPHIST_INLINE void read_fields(M message, Draft<M>& draft, std::string_view bytes) {
    WireReader reader(bytes);
    WireField wire;
    while (!failed() && reader.next(wire)) {
      const bool known = message.any_field(
          [&](auto field) OPHIST_INLINE_LAMBDA { return read_field(field, draft, wire); });
      if (known) continue;
      if (message->has_bulk() && marks_skipped_bulk(wire)) {
        draft.mark_skipped();
      } else if (message->keeps_unknown()) {
        keep_unknown(wire);
      }
    }
    if (OPHIST_UNLIKELY(reader.problem() != nullptr)) fail(wire.start, reader.problem());
  }

  // False if `wire` is not this field.
  template <class M, class F>
  OPHIST_INLINE bool read_field(F field, Draft<M>& draft, const WireField& wire) {
    if (field->label == Label::kOwn || field->label == Label::kIgnored) return false;
    const bool is_plain = wire.tag == wire_tag(field->number, wire_type_of(field->type));
    const bool may_be_packed = field->is_list() && wire_type_of(field->type) != WireType::kBytes;
    if (!is_plain && !(may_be_packed && wire.tag == wire_tag(field->number, WireType::kBytes))) {
      return false;
    }
    if (field->has(kBulk) && is_skipped(wire)) {
      draft.mark_skipped();
    } else if (field->is_list() && OPHIST_UNLIKELY(draft[field->slot] > kMaxListSize)) {
      fail_too_many(wire.start);
    } else if (!is_plain) {
      draft.count_pending(*field, read_packed(*field, wire));
    } else if (field->is_message() && !field->is_list()) {
      add_piece(*field, draft, wire.bytes);
    } else {
      if (OPHIST_UNLIKELY(draft.earlier(*field) != 0)) draft.clear(*field);  // The last one wins.
      draft.add(*field, value(field, wire));
    }
    return true;
  }

  template <class F>
  OPHIST_INLINE Cell value(F field, const WireField& wire) {
    if (is_text(field->type)) return text_value(field->type, wire);
    if (!field->is_message()) return number_value(field->type, wire.value);
    return field->has(kOftenSame) ? cached(field.child(), wire.bytes)
                                  : delimited(field.child(), wire.bytes);
  }

  template <class M>
  OPHIST_NOINLINE Ref cached(M message, std::string_view bytes) {
    if (bytes.size() > SpanCache::kLongestSpan || !cache_.is_worth_trying(message->tag)) {
      return delimited(message, bytes);
    }
    const auto context = SpanCache::context(message->tag, depth_, /*binary=*/true);
    SpanCache::Entry& entry = cache_.entry(table_hash(bytes));
    if (entry.size == bytes.size() && entry.starts(bytes, context)) {
      return cache_.hit(message->tag, entry, bytes.data());
    }
    const Ref record = delimited(message, bytes);
    if (!failed()) SpanCache::remember(entry, bytes, context, record);
    return record;
  }

  // Whether `field` is a single message that has pieces.
  template <class M>
  static OPHIST_INLINE bool is_waiting(const Field& field, Draft<M>& draft) {
    if (!field.is_message() || field.is_list()) return false;
    return field.label == Label::kOneof ? draft[kOneofCase] == field.number
                                        : draft[field.slot] != 0;
  }

  template <class M>
  OPHIST_INLINE void add_piece(const Field& field, Draft<M>& draft, std::string_view bytes) {
    const bool is_first = !is_waiting(field, draft);
    if (!is_first && bytes.empty()) return;
    pieces_.push({bytes.data(), static_cast<std::uint32_t>(bytes.size()), field.number});
    if (!is_first) return;
    if (OPHIST_UNLIKELY(draft.earlier(field) != 0)) draft.clear(field);
    draft.set(field, static_cast<Cell>(pieces_.size()));
  }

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

  Cell text_value(Type type, const WireField& wire);
  // Adds the items to the builder's pending ones, and returns how many there were.
  Cell read_packed(const Field& field, const WireField& wire);
  // Moves `index` and `bytes` on to the next piece of the same field, if there is one before
  // `last`.
  bool next_piece(std::size_t& index, std::size_t last, std::string_view& bytes) const;
  OPHIST_COLD void keep_unknown(const WireField& wire);
  OPHIST_COLD void stray_field(const Message& message, const WireField& wire);
  OPHIST_COLD void fail_too_many(const char* at);
  OPHIST_COLD Ref fail_too_deep(const char* at);
  OPHIST_COLD void fail(const char* at, std::string message,
                        ErrorCode code = ErrorCode::kMalformed);

  std::string_view bytes_;
  Builder& builder_;
  SpanCache& cache_;
  Bulk bulk_;
  std::size_t depth_ = 0;     // How many messages are open, the outermost too.
  Buffer<Piece, 32> pieces_;  // Those of each of them, outermost first,
  std::string unknown_;       // and likewise their unknown fields.
  const char* failed_at_ = nullptr;
  std::optional<Error> failure_;
  bool met_stray_field_ = false;
};

extern template Ref WireDecoder::delimited(Interpreted, std::string_view, std::size_t, std::size_t);

}  // namespace ophist::detail
