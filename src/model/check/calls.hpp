// The functions that nodes name.
#pragma once

#include <cstddef>

#include "model/check/layout.hpp"

namespace ophist::detail {

/// Adds the calls of `node`, which is the last in the layout so far, and their faults: a function
/// that is not there, or one whose signature does not suit the node.
void add_calls(Layout& layout, std::size_t body, Node node, const JudgeContext& graph,
               Budget& budget);

/// Whether TensorFlow takes two functions of one name for the same one.
bool is_same_function(Function a, Function b);

}  // namespace ophist::detail
