// What common ops do to a shape. A frozen graph states few shapes, and whether a convolution has
// groups turns on the channels of its input, so the rules follow the channels and the rank above
// all. A rule may know less than TensorFlow does, but never anything else.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/words.hpp"
#include "model/limits/inference.hpp"
#include "model/limits/layout.hpp"
#include "model/limits/rows_by_op.hpp"

namespace ophist::detail::shapes {

using Dims = std::vector<std::int64_t>;

/// The output of a node, with what is known of the node's inputs.
struct Subject {
  const FlowTensor& output;
  Inference& inference;

  [[nodiscard]] Value attr(std::string_view name) const { return output.node.attr(name); }
  [[nodiscard]] const KnownTensor& input(std::size_t index) const {
    return inference.of_input(output, index);
  }
  [[nodiscard]] std::int64_t channel_axis() const {
    return has_channels_first(output.node.attrs()) ? 1 : -1;
  }
};

/// A size larger than any real one is taken as unknown, so that no sum or product overflows.
inline std::int64_t as_size(std::optional<std::int64_t> size) {
  constexpr std::int64_t kLargest = std::int64_t{1} << 30U;
  return size && *size >= 0 && *size <= kLargest ? *size : kUnknownDim;
}

inline std::int64_t sum(std::int64_t a, std::int64_t b) {
  return as_size(a) < 0 || as_size(b) < 0 ? kUnknownDim : a + b;
}

inline std::int64_t product(std::int64_t a, std::int64_t b) {
  return as_size(a) < 0 || as_size(b) < 0 ? kUnknownDim : a * b;
}

inline std::int64_t quotient(std::int64_t a, std::int64_t b) {
  return a < 0 || b <= 0 ? kUnknownDim : a / b;
}

/// The place of an axis among `rank` of them, where a negative one counts from the end.
inline std::optional<std::size_t> place_of(std::optional<std::int64_t> axis, std::size_t rank) {
  if (!axis) return std::nullopt;
  const std::size_t place = static_cast<std::size_t>(*axis) + (*axis < 0 ? rank : 0);
  return place < rank ? std::optional(place) : std::nullopt;
}

inline KnownTensor shaped_by(const KnownTensor& sizes) {
  KnownTensor known{{}, !sizes.elements.empty() || sizes.dim(0) == 0};
  for (const auto size : sizes.elements) known.dims.push_back(as_size(size));
  return known;
}

inline KnownTensor vector_of(std::vector<std::optional<std::int64_t>> elements) {
  if (elements.size() > KnownTensor::kMostItems) return {};
  return {{static_cast<std::int64_t>(elements.size())}, true, std::move(elements)};
}

inline KnownTensor like_input(const Subject& subject) {
  if (subject.output.index != 0) return {};
  return {subject.input(0).dims, subject.input(0).has_rank};
}

using Apply = KnownTensor (*)(const Subject&);

struct Rule {
  std::string_view ops;  ///< With a space between each two.
  Apply apply;
};

/// The rule for `op` in `Table`, or null.
template <const auto& Table>
Apply rule_in(std::string_view op) {
  static constexpr RowsByOp kIndex(Table);
  const std::uint64_t rows = kIndex.rows_of(op);
  return rows == 0 ? nullptr : Table[count_trailing_zeros(rows)].apply;
}

Apply source_rule(std::string_view op);
Apply layer_rule(std::string_view op);
Apply rearranging_rule(std::string_view op);

}  // namespace ophist::detail::shapes
