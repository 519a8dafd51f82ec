// The names of nodes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "message/builder.hpp"

namespace ophist::detail {

enum class NodeNameForm { kInvalid, kPlain, kSegments };

/// A name is segments joined by '>', each of letters, digits and `._-/`. None starts with `-` or
/// `/`, nor outside a function with `_`.
NodeNameForm node_name_form(std::string_view name, bool in_function);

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
