#include "model/check/assessor.hpp"

#include <utility>

#include "model/check/devices.hpp"
#include "model/schema.hpp"
#include "ops/access.hpp"

namespace ophist::detail {
namespace {

// XLA has kernels of its own, but it reads a compiled module with the same limits.
bool has_own_kernel(const Meaning& meaning, bool is_compiled) {
  return !is_compiled || meaning.name == "XlaCallModule";
}

}  // namespace

void ModelTally::add(Fault& fault, const Site& site, const NodePlace& place, const ReleaseSet& able,
                     const ReleaseSet& mended) {
  const ReleaseSet stopped = causes.add(fault, site, able, mended);
  if (observer != nullptr && stopped.any()) observer->on_obstacle(place, stopped);
}

Assessor::Assessor(ModelTally& tally, Layout& layout, std::size_t graph_index, MetaGraph meta_graph,
                   const JudgeContext& context)
    : tally_(tally),
      layout_(layout),
      graph_index_(graph_index),
      context_(context),
      graph_facts_(layout, context),
      mender_(context.registry.store, context.registry.options.more_defaults, meta_graph.ops()),
      groups_(layout.kind_count) {}

void Assessor::assess() {
  const auto has_culprits = [](const Layout::PlacedFault& placed) {
    return placed.culprits[0] != kNoNodeId || placed.culprits[1] != kNoNodeId;
  };
  assess_devices();
  for (Layout::PlacedFault& placed : layout_.faults) {
    if (!has_culprits(placed)) assess_placed(placed);
    for (const NodeId culprit : placed.culprits) {
      if (culprit != kNoNodeId) culprits_.try_emplace(culprit);
    }
  }
  // Trying adapters is the dearest part, and cannot change a verdict once no fix can succeed.
  tries_adapters_ = tally_.observer != nullptr || !tally_.causes.is_hopeless();
  assess_nodes();
  for (Layout::PlacedFault& placed : layout_.faults) {
    if (has_culprits(placed)) assess_placed(placed);
  }
  tally_.nodes_before += layout_.nodes.size();
}

OPHIST_INLINE Assessor::Group& Assessor::group_of(std::size_t body, NodeId id) {
  const Layout::NodeRecord& record = layout_.nodes[id];
  const NodeKind& kind = *record.kind;
  LimitFindings findings = 0;
  const bool is_asked = record.reach >= Reach::kRun || tally_.observer != nullptr;
  if (!kind.found.limits.empty() && is_asked &&
      has_own_kernel(*kind.meaning, record.reach == Reach::kCompiled)) {
    const NodeFacts inputs(graph_facts_, body, id);
    const bool may_be_high = kind.found.limits.has_high_rank_rows() &&
                             (record.stated_shapes == 0 || inputs.may_have_high_rank());
    const Blob attrs = Access::blob(layout_.node(id)).child(OPHIST_SLOT(kNode, attr));
    findings = kind.found.limits.test(Access::list<NamedValue>(attrs), inputs, may_be_high);
  }
  for (Group& group : groups_[kind.index].groups) {
    if (group.reach == record.reach && group.findings == findings) return group;
  }
  return add_group(id, findings);
}

Assessor::Group& Assessor::add_group(NodeId id, LimitFindings findings) {
  const Layout::NodeRecord& record = layout_.nodes[id];
  const NodeKind& kind = *record.kind;
  groups_[kind.index].kind = &kind;
  Group& group = groups_[kind.index].groups.emplace_front();
  group.reach = record.reach;
  group.findings = findings;
  is_compiled_ = record.reach == Reach::kCompiled;
  group.limit_faults = limit_faults(*kind.meaning, layout_.node(id).attrs(), kind.found, findings);
  group.judgement = kind.found.judgement(is_compiled_);
  for (const Fault& fault : group.limit_faults) add_to_judgement(group.judgement, fault);
  return group;
}

void Assessor::assess_nodes() {
  const bool needs_each_node = tally_.observer != nullptr || !culprits_.empty();
  for (std::size_t body = 0; body < layout_.bodies.size(); ++body) {
    for (NodeId id = layout_.bodies[body].first, end = layout_.bodies[body].end(); id < end; ++id) {
      if (!layout_.nodes[id].kind->needs_assessing) continue;
      Group& group = group_of(body, id);
      if (group.mended && !needs_each_node) {
        ++group.uncounted;
      } else {
        assess_node(body, id, group);
      }
    }
  }
  for (const KindGroups& each : groups_) {
    for (const Group& group : each.groups) {
      tally_.causes.count_more(each.kind->found.faults, group.reach, group.uncounted);
      tally_.causes.count_more(group.limit_faults, group.reach, group.uncounted);
    }
  }
}

NodePlace Assessor::place_of(std::size_t body, NodeId id) const {
  return {graph_index_, body == Layout::kTopLevel ? NodePlace::kTopLevel : body - 1,
          id == kNoNodeId ? NodePlace::kNoNode : id - layout_.bodies[body].first};
}

Site Assessor::site_of(std::size_t body, NodeId id) const {
  const Function function = layout_.bodies[body].function;
  if (id == kNoNodeId) return {{}, {}, function, 0, layout_.bodies[body].reach};
  const Layout::NodeRecord& record = layout_.nodes[id];
  return {record.kind->meaning->name, layout_.node(id), function, tally_.nodes_before + id + 1,
          record.reach};
}

std::vector<Fault> Assessor::limit_faults(const Meaning& meaning, List<NamedValue> attrs,
                                          const NodeFaults& found, LimitFindings findings) const {
  std::vector<Fault> faults;
  if (findings == 0) return faults;
  const Registry& registry = context_.registry;
  const ReleaseSet on_gpu =
      registry.options.device == Device::kGpu ? registry.all & ~found.cpu_only : ReleaseSet();
  const ReleaseSet able = meaning.known & ~meaning.custom & ~found.invalid &
                          (is_compiled_ ? registry.all : ~found.without_kernel);
  std::vector<Refusal> refusals =
      tally_.limits.refusals(found.limits, findings, attrs, able, on_gpu);
  faults.reserve(refusals.size());
  for (Refusal& refusal : refusals) {
    faults.emplace_back(Rule::kKernelLimit, refusal.is_certain ? kRefusedWhenRun : kMayNotRun,
                        refusal.releases, std::move(refusal.message), refusal.attr);
  }
  return faults;
}

Judgement Assessor::judge(std::string_view op, List<NamedValue> attrs, const InputFacts& inputs) {
  const Meaning& meaning = context_.meanings.find(op);
  const Blob list = Access::blob(attrs);
  const auto [entry, is_new] = made_nodes_.try_emplace({&meaning, list.block, list.ref});
  if (is_new) entry->second = find_node_faults(meaning, attrs, context_);
  const NodeFaults& found = entry->second;
  Judgement judgement = found.judgement(is_compiled_);
  if (!has_own_kernel(meaning, is_compiled_)) return judgement;
  const LimitFindings findings = found.limits.test(attrs, inputs, /*may_have_high_rank=*/true);
  for (const Fault& fault : limit_faults(meaning, attrs, found, findings)) {
    add_to_judgement(judgement, fault);
  }
  return judgement;
}

void Assessor::assess_node(std::size_t body, NodeId id, Group& group) {
  NodeKind& kind = *layout_.nodes[id].kind;
  const Site site = site_of(body, id);
  is_compiled_ = site.reach == Reach::kCompiled;
  const NodeFacts inputs(graph_facts_, body, id);
  const Judgement& judgement = group.judgement;
  const ReleaseSet mended = mend(group, kind, site, inputs);
  if (!culprits_.empty() && culprits_.count(id) != 0) culprits_[id] = mended;

  const NodePlace place = place_of(body, id);
  if (tally_.observer != nullptr &&
      (judgement.faults.any() || judgement.doubts.any() || !judgement.droppable.empty())) {
    tally_.observer->on_node(place, site.node, inputs, *this, judgement);
  }
  // A release accepts what is about kernels only if it is sure to run the node.
  const ReleaseSet& known = kind.meaning->known;
  const ReleaseSet running =
      known & context_.registry.with_kernels & ~(judgement.faults | judgement.doubts);
  for (Fault& fault : kind.found.faults) {
    tally_.add(fault, site, place, fault.rule == Rule::kNoKernel ? running : known, mended);
  }
  for (Fault& fault : group.limit_faults) tally_.add(fault, site, place, running, mended);
}

ReleaseSet Assessor::mend(Group& group, const NodeKind& kind, const Site& site,
                          const NodeFacts& inputs) {
  if (group.mended) return *group.mended;
  const Judgement& judgement = group.judgement;
  const bool is_worth_trying =
      tries_adapters_ && (judgement.faults.any() || judgement.doubts.any());
  if (is_worth_trying && !group.has_adapters) group.has_adapters = Mender::adapts(site.op);
  if (!is_worth_trying || !group.has_adapters) return group.mended.emplace();
  const auto search = [&](const InputFacts& facts) {
    return mender_.mendable(site.op, site.node.attrs(), facts, *this, judgement);
  };
  if (kind.is_loose) return search(inputs);
  const ReleaseSet mended = group.searches.result(inputs, search);
  // It holds for the whole group unless it went by more than the group has in common.
  if (!inputs.was_read() && !kind.found.limits.meets_high_rank(group.findings)) {
    group.mended = mended;
  }
  return mended;
}

// Neighbouring nodes tend to ask for one device, and then all but the first are only counted.
void Assessor::assess_devices() {
  const Registry& registry = context_.registry;
  const bool has_gpu = registry.options.device == Device::kGpu;
  DeviceCheck devices(layout_, registry);
  const Layout::NodeRecord* const end = layout_.nodes.end();
  for (const Layout::NodeRecord* next = layout_.nodes.begin(); next != end;) {
    const Layout::NodeRecord& first = *next++;
    if (first.device == 0) continue;
    const auto id = static_cast<NodeId>(&first - layout_.nodes.begin());
    const ReleaseSet& cpu_only = first.kind->found.cpu_only;
    const std::size_t body = layout_.body_of(id);
    std::vector<Fault> faults = devices.faults(body, id);
    for (Fault& fault : faults) {
      Site site = site_of(body, id);
      site.op = {};  // It is one cause whatever the ops are.
      tally_.add(fault, site, place_of(body, id), registry.all);
    }
    if (!faults.empty() && tally_.observer != nullptr) continue;

    std::size_t alike = 0;
    for (; next != layout_.nodes.begin() + layout_.bodies[body].end(); ++next) {
      if (next->device == 0) continue;
      if (next->device != first.device || next->reach != first.reach) break;
      if (has_gpu && next->kind->found.cpu_only != cpu_only) break;
      ++alike;
    }
    tally_.causes.count_more(faults, first.reach, alike);
  }
}

void Assessor::assess_placed(Layout::PlacedFault& placed) {
  const ReleaseSet& all = context_.registry.all;
  std::optional<ReleaseSet> mended;
  for (const NodeId culprit : placed.culprits) {
    if (culprit != kNoNodeId) mended = mended.value_or(all) & culprits_[culprit];
  }
  const ReleaseSet& able =
      placed.node == kNoNodeId ? all : layout_.nodes[placed.node].kind->meaning->known;
  tally_.add(placed.fault, site_of(placed.body, placed.node), place_of(placed.body, placed.node),
             able, mended.value_or(ReleaseSet()));
}

}  // namespace ophist::detail
