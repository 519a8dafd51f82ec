// The facts about the inputs of a node that is in a graph.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/check/facts/flow.hpp"
#include "model/check/facts/fusion.hpp"
#include "model/check/facts/inference.hpp"
#include "model/limits/input_facts.hpp"

namespace ophist::detail {

/// What the nodes of one graph share. It does no work until one of them is asked.
class GraphFacts {
 public:
  /// All the bodies of `layout` are wired.
  GraphFacts(const Layout& layout, const JudgeContext& context)
      : flow_(layout, context.meanings),
        at_any_call_(flow_, Callers::kControlFlow, context.producer),
        in_model_(flow_, Callers::kInModel, context.producer) {}

 private:
  friend class NodeFacts;

  DataFlow flow_;
  Inference at_any_call_;
  Inference in_model_;
  std::optional<Fusions> fusions_;
};

class NodeFacts final : public InputFacts {
 public:
  NodeFacts(GraphFacts& graph, std::size_t body, NodeId node)
      : graph_(&graph), output_{static_cast<std::uint32_t>(body), node, 0} {}

  /// Whether anything was asked, but for ranks. If not, an answer holds for every
  /// node with this op and attrs that meets no limit on ranks.
  [[nodiscard]] bool was_read() const { return was_read_; }
  /// False if the node's own attrs show that it meets no limit on ranks. That saves tracing inputs.
  [[nodiscard]] bool may_have_high_rank() const;

  [[nodiscard]] std::optional<std::vector<std::int64_t>> shape(std::size_t input) const override;
  [[nodiscard]] std::optional<std::int64_t> constant(std::size_t input) const override;
  [[nodiscard]] std::optional<std::vector<std::int64_t>> shape_in_model(
      std::size_t input) const override;
  [[nodiscard]] std::size_t known_rank(std::size_t input) const override;
  [[nodiscard]] std::optional<std::size_t> output_rank() const override;
  [[nodiscard]] std::optional<std::int64_t> dim(std::size_t input, int axis) const override;
  [[nodiscard]] std::optional<std::int64_t> element(std::size_t input,
                                                    std::size_t index) const override;
  [[nodiscard]] Truth is_fused() const override;

 private:
  [[nodiscard]] FlowTensor read(std::size_t input) const;

  GraphFacts* graph_;
  FlowTensor output_;  // The node's first.
  mutable bool was_read_ = false;
};

}  // namespace ophist::detail
