// Which nodes Grappler, the optimiser that every loader runs, fuses with the node that reads them.
#pragma once

#include <cstdint>
#include <vector>

#include "model/check/facts/flow.hpp"
#include "model/check/number_map.hpp"
#include "model/limits/input_facts.hpp"

namespace ophist::detail {

/// Grappler fuses a convolution with a BiasAdd or an inference batch norm that is its only reader.
/// It does so after it has inlined calls and removed copies, so those do not keep the two apart.
class Fusions {
 public:
  /// Looks through the whole graph.
  explicit Fusions(DataFlow& flow);

  /// Whether the node that gives `output` is fused with its reader.
  [[nodiscard]] Truth of(const FlowTensor& output) const {
    return static_cast<Truth>(fused_.find(output.key()));
  }

 private:
  void trace_back(const FlowTensor& start, Truth truth);
  [[nodiscard]] bool has_control_input(NodeId node) const;
  [[nodiscard]] bool may_be_zeros(FlowTensor bias) const;

  DataFlow& flow_;
  const Layout& layout_;
  NumberMap fused_;                     // A Truth for each tensor, where 0 is kNo.
  std::vector<std::uint32_t> readers_;  // For each node, how many inputs and results name it.
};

}  // namespace ophist::detail
