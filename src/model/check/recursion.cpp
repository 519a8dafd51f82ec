// TensorFlow reports no error for recursion. It runs some kinds, and on the others it overflows its
// stack or never returns. The rows below are what tools/kernel_limits/recursion.py measures.
#include "model/check/recursion.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace ophist::detail {
namespace {

// What can be said of one call, as bits.
using CallTraits = unsigned;
constexpr CallTraits kCallRuns = 1U << 0;
constexpr CallTraits kCallHasNoCondition = 1U << 1;
constexpr CallTraits kCallIsInAttr = 1U << 2;      // The function is not the node's op.
constexpr CallTraits kCallMayBeInlined = 1U << 3;  // It is a plain call, or a lowered branch.
constexpr CallTraits kCallIsInlined = 1U << 4;     // And the function does not forbid that.

// A cycle of calls that all have these traits.
struct RecursionRow {
  CallTraits traits;
  Runs in_tensorflow_1;
  Runs later;
  std::string_view complaint;
};

// Each row is at least as bad as the next, so only the first that applies is reported.
constexpr RecursionRow kRecursionRows[] = {
    {kCallRuns | kCallHasNoCondition, Runs::kNo, Runs::kNo, "with no condition, so it never ends"},
    {kCallIsInlined, Runs::kNo, Runs::kNo,
     "by calls that are all inlined before any condition is known, which never ends"},
    {kCallRuns | kCallIsInAttr, Runs::kUnknown, Runs::kNo,
     "by calls that all name their function in an attr, on which TensorFlow crashes"},
    {kCallMayBeInlined, Runs::kUnknown, Runs::kUnknown,
     "with no If, Case or While that is run as one op, on which TensorFlow may crash"},
};

// Searches depth first, with a stack of its own: a chain may be a million calls long.
class CallCycles {
 public:
  explicit CallCycles(const Layout& layout) : layout_(layout) {
    first_calls_.reserve(layout.bodies.size() + 1);
    std::uint32_t call = 0;
    for (const Layout::Body& body : layout.bodies) {
      while (call < layout.calls.size() && layout.calls[call].node < body.first) ++call;
      first_calls_.push_back(call);
    }
    first_calls_.push_back(static_cast<std::uint32_t>(layout.calls.size()));
  }

  // A call that closes a cycle of calls whose indexes pass the test, or null.
  template <class Test>
  const Layout::Call* find(const Test& counts) {
    states_.assign(layout_.bodies.size(), State::kNew);
    for (std::uint32_t body = 1; body < states_.size(); ++body) {
      if (states_[body] != State::kNew || layout_.bodies[body].reach == Reach::kUnused) continue;
      if (const Layout::Call* const call = find_from(body, counts)) return call;
    }
    return nullptr;
  }

 private:
  enum class State : std::uint8_t { kNew, kOnPath, kDone };

  struct Step {
    std::uint32_t body;
    std::uint32_t next_call;
  };

  void enter(std::uint32_t body) {
    states_[body] = State::kOnPath;
    path_.push_back({body, first_calls_[body]});
  }

  template <class Test>
  const Layout::Call* find_from(std::uint32_t root, const Test& counts) {
    path_.clear();
    for (enter(root); !path_.empty();) {
      Step& step = path_.back();
      if (step.next_call == first_calls_[step.body + 1]) {
        states_[step.body] = State::kDone;
        path_.pop_back();
        continue;
      }
      const std::size_t index = step.next_call++;
      const Layout::Call& call = layout_.calls[index];
      if (states_[call.body] == State::kDone || !counts(index)) continue;
      if (states_[call.body] == State::kOnPath) return &call;
      enter(call.body);
    }
    return nullptr;
  }

  const Layout& layout_;
  std::vector<std::uint32_t> first_calls_;  // By body, and then the end.
  std::vector<State> states_;
  std::vector<Step> path_;
};

// One for each call of the layout.
std::vector<CallTraits> traits_of_calls(const Layout& layout) {
  // A body that has a Merge has conditions of its own, made of Switch nodes.
  std::vector<bool> has_merge(layout.bodies.size());
  for (NodeId node = 0; node < layout.nodes.size(); ++node) {
    if (layout.role(node) == Role::kMerge) has_merge[layout.body_of(node)] = true;
  }
  std::vector<CallTraits> all;
  for (const Layout::Call& call : layout.calls) {
    const Meaning& meaning = *layout.nodes[call.node].kind->meaning;
    const bool is_direct = meaning.function == call.body - 1;
    const bool is_plain = is_direct || meaning.role == Role::kCall;
    CallTraits traits = is_direct ? 0 : kCallIsInAttr;
    if (layout.nodes[call.node].reach >= Reach::kRun) traits |= kCallRuns;
    if (is_plain && !has_merge[layout.body_of(call.node)]) traits |= kCallHasNoCondition;
    if (is_plain || (call.is_lowered && meaning.role == Role::kBranch)) {
      traits |= kCallMayBeInlined;
      if (!layout.bodies[call.body].function.attr("_noinline").b()) traits |= kCallIsInlined;
    }
    all.push_back(traits);
  }
  return all;
}

}  // namespace

void find_recursion(Layout& layout, const Registry& registry) {
  if (layout.calls.empty()) return;
  CallCycles cycles(layout);
  if (cycles.find([](std::size_t) { return true; }) == nullptr) return;

  const std::vector<CallTraits> traits = traits_of_calls(layout);
  for (const RecursionRow& row : kRecursionRows) {
    const Layout::Call* const call =
        cycles.find([&](std::size_t index) { return (traits[index] & row.traits) == row.traits; });
    if (call == nullptr) continue;
    const auto report = [&](Runs runs, const ReleaseSet& releases) {
      // The search has settled that the loader gets this far, even if the node is never built.
      const Severity severity = {Verdict::kOk, runs, Reach::kUnused};
      layout.faults.push_back(
          {layout.body_of(call->node), call->node,
           Fault(Rule::kCycle, severity, releases,
                 "the node's function calls itself " + std::string(row.complaint))});
    };
    const ReleaseSet first_major = registry.up_to(kLastOfTensorFlow1);
    report(row.in_tensorflow_1, first_major);
    report(row.later, registry.all & ~first_major);
    return;
  }
}

}  // namespace ophist::detail
