#include "model/check/assessor.hpp"

#include <utility>

#include "model/check/devices.hpp"
#include "model/limits/ranks.hpp"
#include "model/schema.hpp"
#include "ops/access.hpp"

namespace ophist::detail {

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
      graph_facts_(context.registry.store, meta_graph.graph()),
      mender_(context.registry.store, context.registry.options.more_defaults, meta_graph.ops()) {}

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

bool Assessor::may_meet_limit(std::size_t body, NodeId id) const {
  const Layout::NodeRecord& record = layout_.nodes[id];
  const NodeFaults& found = record.kind->found;
  return record.reach >= Reach::kRun &&
         (found.has_limits || (found.has_rank_limits && may_have_high_rank(node_of(body, id))));
}

void Assessor::assess_nodes() {
  const bool needs_each_node = tally_.observer != nullptr || !culprits_.empty();
  for (std::size_t body = 0; body < layout_.bodies.size(); ++body) {
    for (NodeId id = layout_.bodies[body].first, end = layout_.bodies[body].end(); id < end; ++id) {
      const Layout::NodeRecord& record = layout_.nodes[id];
      if (!record.kind->needs_assessing) continue;
      Group& group = group_of(record);
      if (group.is_recorded && !needs_each_node && !may_meet_limit(body, id)) {
        ++group.uncounted;
      } else {
        assess_node(body, id, group);
      }
    }
  }
  for (const Group& group : groups_) {
    if (group.uncounted == 0) continue;
    tally_.causes.count_more(group.kind->found.faults, group.reach, group.uncounted);
  }
}

Assessor::Group& Assessor::group_of(const Layout::NodeRecord& record) {
  const NodeKind& kind = *record.kind;
  if (kind.index >= groups_by_kind_.size()) groups_by_kind_.resize(kind.index + std::size_t{1});
  Group*& group = groups_by_kind_[kind.index][static_cast<std::size_t>(record.reach)];
  if (group == nullptr) {
    group = &groups_.emplace_back();
    group->kind = &kind;
    group->reach = record.reach;
    group->judgement = kind.found.judgement(record.reach == Reach::kCompiled);
  }
  return *group;
}

Node Assessor::node_of(std::size_t body, NodeId id) const {
  return layout_.bodies[body].nodes[id - layout_.bodies[body].first];
}

NodePlace Assessor::place_of(std::size_t body, NodeId id) const {
  return {graph_index_, body == Layout::kTopLevel ? NodePlace::kTopLevel : body - 1,
          id == kNoNodeId ? NodePlace::kNoNode : id - layout_.bodies[body].first};
}

Site Assessor::site_of(std::size_t body, NodeId id) const {
  const Function function = layout_.bodies[body].function;
  if (id == kNoNodeId) return {{}, {}, function, 0, layout_.bodies[body].reach};
  const Layout::NodeRecord& record = layout_.nodes[id];
  return {record.kind->meaning->name, node_of(body, id), function, tally_.nodes_before + id + 1,
          record.reach};
}

std::vector<Fault> Assessor::limit_faults(const Meaning& meaning, List<NamedValue> attrs,
                                          const NodeFaults& found, const InputFacts& inputs) const {
  std::vector<Fault> faults;
  if (!found.has_limits && !found.has_rank_limits) return faults;
  // XLA has kernels of its own, but it reads a compiled module with the same limits.
  if (is_compiled_ && meaning.name != "XlaCallModule") return faults;
  const Registry& registry = context_.registry;
  const ReleaseSet on_gpu =
      registry.options.device == Device::kGpu ? registry.all & ~found.cpu_only : ReleaseSet();
  const ReleaseSet able = meaning.known & ~meaning.custom & ~found.invalid &
                          (is_compiled_ ? registry.all : ~found.without_kernel);
  for (Refusal& refusal : tally_.limits.refusals(meaning.name, attrs, inputs, on_gpu)) {
    if ((refusal.releases & able).none()) continue;
    faults.emplace_back(Rule::kKernelLimit, refusal.is_certain ? kRefusedWhenRun : kMayNotRun,
                        refusal.releases & able, std::move(refusal.message), refusal.attr);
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
  for (const Fault& fault : limit_faults(meaning, attrs, found, inputs)) {
    add_to_judgement(judgement, fault);
  }
  return judgement;
}

void Assessor::assess_node(std::size_t body, NodeId id, Group& group) {
  NodeKind& kind = *layout_.nodes[id].kind;
  const Site site = site_of(body, id);
  is_compiled_ = site.reach == Reach::kCompiled;
  const NodeFacts inputs(graph_facts_, site.function, site.node);
  std::vector<Fault> limits;
  if (site.reach >= Reach::kRun || tally_.observer != nullptr) {
    limits = limit_faults(*kind.meaning, site.node.attrs(), kind.found, inputs);
  }
  std::optional<Judgement> with_limits;
  if (!limits.empty()) {
    with_limits = group.judgement;
    for (const Fault& fault : limits) add_to_judgement(*with_limits, fault);
  }
  const Judgement& judgement = with_limits ? *with_limits : group.judgement;
  const ReleaseSet mended = mend(group, site, inputs, judgement);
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
  for (Fault& fault : limits) tally_.add(fault, site, place, running, mended);
  group.is_recorded = group.mended.has_value();
}

ReleaseSet Assessor::mend(Group& group, const Site& site, const NodeFacts& inputs,
                          const Judgement& judgement) {
  const bool is_like_group = &judgement == &group.judgement;
  if (is_like_group && group.mended) return *group.mended;
  const bool is_worth_trying =
      tries_adapters_ && (judgement.faults.any() || judgement.doubts.any());
  if (is_worth_trying && !group.has_adapters) group.has_adapters = Mender::adapts(site.op);
  if (!is_worth_trying || !group.has_adapters) {
    if (is_like_group) group.mended.emplace();
    return {};
  }
  const ReleaseSet mended = mender_.mendable(site.op, site.node.attrs(), inputs, *this, judgement);
  // It holds for the whole group unless it went by more than the group has in common.
  if (is_like_group && !group.kind->is_loose && !inputs.was_read()) group.mended = mended;
  return mended;
}

// Neighbouring nodes tend to ask for one device, and then all but the first are only counted.
void Assessor::assess_devices() {
  const Registry& registry = context_.registry;
  std::tuple<Ref, Reach, ReleaseSet> last;
  std::vector<Fault> faults;  // Of that node: one at most.
  std::size_t uncounted = 0;
  const auto count = [&] { tally_.causes.count_more(faults, std::get<Reach>(last), uncounted); };
  for (std::size_t body = 0; body < layout_.bodies.size(); ++body) {
    for (NodeId id = layout_.bodies[body].first, end = layout_.bodies[body].end(); id < end; ++id) {
      const Layout::NodeRecord& record = layout_.nodes[id];
      if (!record.has_device) continue;
      const Blob device = Access::blob(node_of(body, id)).child(OPHIST_SLOT(kNode, device));
      const auto current = std::tie(device.ref, record.reach, record.kind->found.cpu_only);
      if (current == last && (faults.empty() || tally_.observer == nullptr)) {
        ++uncounted;
        continue;
      }
      count();
      last = current;
      uncounted = 0;
      faults = device_faults(device.text(), registry.options.device, registry.all,
                             record.kind->found.cpu_only);
      Site site = site_of(body, id);
      site.op = {};  // It is one cause whatever the ops are.
      for (Fault& fault : faults) tally_.add(fault, site, place_of(body, id), registry.all);
    }
  }
  count();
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
