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
      const std::size_t end = layout_.first_source(node + 1);
      for (std::size_t i = layout_.first_source(node); i < end; ++i) need(layout_.sources[i]);
      budget_.spend(1 + end - layout_.first_source(node));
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
    if (!layout_.nodes[node].has_calls) return;
    const std::vector<Layout::Call>& calls = layout_.calls;
    for (std::size_t i = layout_.first_call(node); i < calls.size() && calls[i].node == node; ++i) {
      enter(calls[i], way);
    }
  }

  void enter(const Layout::Call& call, Reach way) {
    if (call.compiles && way == Reach::kPlaced) return;
    if (call.compiles && way == Reach::kRun) {
      way = Reach::kCompiled;
      report(call.node, {Rule::kNoKernel, kMayNotRun, all_,
                         "XLA has to compile the function, and its kernels are not known"});
    }
    if (!add_way(body_ways_[call.body], way)) return;
    Layout::Body& body = layout_.bodies[call.body];
    if (std::exchange(body.reach, Reach::kBuilt) == Reach::kUnused) {
      for (NodeId node = body.first; node < body.end(); ++node) {
        layout_.nodes[node].reach = Reach::kBuilt;
      }
    }
    const std::size_t end = layout_.first_root(call.body + std::size_t{1});
    for (std::size_t i = body.first_root; i < end; ++i) visit(layout_.roots[i], way);
  }

  void visit(NodeId node, Reach way) {
    if (add_way(ways_[node], way)) visits_.push_back({node, way});
  }

  void finish_functions() {
    while (!visits_.empty()) {
      const auto [node, way] = visits_.back();
      visits_.pop_back();
      layout_.nodes[node].reach = furthest(layout_.nodes[node].reach, way);
      follow_calls(node, way);
      const std::size_t end = layout_.first_source(node + 1);
      for (std::size_t i = layout_.first_source(node); i < end; ++i) visit(layout_.sources[i], way);
    }
  }

  void report_unfed(NodeId node, std::string_view signature) {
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
  std::vector<Visit> visits_;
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
