// Text to records by a schema, with no tokens or tree between.
#pragma once

#include <cstring>
#include <string>
#include <string_view>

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
    const Read read = fields(message, scanner_.position(), '\0');
    scanner_.resume(read.next);
    scanner_.finish();
    return read.cell;
  }

  /// Reads the whole text as an `M`, whose only field is a repeated message, into `items`. Any
  /// other field is an error.
  template <const Message& M>
  void items(Items& items) {
    static_assert(M.size == 1 && M.fields[0].is_list());
    const typename Generated<M>::template FieldHandle<0> field;
    for (; scanner_.more_fields(); scanner_.end_field()) {
      const char* const p = scanner_.position();
      if (const char* const value = scanner_.has_room(p) ? usual_value_at(*field, p) : nullptr) {
        scanner_.rest_at(value);
      } else if (scanner_.field_name() == field->name) {
        scanner_.colon_after(field->name.size());
      } else {
        return stray_field(M);
      }
      scanner_.values([&] {
        if (OPHIST_UNLIKELY(items.size() == kMaxListSize)) return fail_too_many();
        const auto start = static_cast<Cell>(scanner_.offset_of(scanner_.position()));
        items.push({any_message(*field, reader_of(field)), start});
      });
    }
    scanner_.finish();
  }

  [[nodiscard]] const Scanner& scanner() const { return scanner_; }
  /// The name of the other field that items() failed at, or empty.
  [[nodiscard]] std::string_view stray_name() const { return stray_name_; }

 private:
  // A value, and the token after it.
  struct Read {
    const char* next;
    Cell cell;
  };

  // Reads the message whose opening bracket is given.
  using MessageReader = Read (*)(TextDecoder&, const char* bracket, const Message&);

  // The reader for each field of one message that holds a message.
  using ChildReaders = MessageReader (*)(const Field&);

  // ---- The usual spellings. These have code for each field, and pass the position along.

  template <class M>
  static OPHIST_NOINLINE Read bracketed(TextDecoder& decoder, const char* bracket,
                                        const Message& message) {
    Scanner& scanner = decoder.scanner_;
    if (!scanner.enter(bracket)) return {scanner.position(), 0};
    const Read read = decoder.fields(M::of(message), scanner.token_from(bracket + 1),
                                     Scanner::closer_of(*bracket));
    if (OPHIST_UNLIKELY(scanner.rest(read.next).empty())) return read;
    decoder.closed_at_ = read.next;
    scanner.leave();
    return {scanner.token_from(read.next + 1), read.cell};
  }

  // Stops at the closing bracket, or at the end of the text.
  template <class M>
  OPHIST_INLINE Read fields(M message, const char* const first, char closer) {
    Draft<M> draft(builder_, message);
    const std::size_t unknown_base = unknown_.size();
    const bool replays =
        message->has(kLikeThePrevious) && previous_.begin(*message, scanner_.depth(), first);
    const char* p = first;
    const Field* read_field = nullptr;
    Read read{};
    const auto read_usual = [&](auto field) OPHIST_INLINE_LAMBDA {
      const char* const value_at = usual_value_at(*field, p);
      if (value_at == nullptr || OPHIST_UNLIKELY(draft.earlier(*field) != 0)) return false;
      if (field->has(kBulk | kObserved) && observer_ != nullptr) return false;
      read = value(field, value_at);
      draft.add(*field, read.cell);
      read_field = &*field;
      return true;
    };
    for (bool has_more = true; has_more;) {
      if (replays) p = previous_.replay(scanner_.rest(p), draft);
      if (OPHIST_LIKELY(scanner_.has_room(p))) {
        if (*p == closer) break;
        if (OPHIST_LIKELY(message.any_field(read_usual))) {
          if (replays) previous_.note(*read_field, read.cell, p, read.next);
          p = read.next;
          continue;
        }
      }
      has_more = read_any_spelling(p, p == first, *message, draft, reader_in<M>);
      p = scanner_.position();
    }
    if (replays) previous_.end();
    draft.take_unknown(unknown_, unknown_base);
    return {p, finish_record(draft)};
  }

  // If the text at `p` is `name {`, `name: "` or `name: ` and a word, as suits the field, this is
  // where the value starts. Otherwise it is null.
  static OPHIST_INLINE const char* usual_value_at(const Field& field, const char* p) {
    const std::size_t size = field.name.size();
    OPHIST_ASSERT(size + 3 <= Scanner::kShortcutRoom);
    if (!field.is_read() || field.has(kRare)) return nullptr;
    // For an interpreted field memcmp is a call, which the first letter mostly spares.
    if (!__builtin_constant_p(size) && p[0] != field.name[0]) return nullptr;
    if (std::memcmp(p, field.name.data(), size) != 0) return nullptr;
    p += size;
    if (field.is_message()) return is_pair(p, " {") ? p + 1 : nullptr;
    if (!is_pair(p, ": ")) return nullptr;
    return (is_text(field.type) ? p[2] == '"' : is_name_part(p[2]) || p[2] == '-') ? p + 2
                                                                                   : nullptr;
  }

  static OPHIST_INLINE bool is_pair(const char* p, const char* pair) {
    return load_as<std::uint16_t>(p) == load_as<std::uint16_t>(pair);
  }

  // The value of a field, whose first byte is at `p`.
  template <class F>
  OPHIST_INLINE Read value(F field, const char* p) {
    if (field->is_message()) return message_value(*field, reader_of(field), p);
    if (is_text(field->type)) return quoted_value(p, field->type);
    if (field->type == Type::kEnum) return word_value(p, *field->enumeration);
    return field->type == Type::kBool ? bool_value(p) : small_value(p, field->type);
  }

  OPHIST_INLINE Read message_value(const Field& field, MessageReader read, const char* bracket) {
    return field.has(kOftenSame) && cache_.is_worth_trying(field.message->tag)
               ? look_up(bracket, *field.message, read)
               : read(*this, bracket, *field.message);
  }

  template <class F>
  static constexpr MessageReader reader_of(F field) {
    return bracketed<decltype(field.child())>;
  }

  // reader_of() for a field of an `M`.
  template <class M>
  static MessageReader reader_in(const Field& field) {
    return pick_for_child<M>(
        field, [](auto child) -> MessageReader { return bracketed<decltype(child)>; });
  }

  Read look_up(const char* bracket, const Message& message, MessageReader read);
  Read quoted_value(const char* quote, Type type);
  OPHIST_NOINLINE Read long_quoted_value(const char* quote, Type type);
  Read word_value(const char* p, const Enum& enumeration);
  Read bool_value(const char* p);
  Read small_value(const char* p, Type type);

  // ---- Every spelling. These are the same code for all messages, and move the scanner.

  // Reads what is at `p`. False if that is the end of the message.
  bool read_any_spelling(const char* p, bool is_first, const Message& message, DraftFields& draft,
                         ChildReaders readers);
  // The field whose name is next. If the message has no use for it, this reads it and is null.
  const Field* known_field(const Message& message);
  // Moves from a field's name to its value, or fails and returns false.
  bool enter_field(const Message& message, const Field& field, Cell earlier);
  void other_field(const Message& message, std::string_view name);
  Cell any_value(const Field& field, MessageReader read);
  OPHIST_INLINE Ref any_message(const Field& field, MessageReader read) {
    if (OPHIST_UNLIKELY(scanner_.peek() != '{') && !scanner_.expect_message()) return 0;
    return resume_after(message_value(field, read, scanner_.position()));
  }
  // Where the scanner is at the value already, it may know that it is a heredoc.
  void resume_at_value(const char* p) {
    if (p != scanner_.position()) scanner_.resume(p);
  }
  OPHIST_INLINE Cell resume_after(Read read) {
    scanner_.resume(read.next);
    return read.cell;
  }
  OPHIST_NOINLINE Read text_value(const char* p, Type type);
  OPHIST_NOINLINE Read enum_value(const char* p, const Enum& enumeration);
  OPHIST_NOINLINE Read number_value(const char* p, Type type, std::string_view expectation = {});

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

extern template TextDecoder::Read TextDecoder::bracketed<Interpreted>(TextDecoder&, const char*,
                                                                      const Message&);

}  // namespace ophist::detail
