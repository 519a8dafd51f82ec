#include "model/check/cycles.hpp"

#include <cstdint>
#include <vector>

namespace ophist::detail {

// Depth first, with a stack of its own: a path may be a million nodes long.
void find_cycles(Layout& layout, std::size_t body_index, const ReleaseSet& all) {
  enum class State : std::uint8_t { kNew, kOnPath, kDone };
  struct Step {
    NodeId node;
    const Source* next_source;
  };
  const Layout::Body& body = layout.bodies[body_index];
  std::vector<State> states(body.nodes.size(), State::kNew);
  std::vector<Step> path;
  const auto enter = [&](NodeId node) {
    states[node - body.first] = State::kOnPath;
    path.push_back({node, layout.sources_of(node).begin()});
  };
  for (NodeId root = body.first; root < body.end(); ++root) {
    if (states[root - body.first] == State::kNew) enter(root);
    while (!path.empty()) {
      const NodeId node = path.back().node;
      if (path.back().next_source == layout.sources_of(node).end()) {
        states[node - body.first] = State::kDone;
        path.pop_back();
        continue;
      }
      const NodeId source = (path.back().next_source++)->node;
      if (source == kNoNodeId) continue;
      const State state = states[source - body.first];
      if (state == State::kDone ||
          (layout.role(source) == Role::kNextIteration && layout.role(node) == Role::kMerge)) {
        continue;
      }
      if (state == State::kNew) {
        enter(source);
      } else {
        layout.faults.push_back({body_index, node,
                                 Fault(Rule::kCycle, kUnbuildable, all,
                                       "the node is on a cycle that has no edge from a "
                                       "NextIteration into a Merge")});
      }
    }
  }
}

}  // namespace ophist::detail
