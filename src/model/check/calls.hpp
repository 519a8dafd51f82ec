// The functions that nodes name.
#pragma once

#include <cstddef>

#include "model/check/layout.hpp"

namespace ophist::detail {

struct CallingNode {
  std::size_t body;
  NodeId id;
  Node node;
  const NodeClass& found;
};

/// Adds the node's calls, and their faults: a function that is not there, or one whose signature
/// does not suit the node.
void add_calls(Layout& layout, const CallingNode& caller, const JudgeContext& graph,
               Budget& budget);

/// Whether TensorFlow takes two functions of one name for the same one.
bool is_same_function(Function a, Function b, Budget& budget);

}  // namespace ophist::detail
