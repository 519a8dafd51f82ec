#pragma once

#include <cstddef>

#include "model/check/edges.hpp"
#include "model/check/layout.hpp"
#include "model/check/names.hpp"

namespace ophist::detail {

/// Puts bodies into a layout, with the faults that show in how their nodes are put together.
class Wiring {
 public:
  /// Adds the graph's bodies, but not yet their nodes.
  Wiring(Layout& layout, Graph graph, const Builder& builder, const JudgeContext& context,
         BodyNames& names, Budget& budget);

  /// For each body in turn. Its names stay in `names` until the next call.
  void add_nodes(std::size_t body);

 private:
  void check_function_name(std::size_t body);
  void add_rarer_parts(std::size_t body, NodeId id, const NodeClass& found);
  OPHIST_COLD void check_name(std::size_t body, NodeId id, bool is_new);
  void check_colocation(NodeId id);
  OPHIST_COLD Fault& fail(std::size_t body, NodeId node, Fault fault);

  Layout& layout_;
  const JudgeContext& context_;
  const ReleaseSet& all_;
  BodyNames& names_;
  Budget& budget_;
  Kinds kinds_;
  EdgeCheck edges_;
  std::vector<NodeId> colocated_;
};

}  // namespace ophist::detail
