#include "model/check/assessor.hpp"

#include <utility>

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
  for (const Layout::PlacedFault& placed : layout_.faults) {
    for (const NodeId culprit : placed.culprits) {
      if (culprit != kNoNodeId) culprits_.try_emplace(culprit);
    }
  }
  for (std::size_t body = 0; body < layout_.bodies.size(); ++body) {
    const NodeId end = layout_.bodies[body].end();
    for (NodeId id = layout_.bodies[body].first; id < end; ++id) {
      const Layout::NodeRecord& record = layout_.nodes[id];
      const NodeKind& kind = *record.kind;
      if (!kind.found.faults.empty() || !kind.found.droppable.empty() || kind.meaning->has_limits) {
        assess_node(body, id);
      }
      if (record.has_device) assess_device(body, id);
    }
  }
  for (Layout::PlacedFault& placed : layout_.faults) assess_placed(placed);
  tally_.nodes_before += layout_.nodes.size();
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
  // XLA has kernels of its own, but it reads a compiled module with the same limits.
  if (!meaning.has_limits || (is_compiled_ && meaning.name != "XlaCallModule")) return faults;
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
  const NodeFaults found = find_node_faults(meaning, attrs, context_);
  Judgement judgement = found.judgement(is_compiled_);
  for (const Fault& fault : limit_faults(meaning, attrs, found, inputs)) {
    add_to_judgement(judgement, fault);
  }
  return judgement;
}

void Assessor::assess_node(std::size_t body, NodeId id) {
  NodeKind& kind = *layout_.nodes[id].kind;
  const Meaning& meaning = *kind.meaning;
  const Site site = site_of(body, id);
  const List<NamedValue> attrs = site.node.attrs();
  is_compiled_ = site.reach == Reach::kCompiled;
  std::optional<NodeKind::Assessment>& shared = kind.assessments[is_compiled_ ? 1 : 0];
  if (!shared) shared = {kind.found.judgement(is_compiled_), std::nullopt};

  const NodeFacts inputs(graph_facts_, site.function, site.node);
  std::vector<Fault> limits;
  if (site.reach >= Reach::kRun || tally_.observer != nullptr) {
    limits = limit_faults(meaning, attrs, kind.found, inputs);
  }
  std::optional<Judgement> with_limits;
  if (!limits.empty()) with_limits = shared->judgement;
  for (const Fault& fault : limits) add_to_judgement(*with_limits, fault);
  const Judgement& judgement = with_limits ? *with_limits : shared->judgement;

  // An answer holds for the whole kind unless it went by more than the kind has in common.
  ReleaseSet mended;
  const bool needs_mending = judgement.faults.any() || judgement.doubts.any();
  if (shared->mended && limits.empty()) {
    mended = *shared->mended;
  } else if (needs_mending && meaning.has_adapters) {
    mended = mender_.mendable(meaning.name, attrs, inputs, *this, judgement);
    if (limits.empty() && !kind.is_loose && !inputs.was_read()) shared->mended = mended;
  }
  if (!culprits_.empty() && culprits_.count(id) != 0) culprits_[id] = mended;

  const NodePlace place = place_of(body, id);
  if (tally_.observer != nullptr && (needs_mending || !judgement.droppable.empty())) {
    tally_.observer->on_node(place, site.node, inputs, *this, judgement);
  }
  const ReleaseSet running = meaning.known & ~kind.found.invalid & context_.registry.with_kernels;
  for (Fault& fault : kind.found.faults) {
    tally_.add(fault, site, place, fault.rule == Rule::kNoKernel ? running : meaning.known, mended);
  }
  for (Fault& fault : limits) {
    tally_.add(fault, site, place, running & ~kind.found.without_kernel, mended);
  }
}

void Assessor::assess_device(std::size_t body, NodeId id) {
  const Blob device = Access::blob(node_of(body, id)).child(OPHIST_SLOT(kNode, device));
  if (std::exchange(last_device_, device.ref) != device.ref) {
    last_request_ = read_device_request(device.text());
  }
  if (last_request_ == DeviceRequest::kAnyOrCpu) return;
  const Registry& registry = context_.registry;
  std::optional<Fault> fault = device_fault(last_request_, registry.options.device, registry.all,
                                            layout_.nodes[id].kind->found.cpu_only);
  if (!fault) return;
  fault->example = device.text();
  Site site = site_of(body, id);
  site.op = {};  // It is one cause whatever the ops are.
  tally_.add(*fault, site, place_of(body, id), registry.all);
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
