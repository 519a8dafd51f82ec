#include "model/limits/graph_facts.hpp"

#include "model/limits/ranks.hpp"

namespace ophist::detail {

const FlowBody& NodeFacts::body() const {
  was_read_ = true;
  return graph_->flow_.body(function_);
}

FlowTensor NodeFacts::tensor(std::size_t input) const {
  return graph_->flow_.input(body(), node_, input);
}

std::optional<std::vector<std::int64_t>> NodeFacts::shape(std::size_t input) const {
  const KnownTensor& known = graph_->at_any_call_.of(tensor(input));
  return known.has_rank ? std::optional(known.dims) : std::nullopt;
}

std::optional<std::int64_t> NodeFacts::constant(std::size_t input) const {
  const KnownTensor& known = graph_->at_any_call_.of(tensor(input));
  return known.elements.size() == 1 ? known.elements[0] : std::nullopt;
}

std::optional<std::vector<std::int64_t>> NodeFacts::shape_in_model(std::size_t input) const {
  DataFlow& flow = graph_->flow_;
  const KnownTensor& known = graph_->in_model_.of(flow.input(flow.body(function_), node_, input));
  return known.has_rank ? std::optional(known.dims) : std::nullopt;
}

std::optional<std::size_t> NodeFacts::output_rank() const { return stated_output_rank(node_); }

std::optional<std::int64_t> NodeFacts::dim(std::size_t input, int axis) const {
  const FlowTensor source = tensor(input);
  if (!source) return std::nullopt;
  // Most models state the size, and then nothing need be worked out or kept.
  const List<Dim> stated = stated_shape(source).dims();
  const std::size_t place = static_cast<std::size_t>(axis) + (axis < 0 ? stated.size() : 0);
  if (place < stated.size() && stated[place].size() >= 0) return stated[place].size();
  const std::int64_t size = graph_->in_model_.of(source).dim(axis);
  return size == kUnknownDim ? std::nullopt : std::optional(size);
}

std::optional<std::int64_t> NodeFacts::element(std::size_t input, std::size_t index) const {
  return graph_->in_model_.of(tensor(input)).element(index);
}

Truth NodeFacts::is_fused() const {
  if (!graph_->fusions_) graph_->fusions_.emplace(graph_->flow_);
  return graph_->fusions_->of({&body(), node_, 0});
}

}  // namespace ophist::detail
