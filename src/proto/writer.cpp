#include "ophist/pbtxt/writer.hpp"

#include <new>
#include <optional>
#include <utility>

#include "base/errors.hpp"
#include "proto/copy.hpp"
#include "proto/scanner.hpp"
#include "proto/text_out.hpp"

namespace ophist::pbtxt {
namespace {

bool reads_back(const Scalar& value) {
  if (value.kind == Scalar::Kind::kString) return true;
  detail::Scanner scanner(value.without_sign());
  const Scalar read = scanner.scalar();
  return !scanner.failed() && read.kind == value.kind && read.text == value.without_sign();
}

}  // namespace

struct Writer::State {
  bool check(bool holds, std::string_view subject, std::string_view complaint) {
    if (!holds && !error) {
      error =
          Error(ErrorCode::kBadRequest, detail::in_quotes(subject) + ' ' + std::string(complaint));
    }
    return holds;
  }

  bool check_name(std::string_view name) {
    return check(detail::is_field_name(name), name, "is not a field name");
  }

  detail::TextOut& key(std::string_view name) {
    check_name(name);
    out.key(name);
    return out;
  }

  detail::TextOut out;
  std::optional<Error> error;
};

Writer::Writer() noexcept : state_(new (std::nothrow) State) {}
Writer::~Writer() { delete state_; }

template <class Write>
void Writer::attempt(const Write& write) noexcept {
  if (state_ == nullptr || state_->error) return;
  detail::unless_out_of_memory(write, [&] { state_->error = detail::out_of_memory(); });
}

void Writer::begin(std::string_view name) noexcept {
  attempt([&] {
    if (state_->out.depth() == kMaxNesting) {
      state_->error = Error(ErrorCode::kLimit, detail::too_deep_message());
    } else if (state_->check_name(name)) {
      state_->out.begin(name);
    }
  });
}

void Writer::end() noexcept {
  attempt([&] {
    if (state_->check(state_->out.depth() != 0, "end()", "has no begin()")) state_->out.end();
  });
}

void Writer::write_string(std::string_view name, std::string_view bytes) noexcept {
  attempt([&] { state_->key(name).string(bytes); });
}

void Writer::write_int(std::string_view name, std::int64_t value) noexcept {
  attempt([&] { state_->key(name).integer(value); });
}

void Writer::write_uint(std::string_view name, std::uint64_t value) noexcept {
  attempt([&] { state_->key(name).unsigned_integer(value); });
}

void Writer::write_float(std::string_view name, float value) noexcept {
  attempt([&] { state_->key(name).floating(value); });
}

void Writer::write_double(std::string_view name, double value) noexcept {
  attempt([&] { state_->key(name).floating(value); });
}

void Writer::write_bool(std::string_view name, bool value) noexcept {
  attempt([&] { state_->key(name).word(value ? "true" : "false"); });
}

void Writer::write_enum(std::string_view name, std::string_view value) noexcept {
  write(name, {value, Scalar::Kind::kIdentifier});
}

void Writer::write(std::string_view name, const Scalar& value) noexcept {
  attempt([&] {
    if (state_->check(reads_back(value), value.text, "is not a value of its kind")) {
      state_->key(name).scalar(value);
    }
  });
}

Result<std::string> Writer::finish() noexcept {
  if (state_ == nullptr) return detail::out_of_memory();
  attempt([&] { state_->check(state_->out.depth() == 0, "begin()", "has no end()"); });
  std::string text = state_->out.take();
  if (auto error = std::exchange(state_->error, std::nullopt)) return std::move(*error);
  return text;
}

}  // namespace ophist::pbtxt
