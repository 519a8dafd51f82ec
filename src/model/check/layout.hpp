// One graph with all of its functions, as the steps of the check hand it to each other.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

#include "model/check/kinds.hpp"
#include "model/check/slice.hpp"

namespace ophist::detail {

/// Nodes are numbered from 0 through the top level and then through each function.
using NodeId = std::uint32_t;
inline constexpr NodeId kNoNodeId = ~NodeId{0};

/// Where an input of a node, or a result of a function, comes from.
struct Source {
  /// For a control input, and where the name leads to no tensor that can be told.
  static constexpr std::uint32_t kNoTensor = ~std::uint32_t{0};

  NodeId node;          ///< kNoNodeId for an argument, and for a name that leads nowhere.
  std::uint32_t index;  ///< Among the node's outputs or the function's arguments, or kNoTensor.
};

inline constexpr Source kNoSource = {kNoNodeId, Source::kNoTensor};

struct Layout {
  /// Where the items of one node or body are in one of the arrays below.
  struct Extent {
    std::uint32_t first;
    std::uint32_t size;
  };

  /// The top level, or a function.
  struct Body {
    Function function;  ///< Absent for the top level.
    List<Node> nodes;
    NodeId first = 0;
    Extent roots = {};
    Extent results = {};
    Extent generic_nodes = {};
    bool must_compile = false;     ///< XLA compiles it, whoever calls it.
    Reach reach = Reach::kUnused;  ///< Never more than kBuilt.

    [[nodiscard]] NodeId end() const { return first + static_cast<NodeId>(nodes.size()); }
  };

  struct NodeRecord {
    NodeKind* kind;
    Ref node;
    Ref device;
    Ref stated_shapes;  ///< The list of shapes in its `_output_shapes`.
    Extent sources;
    Extent calls;
    Reach reach;
  };

  /// A node that names a function, as its op or in an attr.
  struct Call {
    NodeId node = 0;
    std::uint32_t body = 0;
    List<NamedValue> attrs;   ///< What it gives the function's attrs.
    bool compiles = false;    ///< XLA has to compile the function.
    bool is_lowered = false;  ///< The function is put in the node's place before placement.
    bool is_nested = false;   ///< The name is in the attrs that the node gives another function.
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

  /// One for each input, in their order.
  [[nodiscard]] Slice<Source> sources_of(NodeId id) const {
    return slice(sources, nodes[id].sources);
  }
  [[nodiscard]] Slice<Call> calls_of(NodeId id) const { return slice(calls, nodes[id].calls); }
  /// The nodes that a call of the function has to run.
  [[nodiscard]] Slice<NodeId> roots_of(std::size_t body) const {
    return slice(roots, bodies[body].roots);
  }
  /// One for each output of the function, in their order.
  [[nodiscard]] Slice<Source> results_of(std::size_t body) const {
    return slice(sources, bodies[body].results);
  }
  /// The function's nodes that have placeholders, in their calls too.
  [[nodiscard]] Slice<NodeId> generic_nodes_of(std::size_t body) const {
    return slice(generic_nodes, bodies[body].generic_nodes);
  }

  [[nodiscard]] std::size_t body_of(NodeId id) const {
    const auto is_before = [id](const Body& body) { return body.end() <= id; };
    return static_cast<std::size_t>(std::partition_point(bodies.begin(), bodies.end(), is_before) -
                                    bodies.begin());
  }
  [[nodiscard]] Role role(NodeId id) const { return nodes[id].kind->meaning->role; }
  [[nodiscard]] Node node(NodeId id) const { return Access::view<Node>({block, nodes[id].node}); }

  const void* block = nullptr;  ///< The model's.
  std::vector<Body> bodies;     ///< The top level, then function n at n + 1.
  Buffer<NodeRecord, 16> nodes;
  Buffer<Source, 16> sources;
  Buffer<NodeId, 16> roots;
  Buffer<NodeId, 16> generic_nodes;
  std::vector<Call> calls;  ///< In the order of their nodes.
  std::vector<PlacedFault> faults;
  std::size_t kind_count = 0;  ///< Each NodeKind::index is below it.

 private:
  template <class Items>
  static auto slice(const Items& items, Extent extent)
      -> Slice<std::decay_t<decltype(*items.data())>> {
    return {items.data() + extent.first, extent.size};
  }
};

/// The items that were added to `items` since it had `first` of them.
template <class Items>
Layout::Extent added_since(std::size_t first, const Items& items) {
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(items.size() - first)};
}

}  // namespace ophist::detail
