#include "model/cycles.hpp"

namespace ophist::detail {

// Depth first, with a stack of its own: a path may be a million nodes long.
std::vector<std::size_t> Edges::find_cycles() {
  enum class State : std::uint8_t { kNew, kOnPath, kDone };
  std::vector<State> states(starts_.size(), State::kNew);
  std::vector<std::size_t> next = starts_;
  starts_.push_back(sources_.size());

  std::vector<std::size_t> found;
  std::vector<std::size_t> path;
  for (std::size_t root = 0; root < states.size(); ++root) {
    if (states[root] == State::kNew) path.push_back(root);
    while (!path.empty()) {
      const std::size_t node = path.back();
      if (next[node] == starts_[node + 1]) {
        states[node] = State::kDone;
        path.pop_back();
        continue;
      }
      states[node] = State::kOnPath;
      const std::size_t source = sources_[next[node]++];
      if (states[source] == State::kNew) path.push_back(source);
      if (states[source] == State::kOnPath) found.push_back(node);
    }
  }
  return found;
}

}  // namespace ophist::detail
