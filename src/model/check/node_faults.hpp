// The faults that follow from a node's op and attrs alone.
#pragma once

#include <cstdint>
#include <vector>

#include "model/check/fault.hpp"
#include "model/check/meanings.hpp"
#include "model/judge.hpp"
#include "model/limits/kernel_limits.hpp"

namespace ophist::detail {

struct NodeFaults {
  /// The summary that rewrites go by, for a node that XLA compiles or does not.
  [[nodiscard]] Judgement judgement(bool is_compiled) const;

  std::vector<Fault> faults;
  std::vector<Droppable> droppable;
  OpenLimits limits;
  ReleaseSet invalid;     ///< Where the op is unknown, or an attr is missing or has a bad value.
  ReleaseSet undeclared;  ///< Where an attr is undeclared, and cannot go.
  ReleaseSet without_kernel;
  ReleaseSet cpu_only;  ///< Where the check is for a GPU, and the node has no kernel for one.
};

/// What all the nodes of one graph are judged by.
struct JudgeContext {
  const Registry& registry;
  Meanings& meanings;
  std::int32_t producer;  ///< The graph's GraphDef version.
};

/// Whether any of the values stands for an attr of the function that has the node.
bool has_placeholder(List<NamedValue> attrs);

/// A placeholder for an attr of the node's function is taken on trust.
NodeFaults find_node_faults(const Meaning& meaning, List<NamedValue> attrs,
                            const JudgeContext& graph);

/// Adds the releases of `fault` to the set of `judgement` that they belong in, if any.
void add_to_judgement(Judgement& judgement, const Fault& fault);

}  // namespace ophist::detail
