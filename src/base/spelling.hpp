#pragma once

#include <cstddef>
#include <string_view>

namespace ophist::detail {

/// Finds the name that was meant. A typo is an insertion, a deletion, a change, or a swap of
/// neighbours.
class NearestName {
 public:
  explicit NearestName(std::string_view typed) : typed_(typed) {}

  /// True if `name` is the nearest so far, and within `most_typos`, which must not be over 3.
  bool consider(std::string_view name, std::size_t most_typos);

  /// Empty if none was near enough. It is a view of what consider() was given.
  [[nodiscard]] std::string_view name() const { return nearest_; }

 private:
  std::string_view typed_;
  std::string_view nearest_;
  std::size_t typos_ = std::string_view::npos;
};

/// How far from the name of a field or a value another may be, and still be taken for it.
constexpr std::size_t typos_allowed(std::string_view name) { return name.size() <= 4 ? 1 : 2; }

}  // namespace ophist::detail
