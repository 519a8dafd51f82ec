// The spellings of numbers. What one means is for scalar.cpp.
#include "proto/scanner.hpp"

namespace ophist::detail {

Scalar Scanner::number(std::string_view what) {
  Scalar value;
  value.negative = accept('-');
  if (value.negative && is_name_start(next_)) {
    value.kind = Scalar::Kind::kIdentifier;
    value.text = identifier();
  } else if (is_digit(next_) || (next_ == '.' && remaining() > 1 && is_digit(p_[1]))) {
    const char* const start = p_;
    const char* const end = number_end(start, value.kind);
    if (failed()) return {};
    value.text = between(start, end);
    seek(end);
  } else {
    expected(value.negative ? "a number" : what);
  }
  return value;
}

const char* Scanner::number_end(const char* start, Scalar::Kind& kind) {
  const char* p = start;
  const auto at = [&](std::ptrdiff_t ahead) {
    return end_ - p > ahead ? to_lower(p[ahead]) : '\0';
  };
  const auto take = [&](char symbol) { return at(0) == symbol && (++p, true); };
  const auto take_digits = [&](unsigned base) {
    const char* const first = p;
    while (digit_value(at(0)) < base) ++p;
    return p != first;
  };

  kind = Scalar::Kind::kInteger;
  bool complete = true;
  if (at(0) == '0' && at(1) == 'x') {
    p += 2;
    complete = take_digits(16);
  } else if (at(0) == '0' && is_digit(at(1))) {
    take_digits(8);
    if (is_digit(at(0))) fail(p, "a number that starts with 0 is octal", "remove the leading 0");
  } else {
    take_digits(10);
    const char* const whole_end = p;
    if (take('.')) take_digits(10);
    if (take('e')) {
      if (!take('-')) take('+');
      complete = take_digits(10);
    }
    take('f');
    if (p != whole_end) kind = Scalar::Kind::kFloat;
  }
  if (!complete || is_name_part(at(0)) || at(0) == '.') expected("a number", start);
  return p;
}

}  // namespace ophist::detail
