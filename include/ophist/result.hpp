// A value or an Error. A call that returns a Result never throws.
#pragma once

#include <cstdlib>
#include <exception>
#include <optional>
#include <utility>

#include "ophist/error.hpp"

namespace ophist {

/// What Result::value() throws where there is no value.
class BadResultAccess : public std::exception {
 public:
  explicit BadResultAccess(Error error) noexcept : error_(std::move(error)) {}

  [[nodiscard]] const char* what() const noexcept override { return error_.message.c_str(); }
  [[nodiscard]] const Error& error() const noexcept { return error_; }

 private:
  Error error_;
};

template <class T>
class [[nodiscard]] Result {
 public:
  Result(const T& value) : value_(value) {}
  Result(T&& value) : value_(std::move(value)) {}
  Result(const Error& error) : error_(error) {}
  Result(Error&& error) noexcept : error_(std::move(error)) {}

  explicit operator bool() const noexcept { return value_.has_value(); }

  /// The value. If there is none, this throws BadResultAccess, or in a program that is built
  /// without exceptions aborts, as std::optional::value() does. The library itself never calls it.
  [[nodiscard]] T& value() & {
    check();
    return *value_;
  }
  [[nodiscard]] const T& value() const& {
    check();
    return *value_;
  }
  [[nodiscard]] T value() && {
    check();
    return std::move(*value_);
  }
  [[nodiscard]] const T& value() const&& = delete;

  /// The value, which must be there.
  T& operator*() & noexcept { return *value_; }
  const T& operator*() const& noexcept { return *value_; }
  T operator*() && { return std::move(*value_); }
  const T& operator*() const&& = delete;
  T* operator->() & noexcept { return &*value_; }
  const T* operator->() const& noexcept { return &*value_; }
  /// A view taken through a temporary would dangle.
  const T* operator->() const&& = delete;

  /// The error, which must be there.
  [[nodiscard]] const Error& error() const& noexcept { return *error_; }
  [[nodiscard]] Error error() && noexcept { return std::move(*error_); }

 private:
  void check() const {
    if (value_) return;
#if defined(__cpp_exceptions)
    throw BadResultAccess(*error_);
#else
    std::abort();
#endif
  }

  std::optional<T> value_;
  std::optional<Error> error_;
};

/// The value of a call that has nothing to return but success.
struct Done {};
using Status = Result<Done>;

}  // namespace ophist
