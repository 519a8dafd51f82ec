#include "model/check/facts/graph_facts.hpp"

#include "model/limits/ranks.hpp"

namespace ophist::detail {
namespace {

std::optional<std::vector<std::int64_t>> whole_shape(const KnownTensor& known) {
  if (!known.has_rank) return std::nullopt;
  return std::vector<std::int64_t>(known.dims.begin(), known.dims.end());
}

}  // namespace

OPHIST_INLINE FlowTensor NodeFacts::read(std::size_t input) const {
  was_read_ = true;
  return graph_->flow_.input(output_, input);
}

std::optional<std::vector<std::int64_t>> NodeFacts::shape(std::size_t input) const {
  return whole_shape(graph_->at_any_call_.of(read(input)));
}

std::optional<std::int64_t> NodeFacts::constant(std::size_t input) const {
  const KnownTensor& known = graph_->at_any_call_.of(read(input));
  return known.elements.size() == 1 ? known.element(0) : std::nullopt;
}

std::optional<std::vector<std::int64_t>> NodeFacts::shape_in_model(std::size_t input) const {
  return whole_shape(graph_->in_model_.of(read(input)));
}

std::size_t NodeFacts::known_rank(std::size_t input) const {
  const KnownTensor& known = graph_->in_model_.of_input(output_, input);
  return known.has_rank ? known.dims.size() : 0;
}

std::optional<std::size_t> NodeFacts::output_rank() const {
  const Blob shape = Access::blob(stated_shape(graph_->flow_.layout(), output_));
  if (shape.ref == 0 || shape[OPHIST_SLOT(kShape, unknown_rank)] != 0) return std::nullopt;
  return shape.child(OPHIST_SLOT(kShape, dim)).size();
}

bool NodeFacts::may_have_high_rank() const {
  const std::optional<std::size_t> rank = output_rank();
  return !rank || *rank + lost_axes(graph_->flow_.layout().node(output_.node)) > kSafeRank;
}

std::optional<std::int64_t> NodeFacts::dim(std::size_t input, int axis) const {
  const FlowTensor source = read(input);
  if (!source) return std::nullopt;
  // Most models state the size, and then nothing need be worked out or kept.
  if (const Shape shape = stated_shape(graph_->flow_.layout(), source)) {
    const List<Dim> stated = shape.dims();
    const std::size_t place = static_cast<std::size_t>(axis) + (axis < 0 ? stated.size() : 0);
    if (place < stated.size() && stated[place].size() >= 0) return stated[place].size();
  }
  const std::int64_t size = graph_->in_model_.of(source).dim(axis);
  return size == kUnknownDim ? std::nullopt : std::optional(size);
}

std::optional<std::int64_t> NodeFacts::element(std::size_t input, std::size_t index) const {
  return graph_->in_model_.of(read(input)).element(index);
}

Truth NodeFacts::is_fused() const {
  was_read_ = true;
  if (!graph_->fusions_) graph_->fusions_.emplace(graph_->flow_);
  return graph_->fusions_->of(output_);
}

}  // namespace ophist::detail
