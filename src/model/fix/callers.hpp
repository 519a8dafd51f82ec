// Who calls a function, directly or through others.
#pragma once

#include <set>
#include <string_view>

#include "ophist/graph.hpp"

namespace ophist::detail {

using FunctionNames = std::set<std::string_view>;

/// Whether the node's op or any of its attrs names one of the functions.
bool calls_any(Node node, const FunctionNames& functions);

/// `functions`, and each function of the graph that leads to one of them.
FunctionNames with_callers(Graph graph, const FunctionNames& functions);

}  // namespace ophist::detail
