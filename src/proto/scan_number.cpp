// The spellings of numbers. What one means is for scalar.cpp.
#include "proto/scanner.hpp"

namespace ophist::detail {
namespace {

OPHIST_INLINE std::uint64_t digit_stops(std::uint64_t word) {
  return mark_stops(word, mark_between(word, '0', '9'));
}

const char* end_of_digits(const char* p, const char* end, unsigned base) {
  if (base == 10) return find_stop(p, end, digit_stops);
  while (p != end && digit_value(*p) < base) ++p;
  return p;
}

// A shortcut for the usual number: a minus sign or none, digits, and at most one point, in up to
// 30 bytes. Returns its size, or 0 if it is spelt in any other way. Reads 31 bytes.
// Signs and sizes vary at random in a list of weights, so no branch depends on either.
OPHIST_INLINE std::size_t plain_number_size(const char* p, Scalar::Kind& kind) {
  // The bytes from '-' to '9' are "-./0123456789". The first word may have any of them, for now,
  // and the second only digits.
  const std::uint64_t low = load64(p);
  const std::uint64_t high = load64(p + 8);
  const std::uint64_t low_stops = mark_stops(low, mark_between(low, '-', '9'));
  std::size_t size = first_mark(low_stops, digit_stops(high));
  // A double is printed with up to 17 digits, which run on past those two words.
  if (OPHIST_UNLIKELY(size == 15)) {
    size += first_mark(digit_stops(load64(p + 15)), digit_stops(load64(p + 23)));
  }

  // Moving the first mark to the bottom of its byte and taking 1 sets all the bytes before it.
  const std::uint64_t inside = (low_stops >> 7) - 1;
  // Of the bytes in that range, only digits have bit 4 set. Find the others, but for a leading
  // sign.
  const auto sign = static_cast<std::size_t>(p[0] == '-');
  const std::uint64_t others = (~low & inside & each_byte(0x10)) ^ sign << 4;
  // There may be one, and it must be the point. Clearing the lowest bit leaves any second one.
  // Of "-./" only the point has bit 0 clear, and the shift lines that bit up with bit 4.
  const std::uint64_t wrong = others & ((others - 1) | low << 4);
  kind = others != 0 ? Scalar::Kind::kFloat : Scalar::Kind::kInteger;

  // It must start with a digit, but not as an octal number does, and nothing may run on from it.
  const unsigned first_two = load_as<std::uint16_t>(p + sign);
  const bool may_be_octal = (first_two & 0xF0FF) == ('0' << 8 | '0');
  if (wrong != 0 || !is_digit(p[sign]) || may_be_octal) return 0;
  return is_name_part(p[size]) || p[size] == '.' ? 0 : size;
}

}  // namespace

Scalar Scanner::number(std::string_view what) {
  Scalar value;
  const char* const start = p_;
  value.negative = next_ == '-';
  if (const std::size_t size = has_room(start) ? plain_number_size(start, value.kind) : 0) {
    value.text = {start, size};
    seek(start + size);
    return value;
  }

  accept('-');
  const char* const after_sign = p_;
  const char* end = p_;
  if (value.negative && is_name_start(next_)) {
    value.kind = Scalar::Kind::kIdentifier;
    end += identifier_at(p_).size();
  } else if (is_digit(next_) || (next_ == '.' && remaining() > 1 && is_digit(p_[1]))) {
    end = number_end(p_, value.kind);
  } else {
    expected(value.negative ? "a number" : what);
  }
  if (failed()) {
    value = {};
    return value;
  }
  value.text = between(start, end);
  if (after_sign > start + 1) {  // The text leaves out any space after the sign.
    unescaped_.set_size(0);
    unescaped_.push('-');
    for (const char c : between(after_sign, end)) unescaped_.push(c);
    value.text = {unescaped_.data(), unescaped_.size()};
  }
  seek(end);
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
    p = end_of_digits(p, end_, base);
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
