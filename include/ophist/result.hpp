// A value or an Error. A call that returns a Result never throws.
#pragma once

#include <optional>
#include <utility>

#include "ophist/error.hpp"

namespace ophist {

template <class T>
class [[nodiscard]] Result {
 public:
  Result(const T& value) : value_(value) {}
  Result(T&& value) : value_(std::move(value)) {}
  Result(const Error& error) : error_(error) {}
  Result(Error&& error) noexcept : error_(std::move(error)) {}

  explicit operator bool() const noexcept { return value_.has_value(); }

  /// The value, which must be there.
  T& operator*() & noexcept { return *value_; }
  const T& operator*() const& noexcept { return *value_; }
  T operator*() && { return std::move(*value_); }
  T* operator->() & noexcept { return &*value_; }
  const T* operator->() const& noexcept { return &*value_; }
  /// A view taken through a temporary would dangle.
  const T* operator->() const&& = delete;

  /// The error, which must be there.
  [[nodiscard]] const Error& error() const& noexcept { return *error_; }
  [[nodiscard]] Error error() && noexcept { return std::move(*error_); }

 private:
  std::optional<T> value_;
  std::optional<Error> error_;
};

/// The value of a call that has nothing to return but success.
struct Done {};
using Status = Result<Done>;

}  // namespace ophist
