#include "proto/complaints.hpp"

#include <charconv>

#include "base/errors.hpp"
#include "ophist/console.hpp"
#include "ophist/pbtxt/convert.hpp"

namespace ophist::detail {

std::array<char, 64> range_words(std::int64_t least, std::uint64_t most) noexcept {
  std::array<char, 64> words{};
  char* out = words.data();
  const auto put = [&](std::string_view before, auto number) {
    constexpr std::size_t kLongestNumber = 20;
    out += before.copy(out, before.size());
    out = std::to_chars(out, out + kLongestNumber, number).ptr;
  };
  put("an integer from ", least);
  put(" to ", most);
  return words;
}

std::string describe_range(std::int64_t least, std::uint64_t most) {
  return range_words(least, most).data();
}

Result<std::string> copy_of(std::string_view text) noexcept {
  return guarded([&]() -> Result<std::string> { return std::string(text); });
}

std::string type_complaint(std::string_view name, std::string_view wanted,
                           const pbtxt::Scalar& value) {
  using Kind = pbtxt::Scalar::Kind;
  std::string seen = value.kind == Kind::kNone ? "a message" : in_quotes(value.text);
  if (value.kind == Kind::kString) seen.insert(0, "the string ");
  return "expected " + std::string(wanted) + " for " + in_quotes(name) + ", saw " + seen;
}

std::string repeat_complaint(std::string_view name) {
  return in_quotes(name) + " is given more than once, where one value is wanted";
}

Error unknown_field_error(std::string_view name, std::initializer_list<std::string_view> known) {
  return Error(ErrorCode::kMalformed, "unknown field " + in_quotes(name),
               did_you_mean(name, known));
}

}  // namespace ophist::detail
