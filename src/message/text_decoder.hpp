// Text to records by a schema, with no tokens or tree between.
#pragma once

#include <cstring>
#include <string>
#include <string_view>

#include "base/hash.hpp"
#include "message/draft.hpp"
#include "message/items.hpp"
#include "message/observer.hpp"
#include "message/previous_message.hpp"
#include "message/span_cache.hpp"
#include "proto/scanner.hpp"

namespace ophist::detail {

class TextDecoder {
 public:
  /// `cache` keeps pointers into `text`, so it must not be used once that has gone.
  TextDecoder(std::string_view text, Builder& builder, SpanCache& cache,
              TextObserver* observer = nullptr)
      : scanner_(text), builder_(builder), cache_(cache), observer_(observer) {}

  /// Reads the whole text as one message. `message` is a Generated or an Interpreted handle.
  template <class M>
  Ref whole(M message) {
    const Ref record = fields(message);
    scanner_.finish();
    return record;
  }

  /// Reads the whole text as an `M`, whose only field is a repeated message, into `items`. Any
  /// other field is an error.
  template <const Message& M>
  void items(Items& items) {
    static_assert(M.size == 1 && M.fields[0].is_list());
    const typename Generated<M>::template FieldHandle<0> field;
    for (; scanner_.more_fields(); scanner_.end_field()) {
      if (!is_named(*field, scanner_.window())) return stray_field(M);
      scanner_.colon_after(field->name.size());
      scanner_.values([&] {
        if (OPHIST_UNLIKELY(items.size() == kMaxListSize)) return fail_too_many();
        const auto start = static_cast<Cell>(scanner_.offset_of(scanner_.position()));
        items.push({bracketed(field.child()), start});
      });
    }
    scanner_.finish();
  }

  [[nodiscard]] const Scanner& scanner() const { return scanner_; }
  /// The name of the other field that items() failed at, or empty.
  [[nodiscard]] std::string_view stray_name() const { return stray_name_; }

 private:
  template <class M>
  OPHIST_NOINLINE Ref bracketed(M message) {
    scanner_.open();
    const Ref record = fields(message);
    closed_at_ = scanner_.close();
    return record;
  }

  template <class M>
  OPHIST_INLINE Ref fields(M message) {
    Draft<M> draft(builder_, message);
    const std::size_t unknown_base = unknown_.size();
    const bool replays = message->has(kLikeThePrevious) && previous_.begin(*message, scanner_);
    for (;;) {
      if (replays) previous_.replay(scanner_, draft);
      if (!scanner_.more_fields()) break;
      const char* const window = scanner_.window();
      const bool known = message.any_field([&](auto field) OPHIST_INLINE_LAMBDA {
        if (!is_named(*field, window)) return false;
        read_field(message, field, draft, replays);
        return true;
      });
      if (!known) other_field(*message);
      scanner_.end_field();
    }
    if (replays) previous_.end();
    draft.take_unknown(unknown_, unknown_base);
    return finish_record(draft);
  }

  static OPHIST_INLINE bool is_named(const Field& field, const char* window) {
    const std::size_t size = field.name.size();
    OPHIST_ASSERT(size < Scanner::kWindow);
    if (field.label == Label::kOwn || field.label == Label::kIgnored) return false;
    return same_bytes(window, field.name.data(), size) && !is_name_part(window[size]);
  }

  template <class M, class F>
  OPHIST_INLINE void read_field(M message, F field, Draft<M>& draft, bool replays) {
    const char* const start = scanner_.position();
    if (field->has(kObserved) && observer_ != nullptr)
      observer_->observed_field(*message, *field, start);
    if (field->has(kBulk) && observer_ != nullptr && observer_->skip_bulk(scanner_, *message)) {
      draft[message->skipped_slot] = 1;
      return;
    }
    if (OPHIST_UNLIKELY(draft.earlier(*field) != 0)) {
      return fail_set_twice(*message, *field, draft.earlier(*field));
    }
    const bool colon = scanner_.colon_after(field->name.size());
    if (!field->is_message() && OPHIST_UNLIKELY(!colon)) return scanner_.expected("':'");
    if (field->is_list() && OPHIST_UNLIKELY(scanner_.peek() == '[')) {
      draft[field->slot] += read_list(*field);
      return;
    }
    const Cell cell = value(field);
    draft.add(*field, cell);
    if (replays) previous_.note(*field, cell, start, scanner_.position());
  }

  template <class F>
  OPHIST_INLINE Cell value(F field) {
    if (is_text(field->type)) return text_value(field->type);
    if (field->type == Type::kEnum) return enum_value(*field->enumeration);
    if (!field->is_message()) return number_value(field->type);
    return field->has(kOftenSame) ? cached(field.child()) : bracketed(field.child());
  }

  template <class M>
  OPHIST_NOINLINE Ref cached(M message) {
    if (!cache_.is_worth_trying(message->tag)) return bracketed(message);
    const std::string_view input(scanner_.position(), scanner_.remaining());
    const auto context = SpanCache::context(message->tag, scanner_.depth(), /*binary=*/false);
    SpanCache::Entry& entry = cache_.entry(span_hash(input));
    if (entry.starts(input, context)) {
      scanner_.seek(input.data() + entry.size);
      return cache_.hit(message->tag, entry, input.data());
    }
    const Ref record = bracketed(message);
    if (!scanner_.failed()) {
      const auto size = static_cast<std::size_t>(closed_at_ + 1 - input.data());
      SpanCache::remember(entry, input.substr(0, size), context, record);
    }
    return record;
  }

  // Where a message ends is not known until it is parsed. But its first closing brace is quick to
  // find, and the bytes near the two ends of that stretch tell nearly all messages apart.
  static OPHIST_INLINE std::uint64_t span_hash(std::string_view input) {
    const char* const p = input.data();
    const std::size_t size = input.substr(0, SpanCache::kLongestSpan).find('}');
    if (size == std::string_view::npos || size < 32) {
      return hash_bytes(input.substr(0, std::min<std::size_t>(size, 32)));
    }
    return quick_hash(load64(p + 8) + size, load64(p + 16) + load64(p + 24), load64(p + size - 16),
                      load64(p + size - 8));
  }

  Cell text_value(Type type);
  OPHIST_NOINLINE Cell long_text_value(Type type);
  Cell enum_value(const Enum& enumeration);
  OPHIST_NOINLINE Cell rare_enum_value(const Enum& enumeration);
  Cell number_value(Type type, std::string_view expectation = {});
  // Reads `[a, b]` into the builder's pending items, and returns how many there were.
  Cell read_list(const Field& field);
  void other_field(const Message& message);
  OPHIST_COLD void stray_field(const Message& message);
  OPHIST_COLD void fail_unknown(const Message& message, std::string_view name, const Field* meant);
  OPHIST_COLD void fail_set_twice(const Message& message, const Field& field, Cell earlier);
  OPHIST_COLD void fail_too_many();

  Scanner scanner_;
  Builder& builder_;
  SpanCache& cache_;
  TextObserver* observer_;
  PreviousMessage previous_;
  const char* closed_at_ = nullptr;  // The closing bracket of the last message.
  std::string unknown_;              // The unknown fields of each open message, outermost first.
  std::string_view stray_name_;
};

extern template Ref TextDecoder::bracketed(Interpreted message);

}  // namespace ophist::detail
