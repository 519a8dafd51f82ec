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
      if (scanner_.field_name() != field->name) return stray_field(M);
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
    for (;; scanner_.end_field()) {
      if (replays) previous_.replay(scanner_, draft);
      if (scanner_.at_closer()) break;
      const char* const start = scanner_.position();
      const auto read_usual = [&](auto field) OPHIST_INLINE_LAMBDA {
        const char* const value_at = usual_value_at(*field, start);
        if (value_at == nullptr || OPHIST_UNLIKELY(draft.earlier(*field) != 0)) return false;
        if (field->has(kBulk | kObserved) && observer_ != nullptr) return false;
        const Cell cell = value(field, value_at);
        draft.add(*field, cell);
        if (replays) previous_.note(*field, cell, start, scanner_.position());
        return true;
      };
      if (OPHIST_LIKELY(scanner_.has_room(start) && message.any_field(read_usual))) continue;
      if (!scanner_.more_fields()) break;
      read_any_spelling(message, draft, replays);
    }
    if (replays) previous_.end();
    draft.take_unknown(unknown_, unknown_base);
    return finish_record(draft);
  }

  // A shortcut for read_any_spelling(). If the text at `p` is `name {`, `name: "` or `name: ` and a
  // word, as suits the field, this is where the value starts. Otherwise it is null.
  static OPHIST_INLINE const char* usual_value_at(const Field& field, const char* p) {
    const std::size_t size = field.name.size();
    OPHIST_ASSERT(size + 3 <= Scanner::kShortcutRoom);
    if (field.label == Label::kOwn || field.label == Label::kIgnored) return nullptr;
    // For an interpreted field memcmp is a call, which the first letter mostly spares.
    if (!__builtin_constant_p(size) && p[0] != field.name[0]) return nullptr;
    if (std::memcmp(p, field.name.data(), size) != 0) return nullptr;
    p += size;
    if (field.is_message()) return std::memcmp(p, " {", 2) == 0 ? p + 1 : nullptr;
    const bool fits = is_text(field.type) ? p[2] == '"' : is_name_part(p[2]) || p[2] == '-';
    return std::memcmp(p, ": ", 2) == 0 && fits ? p + 2 : nullptr;
  }

  template <class M>
  OPHIST_INLINE void read_any_spelling(M message, Draft<M>& draft, bool replays) {
    const char* const start = scanner_.position();
    const Field* const field = known_field(*message);
    if (field == nullptr) return;
    if (message->has_bulk() && field->has(kBulk) && skips_bulk(*message))
      return draft.mark_skipped();
    if (!enter_field(*message, *field, draft.earlier(*field))) return;
    if (field->is_list() && scanner_.peek() == '[')
      return draft.count_pending(*field, read_list(*field));
    Cell cell = 0;
    const bool is_generated = message.any_field([&](auto handle) OPHIST_INLINE_LAMBDA {
      if (!handle.has_generated_child() || handle->number != field->number) return false;
      cell = child_value(handle);
      return true;
    });
    if (!is_generated) cell = any_value(*field);
    draft.add(*field, cell);
    if (replays) previous_.note(*field, cell, start, scanner_.position());
  }

  // The value of a field, whose first byte is at `p`.
  template <class F>
  OPHIST_INLINE Cell value(F field, const char* p) {
    if (is_text(field->type)) return quoted_value(field->type, p);
    if (field->type == Type::kEnum) return word_value(*field->enumeration, p);
    if (field->type == Type::kBool) return bool_value(p);
    if (field->type == Type::kInt64 || field->type == Type::kInt32)
      return small_value(field->type, p);
    scanner_.rest_at(p);
    return field->is_message() ? child_value(field) : number_value(field->type);
  }

  template <class F>
  OPHIST_INLINE Ref child_value(F field) {
    return field->has(kOftenSame) ? cached(field.child()) : bracketed(field.child());
  }

  template <class M>
  OPHIST_INLINE Ref cached(M message) {
    return cache_.is_worth_trying(message->tag) ? look_up(message) : bracketed(message);
  }

  template <class M>
  OPHIST_NOINLINE Ref look_up(M message) {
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

  // Shortcuts for the usual values, which start with a double quote or are a word.
  Cell quoted_value(Type type, const char* quote);
  OPHIST_NOINLINE Cell long_quoted_value(Type type, const char* quote);
  Cell word_value(const Enum& enumeration, const char* p);
  Cell bool_value(const char* p);
  Cell small_value(Type type, const char* p);

  // These read the value that is next, however it is spelt.
  Cell any_value(const Field& field);
  OPHIST_NOINLINE Cell text_value(Type type, bool may_be_plain = true);
  OPHIST_NOINLINE Cell enum_value(const Enum& enumeration);
  Cell number_value(Type type, std::string_view expectation = {});
  // Reads `[a, b]` into the builder's pending items, and returns how many there were.
  Cell read_list(const Field& field);

  // The field whose name is next. If the message has no use for it, this reads it and is null.
  const Field* known_field(const Message& message);
  // Whether the observer has read the kBulk field that is next.
  bool skips_bulk(const Message& message) {
    return observer_ != nullptr && observer_->skip_bulk(scanner_, message);
  }
  // Moves from a field's name to its value, or fails and returns false.
  bool enter_field(const Message& message, const Field& field, Cell earlier);
  void other_field(const Message& message, std::string_view name);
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
