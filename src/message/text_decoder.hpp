// Text to records, with no tokens or tree between. The code for each message is generated from
// its fields in schema.hpp, so a field name is a constant that is compared as whole words.
#pragma once

#include <cstring>
#include <string_view>

#include "base/hash.hpp"
#include "base/utf8.hpp"
#include "message/decoding.hpp"
#include "message/draft.hpp"
#include "message/previous_op.hpp"
#include "proto/copy.hpp"
#include "proto/scanner.hpp"

namespace ophist::detail {

class TextDecoder {
 public:
  TextDecoder(std::string_view text, Decoding& decoding)
      : scanner_(text), decoding_(decoding), builder_(decoding.builder) {}

  /// Reads the whole text as an OpList, into Decoding::ops.
  void op_list();

  /// Reads the whole text as one `T`.
  template <Type T>
  Ref whole() {
    const Ref record = fields<T>();
    scanner_.finish();
    return record;
  }

  [[nodiscard]] const Scanner& scanner() const { return scanner_; }

 private:
  template <Type T>
  OPHIST_NOINLINE Ref message() {
    scanner_.open();
    const Ref record = fields<T>();
    closed_at_ = scanner_.close();
    return record;
  }

  template <Type T>
  OPHIST_INLINE Ref fields() {
    Draft<T> draft(builder_);
    const std::size_t unknown_base = unknown_.size();
    if constexpr (T == Type::kOp) previous_op_.begin();
    for (;;) {
      if constexpr (T == Type::kOp) previous_op_.replay(scanner_, draft);
      if (!scanner_.more_fields()) break;
      const char* const window = scanner_.window();
      const bool known = any_field<T>([&](auto field) OPHIST_INLINE_LAMBDA {
        using F = decltype(field);
        if (!is_named<F>(window)) return false;
        read_field<T, F>(draft);
        return true;
      });
      if (!known) unknown_field(T, Draft<T>::kKeepsUnknown);
      scanner_.end_field();
    }
    draft.take_unknown(unknown_, unknown_base);
    return draft.finish();
  }

  template <class F>
  static OPHIST_INLINE bool is_named(const char* window) {
    constexpr std::string_view kName = F::kField.name;
    static_assert(kName.size() < Scanner::kWindow);
    if constexpr (F::kField.label == Label::kOwn) return false;
    return std::memcmp(window, kName.data(), kName.size()) == 0 &&
           !is_name_part(window[kName.size()]);
  }

  template <Type T, class F>
  OPHIST_INLINE void read_field(Draft<T>& draft) {
    constexpr const Field& kField = F::kField;
    if constexpr (kField.label == Label::kIgnored) {
      copy_values(scanner_, kField.name, nullptr);
    } else if constexpr (kField.label != Label::kOwn) {
      if constexpr (!kField.is_list()) {
        // As in libprotobuf, a field that holds its default counts as not set.
        const Cell earlier = draft[kField.label == Label::kOneof ? kOneofCase : kField.slot];
        if (OPHIST_UNLIKELY(earlier != 0)) return fail_set_twice(T, kField, earlier);
      }
      [[maybe_unused]] const char* const start = scanner_.position();
      const bool colon = scanner_.colon_after(kField.name.size());
      if (!is_message(kField.type) && OPHIST_UNLIKELY(!colon)) return scanner_.expected("':'");
      if constexpr (kField.is_list()) {
        if (OPHIST_UNLIKELY(scanner_.peek() == '[')) return read_list<T, F>(draft);
      }
      const Cell word = value<T, F>();
      draft.template add<F>(word);
      if constexpr (T == Type::kOp) previous_op_.note(kField, word, start, scanner_.position());
    }
  }

  template <Type T, class F>
  OPHIST_COLD void read_list(Draft<T>& draft) {
    scanner_.values([&] { draft.template add<F>(value<T, F>()); });
  }

  template <Type T, class F>
  OPHIST_INLINE Cell value() {
    constexpr Type kType = F::kField.type;
    if constexpr (is_text(kType)) {
      return text_value(kType);
    } else if constexpr (kType == Type::kDataType) {
      return dtype_value();
    } else if constexpr (is_enum(kType)) {
      return enum_value(kType);
    } else if constexpr (!is_message(kType)) {
      return number_value(kType);
    } else if constexpr (is_worth_caching(T, F::kField)) {
      return cached_message<kType>();
    } else if constexpr (kType == Type::kTensor) {
      return decoding_.skips_weights && skip_if_weights() ? skipped_tensor(builder_)
                                                          : message<kType>();
    } else {
      return message<kType>();
    }
  }

  template <Type T>
  OPHIST_INLINE Ref cached_message() {
    if (!decoding_.cache.is_worth_trying(T)) return message<T>();
    const std::string_view input(scanner_.position(), scanner_.remaining());
    const std::uint16_t context = BlockCache::context(T, scanner_.depth(), /*binary=*/false);
    BlockCache::Entry& entry = decoding_.cache.entry(block_hash(input));
    if (entry.starts(input, context)) {
      scanner_.seek(input.data() + entry.size);
      return decoding_.cache.hit(T, entry, input.data());
    }
    const Ref record = message<T>();
    if (!scanner_.failed()) {
      const auto size = static_cast<std::size_t>(closed_at_ + 1 - input.data());
      BlockCache::remember(entry, input.substr(0, size), context, record);
    }
    return record;
  }

  // Where a block ends is not known until it is parsed. But its first closing brace is quick to
  // find, and the bytes near the two ends of that stretch tell nearly all blocks apart.
  static OPHIST_INLINE std::uint64_t block_hash(std::string_view input) {
    const char* const p = input.data();
    const std::size_t size = input.substr(0, BlockCache::kLongestBlock).find('}');
    if (size == std::string_view::npos || size < 32) {
      return hash_bytes(input.substr(0, std::min<std::size_t>(size, 32)));
    }
    return quick_hash(load64(p + 8) + size, load64(p + 16) + load64(p + 24), load64(p + size - 16),
                      load64(p + size - 8));
  }

  Cell text_value(Type type);
  OPHIST_NOINLINE Cell long_text_value(Type type);
  Cell dtype_value();
  OPHIST_NOINLINE Cell enum_value(Type type);
  Cell number_value(Type type);
  bool skip_if_weights();
  OPHIST_COLD void unknown_field(Type type, bool keep);
  OPHIST_COLD void fail_set_twice(Type type, const Field& field, Cell earlier);

  Scanner scanner_;
  Decoding& decoding_;
  Builder& builder_;
  PreviousOp previous_op_;
  const char* closed_at_ = nullptr;  // The closing bracket of the last message.
  std::string unknown_;              // The unknown fields of each open message, outermost first.
};

// A model holds ops and values too; this keeps the code for them in one object file.
extern template Ref TextDecoder::message<Type::kOp>();
extern template Ref TextDecoder::message<Type::kNamedValue>();

}  // namespace ophist::detail
