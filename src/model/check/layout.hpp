// One graph with all of its functions, as the steps of the check hand it to each other.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "model/check/kinds.hpp"

namespace ophist::detail {

/// Nodes are numbered from 0 through the top level and then through each function.
using NodeId = std::uint32_t;
inline constexpr NodeId kNoNodeId = ~NodeId{0};

struct Layout {
  /// The top level, or a function.
  struct Body {
    Function function;  ///< Absent for the top level.
    List<Node> nodes;
    NodeId first = 0;
    std::uint32_t first_root = 0;            ///< Its roots end where those of the next body start.
    bool must_compile = false;               ///< XLA compiles it, whoever calls it.
    std::vector<NodeId> generic_nodes = {};  ///< Those with placeholders, in their calls too.
    Reach reach = Reach::kUnused;            ///< Never more than kBuilt.

    [[nodiscard]] NodeId end() const { return first + static_cast<NodeId>(nodes.size()); }
  };

  struct NodeRecord {
    NodeKind* kind = nullptr;
    std::uint32_t first_source = 0;
    Reach reach = Reach::kUnused;
    bool has_calls = false;
    bool has_device = false;
  };

  /// A node that names a function, as its op or in an attr.
  struct Call {
    NodeId node = 0;
    std::uint32_t body = 0;
    List<NamedValue> attrs;   ///< What it gives the function's attrs.
    bool compiles = false;    ///< XLA has to compile the function.
    bool is_lowered = false;  ///< The function is put in the node's place before placement.
  };

  /// A fault of one node, or of a body as a whole, rather than of a kind of node.
  struct PlacedFault {
    std::size_t body = 0;
    NodeId node = kNoNodeId;
    Fault fault;
    /// If there are any, the fault goes wherever all of these nodes are mended.
    std::array<NodeId, 2> culprits = {kNoNodeId, kNoNodeId};
  };

  static constexpr std::size_t kTopLevel = 0;

  /// The nodes that feed a node are sources[first_source(node)] up to those of the next.
  [[nodiscard]] std::size_t first_source(NodeId node) const {
    return node < nodes.size() ? nodes[node].first_source : sources.size();
  }
  [[nodiscard]] std::size_t first_root(std::size_t body) const {
    return body < bodies.size() ? bodies[body].first_root : roots.size();
  }
  /// Where the calls of a node start, or would.
  [[nodiscard]] std::size_t first_call(NodeId node) const {
    const auto is_before = [node](const Call& call) { return call.node < node; };
    return static_cast<std::size_t>(std::partition_point(calls.begin(), calls.end(), is_before) -
                                    calls.begin());
  }
  [[nodiscard]] std::size_t body_of(NodeId node) const {
    const auto is_before = [node](const Body& body) { return body.end() <= node; };
    return static_cast<std::size_t>(std::partition_point(bodies.begin(), bodies.end(), is_before) -
                                    bodies.begin());
  }
  [[nodiscard]] Role role(NodeId node) const { return nodes[node].kind->meaning->role; }

  std::vector<Body> bodies;  ///< The top level, then function n at n + 1.
  std::vector<NodeRecord> nodes;
  Buffer<NodeId, 16> sources;
  Buffer<NodeId, 16> roots;  ///< The nodes that a call of each function has to run.
  std::vector<Call> calls;   ///< In the order of their nodes.
  std::vector<PlacedFault> faults;
};

}  // namespace ophist::detail
