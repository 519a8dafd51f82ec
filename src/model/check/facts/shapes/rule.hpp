// What common ops do to a shape. A frozen graph states few shapes, and whether a convolution has
// groups turns on the channels of its input, so the rules follow the channels and the rank above
// all. A rule may know less than TensorFlow does, but never anything else.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "model/check/facts/inference.hpp"
#include "model/limits/layout.hpp"
#include "model/limits/rows_by_op.hpp"

namespace ophist::detail::shapes {

/// The output of a node, with what is known of the node's inputs.
struct Subject {
  const FlowTensor& output;
  Inference& inference;

  [[nodiscard]] Node node() const { return inference.layout().node(output.node); }
  [[nodiscard]] Value attr(std::string_view name) const { return node().attr(name); }
  [[nodiscard]] const KnownTensor& input(std::size_t index) const {
    return inference.of_input(output, index);
  }
  [[nodiscard]] std::int64_t channel_axis() const {
    return has_channels_first(node().attrs()) ? 1 : -1;
  }
  [[nodiscard]] Arena& arena() const { return inference.arena(); }
  [[nodiscard]] KnownTensor shaped(const NewNumbers& dims, bool has_rank = true) const {
    return {keep(dims, arena()), has_rank};
  }
};

inline void append(NewNumbers& numbers, const std::int64_t* first, const std::int64_t* end) {
  for (; first != end; ++first) numbers.push(*first);
}

inline void append(NewNumbers& numbers, KeptNumbers more) {
  append(numbers, more.begin(), more.end());
}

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

inline KnownTensor shaped_by(const Subject& subject, const KnownTensor& sizes) {
  NewNumbers dims;
  for (const std::int64_t size : sizes.elements) dims.push(as_size(size));
  return subject.shaped(dims, !sizes.elements.empty() || sizes.dim(0) == 0);
}

inline KnownTensor vector_of(const Subject& subject, KeptNumbers elements) {
  if (elements.size() > kMostKnownItems) return {};
  const auto size = static_cast<std::int64_t>(elements.size());
  return {{subject.arena().copy(&size, 1), 1}, true, elements};
}

inline KnownTensor like_input(const Subject& subject) {
  if (subject.output.index != 0) return {};
  const KnownTensor& input = subject.input(0);
  return {input.dims, input.has_rank};
}

struct Rule {
  std::string_view ops;  ///< With a space between each two.
  Apply apply;
};

/// The rule for `op` in `Table`, or null.
template <const auto& Table>
Apply rule_in(std::string_view op) {
  static constexpr RowsByOp<Table> kIndex;
  const Rule* const rule = kIndex.first_row(op);
  return rule == nullptr ? nullptr : rule->apply;
}

Apply source_rule(std::string_view op);
Apply layer_rule(std::string_view op);
Apply rearranging_rule(std::string_view op);

}  // namespace ophist::detail::shapes
