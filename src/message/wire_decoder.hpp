// Binary protobuf to records. As for text, the code for each message comes from schema.hpp.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/hash.hpp"
#include "message/decoding.hpp"
#include "message/draft.hpp"
#include "proto/wire.hpp"

namespace ophist::detail {

constexpr WireType wire_type_of(Type type) {
  if (is_text(type) || is_message(type)) return WireType::kBytes;
  if (type == Type::kFloat) return WireType::kFixed32;
  return type == Type::kDouble ? WireType::kFixed64 : WireType::kVarint;
}

class WireDecoder {
 public:
  WireDecoder(std::string_view bytes, Decoding& decoding)
      : bytes_(bytes), decoding_(decoding), builder_(decoding.builder) {}

  /// Reads all the bytes as an OpList, into Decoding::ops.
  void op_list();

  /// Reads all the bytes as one `T`.
  template <Type T>
  Ref whole() {
    return message<T>(bytes_);
  }

  [[nodiscard]] bool failed() const { return failed_at_ != nullptr; }
  [[nodiscard]] Error error(std::string_view file) const;

 private:
  // A message field that occurs twice means the two merged. So its bytes wait as pieces until the
  // end of the message that holds it, and its slot meanwhile has the index of the first, plus one.
  struct Piece {
    const char* bytes;
    std::uint32_t size;
    std::uint32_t number;
  };

  void push_piece(std::string_view bytes, std::uint32_t number) {
    pieces_.push({bytes.data(), static_cast<std::uint32_t>(bytes.size()), number});
  }

  template <Type T>
  OPHIST_INLINE Ref message(std::string_view bytes) {
    const std::size_t first = pieces_.size();
    push_piece(bytes, 0);
    const Ref record = merged<T>(first);
    pieces_.set_size(first);
    return record;
  }

  // Reads the piece at `first`, and the later ones that have its number.
  template <Type T>
  OPHIST_NOINLINE Ref merged(std::size_t first) {
    if (OPHIST_UNLIKELY(depth_ > kMaxNesting)) return fail_too_deep(pieces_[first].bytes);
    if (T == Type::kTensor && decoding_.skips_weights && is_weights(first)) {
      return skipped_tensor(builder_);
    }
    ++depth_;
    Draft<T> draft(builder_);
    const std::size_t last = pieces_.size();
    const std::size_t unknown_base = unknown_.size();
    for (std::size_t i = first; i != last; ++i) {
      const Piece piece = pieces_[i];
      if (piece.number == pieces_[first].number) read_fields(draft, {piece.bytes, piece.size});
    }
    any_field<T>([&](auto field) OPHIST_INLINE_LAMBDA {
      read_pieces<T, decltype(field)>(draft);
      return false;
    });
    draft.take_unknown(unknown_, unknown_base);
    pieces_.set_size(last);
    --depth_;
    return draft.finish();
  }

  template <Type T>
  OPHIST_INLINE void read_fields(Draft<T>& draft, std::string_view bytes) {
    WireReader reader(bytes);
    WireField wire;
    while (!failed() && reader.next(wire)) {
      const bool known = any_field<T>([&](auto field) OPHIST_INLINE_LAMBDA {
        return read_field<T, decltype(field)>(draft, wire);
      });
      if (!known && Draft<T>::kKeepsUnknown) keep_unknown(wire);
    }
    if (OPHIST_UNLIKELY(reader.problem() != nullptr)) fail(wire.start, reader.problem());
  }

  // False if `wire` is not field `F`.
  template <Type T, class F>
  OPHIST_INLINE bool read_field(Draft<T>& draft, const WireField& wire) {
    constexpr const Field& kField = F::kField;
    constexpr WireType kWireType = wire_type_of(kField.type);
    if constexpr (kField.label == Label::kOwn || kField.label == Label::kIgnored) {
      return false;
    } else if (wire.tag == wire_tag(kField.number, kWireType)) {
      if constexpr (is_message(kField.type) && !kField.is_list()) {
        add_piece<T, F>(draft, wire.bytes);
      } else {
        draft.template add<F>(value<T, F>(wire));
      }
      return true;
    } else if constexpr (kField.is_list() && kWireType != WireType::kBytes) {
      if (wire.tag != wire_tag(kField.number, WireType::kBytes)) return false;
      draft[kField.slot] += read_packed(kField, wire);
      return true;
    }
    return false;
  }

