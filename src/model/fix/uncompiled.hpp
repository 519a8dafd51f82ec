// Doing without XLA, in a release whose builds may lack it.
#pragma once

#include <string_view>

#include "model/fix/plan.hpp"
#include "ophist/graph.hpp"
#include "ophist/store.hpp"

namespace ophist::detail {

inline constexpr std::string_view kMustCompile = "_XlaMustCompile";

/// Up to 2.7, a build may have no compiler for the CPU: conda-forge's have none.
[[nodiscard]] bool may_lack_xla(Release release);

[[nodiscard]] bool draws_random_numbers(std::string_view op);

/// A plan that only stops functions from being compiled. One that leads to random numbers stays as
/// it is, since XLA draws other numbers than TensorFlow's own kernels do.
GraphPlan plan_uncompiling(Graph graph);

}  // namespace ophist::detail
