// The tokens of a spec such as "T: list({float, half}) >= 1".
#pragma once

#include <cstddef>
#include <string_view>

#include "base/strings.hpp"

namespace ophist::detail {

constexpr std::string_view without_trailing_space(std::string_view text) {
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Each call that takes a token takes the space after it too. None is allowed before the first.
class SpecCursor {
 public:
  explicit SpecCursor(std::string_view text) : rest_(text) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] char peek() const { return rest_.empty() ? '\0' : rest_[0]; }

  std::string_view take(std::size_t size) {
    const std::string_view token(rest_.data(), size);
    while (size < rest_.size() && is_space(rest_[size])) ++size;
    rest_.remove_prefix(size);
    return token;
  }

  bool accept(std::string_view symbol) {
    return starts_with(rest_, symbol) && !take(symbol.size()).empty();
  }

  /// A letter and any letters, digits and underscores after it. Empty if no letter is next.
  std::string_view name() {
    if (!is_lower(peek()) && !is_upper(peek())) return {};
    std::size_t size = 1;
    while (size < rest_.size() && is_name_part(rest_[size])) ++size;
    return take(size);
  }

  /// A name and a colon. Empty if they are not next.
  std::string_view label() {
    const std::string_view found = name();
    return accept(":") ? found : std::string_view();
  }

  /// Takes `function(` if it is next.
  bool accept_call(std::string_view function) {
    SpecCursor after = *this;
    if (!after.accept(function) || !after.accept("(")) return false;
    *this = after;
    return true;
  }

 private:
  std::string_view rest_;
};

}  // namespace ophist::detail
