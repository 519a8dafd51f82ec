// A session places every node at the top level, but runs only those that its fetches need. A
// function is built whole, and then pruned to what its outputs and its stateful nodes need.
#include "model/check/reach.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"

namespace ophist::detail {
namespace {

// Signatures are traced one by one, since each has its own feeds. When that has taken this many
// steps for each node and edge, the rest pass over what is known to run, which keeps it linear.
constexpr std::size_t kStepsPerPart = 16;

// A node that XLA compiles for one caller and that another has placed needs all that running does.
Reach furthest(Reach a, Reach b) {
  if (a < b) std::swap(a, b);
  return a == Reach::kCompiled && (b == Reach::kPlaced || b == Reach::kRun) ? Reach::kRun : a;
}

class Tracer {
 public:
  Tracer(Layout& layout, const ReleaseSet& all)
      : layout_(layout),
        all_(all),
        top_level_(layout.bodies[Layout::kTopLevel]),
        last_entry_(top_level_.nodes.size()),
        ways_(layout.nodes.size()),
        body_ways_(layout.bodies.size()),
        budget_(kStepsPerPart * (layout.nodes.size() + layout.sources.size()) + 1) {}

  void load() {
    top_level_.reach = Reach::kBuilt;
    for (NodeId node = 0; node < top_level_.end(); ++node)
      layout_.nodes[node].reach = Reach::kPlaced;
    for (const Layout::Call& call : layout_.calls) {
      if (call.node < top_level_.end() && call.is_lowered) enter(call, Reach::kPlaced);
    }
    finish_functions();
  }

  void run_every_node() {
    for (NodeId node = 0; node < top_level_.end(); ++node) layout_.nodes[node].reach = Reach::kRun;
    for (const Layout::Call& call : layout_.calls) {
      if (call.node < top_level_.end()) enter(call, Reach::kRun);
    }
    finish_functions();
  }

  void run(const EntryPoint& entry) {
    ++entry_;
    for (const NodeId feed : entry.feeds) last_entry_[feed] = entry_;
    const bool skips_known = budget_.is_spent();
    std::vector<NodeId> pending;
    const auto need = [&](NodeId node) {
      if (std::exchange(last_entry_[node], entry_) == entry_) return;
      if (!skips_known || layout_.nodes[node].reach != Reach::kRun) pending.push_back(node);
    };
    for (const NodeId fetch : entry.fetches) need(fetch);
    while (!pending.empty()) {
      const NodeId node = pending.back();
      pending.pop_back();
      if (std::exchange(layout_.nodes[node].reach, Reach::kRun) != Reach::kRun) {
        follow_calls(node, Reach::kRun);
      }
      if (!entry.signature.empty() && layout_.role(node) == Role::kPlaceholder) {
        report_unfed(node, entry.signature);
      }
      for (const Source source : layout_.sources_of(node)) {
        if (source.node != kNoNodeId) need(source.node);
      }
      budget_.spend(1 + layout_.sources_of(node).size());
    }
    finish_functions();
  }

 private:
  struct Visit {
    NodeId node;
    Reach way;
  };

  // False if `ways` had `way` already.
  static bool add_way(std::uint8_t& ways, Reach way) {
    const auto bit = static_cast<std::uint8_t>(1U << static_cast<unsigned>(way));
    return (std::exchange(ways, static_cast<std::uint8_t>(ways | bit)) & bit) == 0;
  }

  void follow_calls(NodeId node, Reach way) {
    for (const Layout::Call& call : layout_.calls_of(node)) enter(call, way);
  }

  void enter(const Layout::Call& call, Reach way) {
    if (call.compiles && way == Reach::kPlaced) return;
    if (call.compiles && way == Reach::kRun) {
      way = Reach::kCompiled;
      report_compiled(call.node);
    }
    if (!add_way(body_ways_[call.body], way)) return;
    Layout::Body& body = layout_.bodies[call.body];
    if (std::exchange(body.reach, Reach::kBuilt) == Reach::kUnused) {
      for (NodeId node = body.first; node < body.end(); ++node) {
        layout_.nodes[node].reach = Reach::kBuilt;
      }
    }
    for (const NodeId root : layout_.roots_of(call.body)) visit(root, way);
  }

  OPHIST_INLINE void visit(NodeId node, Reach way) {
    if (add_way(ways_[node], way)) visits_.push({node, way});
  }

  void finish_functions() {
    while (visits_.size() != 0) {
      const auto [node, way] = *visits_.pop(1);
      layout_.nodes[node].reach = furthest(layout_.nodes[node].reach, way);
      follow_calls(node, way);
      for (const Source source : layout_.sources_of(node)) {
        if (source.node != kNoNodeId) visit(source.node, way);
      }
    }
  }

  OPHIST_COLD void report_compiled(NodeId node) {
    report(node, {Rule::kNoKernel, kMayNotRun, all_,
                  "XLA has to compile the function, and its kernels are not known"});
  }

  OPHIST_COLD void report_unfed(NodeId node, std::string_view signature) {
    Fault fault(Rule::kSignature, kRefusedWhenRun, all_,
                "the node is needed and is not fed by a signature");
    fault.example = signature;
    report(node, std::move(fault));
  }

  void report(NodeId node, Fault fault) {
    layout_.faults.push_back({layout_.body_of(node), node, std::move(fault)});
  }

  Layout& layout_;
  const ReleaseSet& all_;
  Layout::Body& top_level_;
  std::uint32_t entry_ = 0;
  std::vector<std::uint32_t> last_entry_;  // For each top-level node, the last to feed or need it.
  std::vector<std::uint8_t> ways_;         // For each node, a bit for each Reach it was given.
  std::vector<std::uint8_t> body_ways_;
  Buffer<Visit, 64> visits_;
  Budget budget_;
};

}  // namespace

void trace_reach(Layout& layout, const std::vector<EntryPoint>& entries, const ReleaseSet& all) {
  Tracer tracer(layout, all);
  tracer.load();
  if (entries.empty()) tracer.run_every_node();
  for (const EntryPoint& entry : entries) tracer.run(entry);
}

}  // namespace ophist::detail
