#include "ophist/pbtxt/reader.hpp"

#include <array>
#include <forward_list>
#include <memory>
#include <utility>

#include "base/errors.hpp"
#include "base/lines.hpp"
#include "proto/complaints.hpp"
#include "proto/copy.hpp"
#include "proto/scanner.hpp"

namespace ophist::pbtxt {

struct Reader::State {
  // The field being read in one open message.
  struct Field {
    const char* at;
    const char* name;
    std::size_t name_size;
    bool colon;
    bool in_list;
  };

  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): as for Scanner::levels_.
  State(std::string_view text, std::string_view name)
      : scanner(text), file(name), value_at(scanner.position()) {
    fields[0] = {value_at, value_at, 0, false, false};
  }

  // A name in brackets, as a view that lasts as long as the reader.
  OPHIST_NOINLINE std::string_view without_space(std::string_view name) {
    if (detail::is_compact(name)) return name;
    return compact_names.emplace_front(detail::compact_name(name));
  }

  // Moves to the next value of the open message, and is false at the message's end.
  OPHIST_INLINE bool find_value(bool after_value) {
    field = &fields[scanner.depth()];
    if (after_value) {
      if (field->in_list && scanner.more_in_list()) return true;
      scanner.end_field();
    }
    for (; scanner.more_fields(); scanner.end_field()) {
      const char* const at = scanner.position();
      std::string_view name = scanner.field_name();
      const bool colon = scanner.colon_after(name.size());
      if (OPHIST_UNLIKELY(*at == '[')) name = without_space(name);
      *field = {at, name.data(), name.size(), colon, scanner.peek() == '['};
      if (!field->in_list || scanner.open_list()) return true;
    }
    return false;
  }

  OPHIST_INLINE Event read_value(Scalar& value) {
    value_at = scanner.position();
    if (scanner.at_message()) {
      scanner.open();
      return Event::kBegin;
    }
    if (!field->colon) scanner.expected("':' or '{'");
    value = scanner.scalar();
    return Event::kScalar;
  }

  OPHIST_INLINE Event end_message() {
    value_at = scanner.position();
    if (scanner.depth() == 0) {
      scanner.finish();
      fields[0] = {value_at, value_at, 0, false, false};
      return Event::kDone;
    }
    scanner.close();
    --field;
    return Event::kEnd;
  }

  detail::Scanner scanner;
  std::string file;
  const char* value_at;
  bool out_of_memory = false;
  std::forward_list<std::string> compact_names;
  std::array<Field, kMaxNesting + 1> fields;
  Field* field = fields.data();  // That of the last event.
};

Reader::Reader(std::string_view text, std::string_view name) noexcept
    : state_(detail::unless_out_of_memory(
          [&] { return std::make_unique<State>(text, name).release(); }, [] { return nullptr; })) {
  if (state_ == nullptr) event_ = Event::kError;
}

Reader::Reader(Reader&& other) noexcept : event_(Event::kError) { *this = std::move(other); }

Reader& Reader::operator=(Reader&& other) noexcept {
  std::swap(state_, other.state_);
  std::swap(storage_, other.storage_);
  std::swap(name_, other.name_);
  std::swap(value_, other.value_);
  std::swap(event_, other.event_);
  return *this;
}

Reader::~Reader() { delete state_; }

OPHIST_INLINE Event Reader::step() {
  State& state = *state_;
  value_ = {};
  const Event event =
      state.find_value(event_ != Event::kBegin) ? state.read_value(value_) : state.end_message();
  name_ = {state.field->name, state.field->name_size};
  if (OPHIST_LIKELY(!state.scanner.failed())) return event;
  value_ = {};
  return Event::kError;
}

Event Reader::next() noexcept {
  if (event_ >= Event::kDone) return event_;
  return event_ = detail::unless_out_of_memory([&]() OPHIST_INLINE_LAMBDA { return step(); },
                                               [&] {
                                                 state_->out_of_memory = true;
                                                 return Event::kError;
                                               });
}

void Reader::skip() noexcept {
  if (event_ != Event::kBegin || depth() == 0) return;
  detail::unless_out_of_memory([&] { detail::skip_fields(state_->scanner); },
                               [&] {
                                 state_->out_of_memory = true;
                                 event_ = Event::kError;
                               });
  next();
}

bool Reader::in_list() const noexcept { return state_ != nullptr && state_->field->in_list; }

std::size_t Reader::depth() const noexcept {
  return state_ == nullptr ? 0 : state_->scanner.depth();
}

std::size_t Reader::name_offset() const noexcept {
  return state_ == nullptr ? 0 : state_->scanner.offset_of(state_->field->at);
}

std::size_t Reader::value_offset() const noexcept {
  return state_ == nullptr ? 0 : state_->scanner.offset_of(state_->value_at);
}

Location Reader::locate(std::size_t offset) const {
  if (state_ == nullptr) return {};
  return detail::LineCounter(state_->scanner.text(), state_->file).locate(offset);
}

Reader::FieldNames Reader::fields() & noexcept {
  if (!is_message()) fail(not_a("a message"));
  return {*this, depth()};
}

bool Reader::next_field_at(std::size_t its_depth) noexcept {
  while (event_ < Event::kDone && state_->scanner.depth() > its_depth) {
    if (is_message()) {
      skip();
    } else {
      next();
    }
  }
  return depth() == its_depth && next_field();
}

Error Reader::not_a(std::string_view wanted) const noexcept {
  if (failed()) return error();
  return detail::guarded([&] {
    Error error(ErrorCode::kMalformed, detail::type_complaint(name_, wanted, value_));
    error.location = locate(value_offset());
    return error;
  });
}

template <class Fail>
void Reader::stop(const Fail& fail_scanner) noexcept {
  if (failed()) return;
  event_ = Event::kError;
  value_ = {};
  detail::unless_out_of_memory([&] { fail_scanner(state_->scanner); },
                               [&] { state_->out_of_memory = true; });
}

void Reader::fail(std::string_view message) noexcept {
  stop([&](detail::Scanner& scanner) { scanner.fail(state_->value_at, std::string(message)); });
}

void Reader::fail(const Error& error) noexcept {
  stop([&](detail::Scanner& scanner) {
    scanner.fail(state_->value_at, error.message, error.hint, error.code);
  });
}

void Reader::fail_as_repeated() noexcept {
  stop([&](detail::Scanner& scanner) {
    scanner.fail(state_->value_at, detail::repeat_complaint(name_));
  });
}

void Reader::reject(std::initializer_list<std::string_view> known) noexcept {
  stop([&](detail::Scanner& scanner) {
    const Error error = detail::unknown_field_error(name_, known);
    scanner.fail(state_->field->at, error.message, error.hint);
  });
}

Status Reader::finish() const noexcept {
  if (failed()) return error();
  if (event_ == Event::kDone) return Done{};
  return detail::guarded([&] {
    Error error(ErrorCode::kBadRequest, "reading stopped here, before the end of the text",
                "each message has to be read or skipped");
    error.location = locate(value_offset());
    return error;
  });
}

Error Reader::error() const noexcept {
  if (!failed()) return Error(ErrorCode::kBadRequest, {});
  if (state_ == nullptr || state_->out_of_memory) return detail::out_of_memory();
  return detail::guarded([&] { return state_->scanner.error(state_->file); });
}

}  // namespace ophist::pbtxt
