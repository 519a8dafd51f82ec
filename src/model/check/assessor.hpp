// The last step of the check of a graph. Now that it is known how far each node is taken, it adds
// the limits of kernels, asks what a fix could mend, and records every fault as a cause.
#pragma once

#include <cstddef>
#include <forward_list>
#include <map>
#include <optional>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "model/check/causes.hpp"
#include "model/check/facts/graph_facts.hpp"
#include "model/check/layout.hpp"
#include "model/check/search_memo.hpp"
#include "model/fix/mender.hpp"
#include "model/limits/kernel_limits.hpp"
#include "model/observer.hpp"

namespace ophist::detail {

/// What the check of a whole model keeps from one graph to the next.
struct ModelTally {
  ModelTally(const Registry& registry, CheckObserver* its_observer)
      : limits(registry.store.releases()), observer(its_observer), causes(registry.all) {}

  /// As Causes::add(), and tells the observer where it stops a fix.
  void add(Fault& fault, const Site& site, const NodePlace& place, const ReleaseSet& able,
           const ReleaseSet& mended = {});

  KernelLimits limits;
  CheckObserver* observer;
  Causes causes;
  std::size_t nodes_before = 0;  ///< In the graphs that are done.
};

class Assessor final : private Judge {
 public:
  Assessor(ModelTally& tally, Layout& layout, std::size_t graph_index, MetaGraph meta_graph,
           const JudgeContext& context);

  void assess();

 private:
  // The nodes of one kind that are taken equally far, and that meet the same limits.
  struct Group {
    Reach reach = Reach::kUnused;
    LimitFindings findings = 0;
    std::vector<Fault> limit_faults;
    Judgement judgement;
    bool has_adapters = false;
    SearchMemo searches;
    // If it is the same for all of them. One has been recorded then, so the rest are only counted,
    std::optional<ReleaseSet> mended;
    std::size_t uncounted = 0;  // which so many have not been yet.
  };

  struct KindGroups {
    const NodeKind* kind = nullptr;
    std::forward_list<Group> groups;
  };

  Group& group_of(std::size_t body, NodeId id);
  Group& add_group(NodeId id, LimitFindings findings);
  ReleaseSet mend(Group& group, const NodeKind& kind, const Site& site, const NodeFacts& inputs);

  Judgement judge(std::string_view op, List<NamedValue> attrs, const InputFacts& inputs) override;

  [[nodiscard]] NodePlace place_of(std::size_t body, NodeId id) const;
  [[nodiscard]] Site site_of(std::size_t body, NodeId id) const;
  void assess_devices();
  void assess_nodes();
  void assess_node(std::size_t body, NodeId id, Group& group);
  void assess_placed(Layout::PlacedFault& placed);
  [[nodiscard]] std::vector<Fault> limit_faults(const Meaning& meaning, List<NamedValue> attrs,
                                                const NodeFaults& found,
                                                LimitFindings findings) const;

  ModelTally& tally_;
  Layout& layout_;
  std::size_t graph_index_;
  const JudgeContext& context_;
  GraphFacts graph_facts_;
  Mender mender_;
  bool is_compiled_ = false;                         // Whether XLA compiles the node at hand.
  std::unordered_map<NodeId, ReleaseSet> culprits_;  // Where each is mended.
  bool tries_adapters_ = true;
  std::vector<KindGroups> groups_;  // By NodeKind::index.
  // The nodes that adapters make, by their op and attrs, which are the same again and again.
  std::map<std::tuple<const Meaning*, const void*, Ref>, NodeFaults> made_nodes_;
};

}  // namespace ophist::detail
