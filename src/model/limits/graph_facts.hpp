// The facts about the inputs of a node that is in a graph.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/limits/flow.hpp"
#include "model/limits/fusion.hpp"
#include "model/limits/inference.hpp"
#include "model/limits/input_facts.hpp"

namespace ophist::detail {

/// What the nodes of one graph share. It does no work until one of them is asked.
class GraphFacts {
 public:
  GraphFacts(const Store& releases, Graph graph) : flow_(releases, graph) {}
  GraphFacts(const GraphFacts&) = delete;
  GraphFacts& operator=(const GraphFacts&) = delete;
  ~GraphFacts() = default;

 private:
  friend class NodeFacts;

  DataFlow flow_;
  Inference at_any_call_{flow_, Callers::kControlFlow};
  Inference in_model_{flow_, Callers::kInModel};
  std::optional<Fusions> fusions_;
};

class NodeFacts final : public InputFacts {
 public:
  /// `function` is absent for a node at the top level.
  NodeFacts(GraphFacts& graph, Function function, Node node)
      : graph_(&graph), function_(function), node_(node) {}

  /// Whether anything was asked, but for whether a rank is high. If not, an answer holds for every
  /// node with this op and attrs that meets no limit on ranks.
  [[nodiscard]] bool was_read() const { return was_read_; }

  [[nodiscard]] std::optional<std::vector<std::int64_t>> shape(std::size_t input) const override;
  [[nodiscard]] std::optional<std::int64_t> constant(std::size_t input) const override;
  [[nodiscard]] std::optional<std::vector<std::int64_t>> shape_in_model(
      std::size_t input) const override;
  [[nodiscard]] std::optional<std::size_t> output_rank() const override;
  [[nodiscard]] std::optional<std::int64_t> dim(std::size_t input, int axis) const override;
  [[nodiscard]] std::optional<std::int64_t> element(std::size_t input,
                                                    std::size_t index) const override;
  [[nodiscard]] Truth is_fused() const override;

 private:
  [[nodiscard]] const FlowBody& body() const;
  [[nodiscard]] FlowTensor tensor(std::size_t input) const;

  GraphFacts* graph_;
  Function function_;
  Node node_;
  mutable bool was_read_ = false;
};

}  // namespace ophist::detail
