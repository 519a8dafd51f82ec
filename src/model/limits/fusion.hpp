// Which nodes Grappler, the optimiser that every loader runs, fuses with the node that reads them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "model/limits/flow.hpp"
#include "model/limits/input_facts.hpp"

namespace ophist::detail {

/// Grappler fuses a convolution with a BiasAdd or an inference batch norm that is its only reader.
/// It does so after it has inlined calls and removed copies, so those do not keep the two apart.
class Fusions {
 public:
  /// Looks through the whole graph.
  explicit Fusions(DataFlow& flow);

  /// Whether the node that gives `output` is fused with its reader.
  [[nodiscard]] Truth of(const FlowTensor& output) const;

 private:
  void trace_back(const FlowTensor& start, Truth truth);
  bool has_one_reader(const FlowTensor& tensor);
  bool may_be_zeros(FlowTensor bias);

  DataFlow& flow_;
  std::map<FlowKey, Truth> fused_;
  // For each place in a body, how many inputs and results name it.
  std::unordered_map<const FlowBody*, std::vector<std::size_t>> readers_;
};

}  // namespace ophist::detail