  template <Type T, class F>
  OPHIST_INLINE Cell value(const WireField& wire) {
    constexpr Type kType = F::kField.type;
    if constexpr (is_text(kType)) {
      return text_value(kType, wire);
    } else if constexpr (!is_message(kType)) {
      return number_value(kType, wire.value);
    } else if constexpr (is_worth_caching(T, F::kField)) {
      return cached_message<kType>(wire.bytes);
    } else {
      return message<kType>(wire.bytes);
    }
  }

  template <Type T>
  OPHIST_INLINE Ref cached_message(std::string_view bytes) {
    if (bytes.size() > BlockCache::kLongestBlock || !decoding_.cache.is_worth_trying(T)) {
      return message<T>(bytes);
    }
    const std::uint16_t context = BlockCache::context(T, depth_, /*binary=*/true);
    BlockCache::Entry& entry = decoding_.cache.entry(hash_bytes(bytes));
    if (entry.size == bytes.size() && entry.starts(bytes, context)) {
      return decoding_.cache.hit(T, entry, bytes.data());
    }
    const Ref record = message<T>(bytes);
    if (!failed()) BlockCache::remember(entry, bytes, context, record);
    return record;
  }

  template <Type T, class F>
  static OPHIST_INLINE bool is_waiting(Draft<T>& draft) {
    return F::kField.label == Label::kOneof ? draft[kOneofCase] == F::kField.number
                                            : draft[F::kField.slot] != 0;
  }

  template <Type T, class F>
  OPHIST_INLINE void add_piece(Draft<T>& draft, std::string_view bytes) {
    push_piece(bytes, F::kField.number);
    if (!is_waiting<T, F>(draft)) draft.template add<F>(static_cast<Cell>(pieces_.size()));
  }

  template <Type T, class F>
  OPHIST_INLINE void read_pieces([[maybe_unused]] Draft<T>& draft) {
    constexpr const Field& kField = F::kField;
    if constexpr (is_message(kField.type) && !kField.is_list()) {
      if (is_waiting<T, F>(draft)) draft[kField.slot] = merged<kField.type>(draft[kField.slot] - 1);
    }
  }

  OPHIST_INLINE Cell number_value(Type type, std::uint64_t bits) {
    if (is_wide(type)) return builder_.wide(bits);
    if (type == Type::kBool) return bits != 0 ? 1 : 0;
    const auto number = static_cast<std::int32_t>(bits);
    return is_enum(type) && number < 0 ? enum_cell(builder_, number) : static_cast<Cell>(bits);
  }

  Cell text_value(Type type, const WireField& wire);
  // Adds the items to the builder's pending ones, and returns how many there were.
  Cell read_packed(const Field& field, const WireField& wire);
  [[nodiscard]] bool is_weights(std::size_t first) const;
  OPHIST_COLD void keep_unknown(const WireField& wire);
  OPHIST_COLD Ref fail_too_deep(const char* at);
  OPHIST_COLD void fail(const char* at, std::string message,
                        ErrorCode code = ErrorCode::kMalformed);

  std::string_view bytes_;
  Decoding& decoding_;
  Builder& builder_;
  std::size_t depth_ = 0;     // How many messages are open, the outermost too.
  Buffer<Piece, 32> pieces_;  // Those of each of them, outermost first,
  std::string unknown_;       // and likewise their unknown fields.
  const char* failed_at_ = nullptr;
  std::optional<Error> failure_;
};

// A model holds ops and values too; this keeps the code for them in one object file.
extern template Ref WireDecoder::merged<Type::kOp>(std::size_t);
extern template Ref WireDecoder::merged<Type::kNamedValue>(std::size_t);

}  // namespace ophist::detail
