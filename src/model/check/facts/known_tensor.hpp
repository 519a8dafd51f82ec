// What is known of the shape and the values of one tensor.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

#include "base/arena.hpp"
#include "base/buffer.hpp"
#include "model/check/slice.hpp"
#include "model/limits/input_facts.hpp"
#include "ophist/value.hpp"

namespace ophist::detail {

/// Sizes or elements. They are in an Arena and never change, so tensors share them freely.
using KeptNumbers = Slice<std::int64_t>;
/// The same while they are being worked out.
using NewNumbers = Buffer<std::int64_t, 2 * kMostKnownItems>;

inline KeptNumbers keep(const NewNumbers& numbers, Arena& arena) {
  return {arena.copy(numbers.data(), numbers.size()), numbers.size()};
}

/// By default, nothing is known.
struct KnownTensor {
  static constexpr std::int64_t kUnknownElement = std::numeric_limits<std::int64_t>::min();

  /// Its last dimensions, of which any may be kUnknownDim.
  KeptNumbers dims;
  /// Whether those are all of its dimensions.
  bool has_rank = false;
  /// In row-major order, if it has a few integers, of which any may be kUnknownElement.
  KeptNumbers elements = {};

  /// A negative `axis` counts from the end. kUnknownDim if it is not known.
  [[nodiscard]] std::int64_t dim(std::int64_t axis) const {
    const auto size = static_cast<std::int64_t>(dims.size());
    if (axis < -size || axis >= size || (axis >= 0 && !has_rank)) return kUnknownDim;
    return dims[static_cast<std::size_t>(axis < 0 ? axis + size : axis)];
  }
  [[nodiscard]] std::optional<std::int64_t> element(std::size_t index) const {
    if (index >= elements.size() || elements[index] == kUnknownElement) return std::nullopt;
    return elements[index];
  }

  /// Keeps only what is also true of `other`.
  void widen_to(const KnownTensor& other, Arena& arena);
  /// Adds what `stated`, which may be absent, says of the same tensor.
  void refine_by(Shape stated, Arena& arena);
};

}  // namespace ophist::detail
