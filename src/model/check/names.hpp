// The names of nodes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/strings.hpp"
#include "base/words.hpp"
#include "message/builder.hpp"

namespace ophist::detail {

enum class NodeNameForm { kInvalid, kPlain, kSegments };

/// A name is segments joined by '>', each of letters, digits and `._-/`. None starts with `-` or
/// `/`, nor outside a function with `_`.
NodeNameForm node_name_form(std::string_view name, bool in_function);

/// Marks the bytes that a segment may not have.
OPHIST_INLINE std::uint64_t node_name_stops(std::uint64_t word) {
  return mark_stops(word, mark_between(word | each_byte(0x20), 'a', 'z') |
                              mark_between(word, '-', '9') | ~mark_other_than(word, '_'));
}

/// The same for a name in a model's block, with a shortcut for the usual one.
OPHIST_INLINE NodeNameForm node_name_form(Blob name, bool in_function) {
  const std::string_view text = name.text();
  if (text.size() < 8 || !is_lower(static_cast<char>(text[0] | 0x20))) {
    return node_name_form(text, in_function);
  }
  std::uint64_t stops = node_name_stops(load64(&text[text.size() - 8]));
  for (std::size_t i = 0; i + 8 < text.size(); i += 8) stops |= node_name_stops(load64(&text[i]));
  return stops == 0 ? NodeNameForm::kPlain : node_name_form(text, in_function);
}

/// From the names in one body at a time to their places. The model's strings are interned, so it is
/// an array with an entry for every reference, and needs no clearing between bodies.
class BodyNames {
 public:
  static constexpr std::uint32_t kAbsent = ~std::uint32_t{0};

  explicit BodyNames(const Builder& builder)
      : builder_(builder), stamps_(builder.size_in_cells()) {}

  /// Forgets the names so far, and makes room for places below `size`.
  void start_body(std::size_t size) {
    base_ = end_;
    end_ += static_cast<std::uint32_t>(size);
  }

  /// False if the name is there already; it then keeps its place.
  bool add(Ref name, std::size_t place) {
    if (stamps_[name] >= base_) return false;
    stamps_[name] = base_ + static_cast<std::uint32_t>(place);
    return true;
  }

  [[nodiscard]] std::uint32_t find(Ref name) const {
    return stamps_[name] >= base_ ? stamps_[name] - base_ : kAbsent;
  }
  [[nodiscard]] std::uint32_t find(std::string_view name) const {
    const Ref ref = builder_.find(name);
    return ref == 0 ? kAbsent : find(ref);
  }

 private:
  const Builder& builder_;
  std::vector<std::uint32_t> stamps_;  // A place plus the base of its body.
  std::uint32_t base_ = 1;
  std::uint32_t end_ = 1;
};

}  // namespace ophist::detail
