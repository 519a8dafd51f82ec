#include "query/labels.hpp"

#include <charconv>
#include <tuple>

#include "base/strings.hpp"

namespace ophist::detail {

std::optional<ReleaseNumber> release_number(std::string_view label) {
  if (starts_with(label, "v") || starts_with(label, "V")) label.remove_prefix(1);
  const char* const end = label.data() + label.size();
  ReleaseNumber number;
  const auto major = std::from_chars(label.data(), end, number.minor.first);
  if (major.ec != std::errc() || major.ptr == end || *major.ptr != '.') return std::nullopt;
  const auto minor = std::from_chars(major.ptr + 1, end, number.minor.second);
  if (minor.ec != std::errc()) return std::nullopt;
  if (minor.ptr == end) return number;
  if (end - minor.ptr < 2 || minor.ptr[0] != '.' || !is_digit(minor.ptr[1])) return std::nullopt;
  std::from_chars(minor.ptr + 1, end, number.patch.emplace());
  return number;
}

bool is_numbered_after(std::string_view first, std::string_view second) {
  const auto a = release_number(first);
  const auto b = release_number(second);
  return a && b && std::tie(a->minor, a->patch) > std::tie(b->minor, b->patch);
}

}  // namespace ophist::detail
