#include "model/fix/plan.hpp"

namespace ophist::detail {
namespace {

// In a function, an input with no index stands for a whole list, which may even be empty.
bool names_each_tensor(Node node, std::size_t tensors) {
  std::size_t data_inputs = 0;
  std::size_t whole_outputs = 0;
  for (const std::string_view text : node.inputs()) {
    const InputName input = InputName::in_function(text);
    data_inputs += input.is_control ? 0 : 1;
    whole_outputs += input.output.empty() || input.has_index ? 0 : 1;
  }
  return data_inputs == tensors && whole_outputs < 2;
}

}  // namespace

const Mending* GraphPlan::mending_at(std::size_t function, std::size_t node) const {
  const auto scope = edits.find(function);
  if (scope == edits.end()) return nullptr;
  const auto edit = scope->second.find(node);
  return edit != scope->second.end() && edit->second.mending ? &*edit->second.mending : nullptr;
}

FixPlanner::FixPlanner(const Model& model, const Store& releases, const CheckOptions& options,
                       const std::vector<Release>& targets)
    : plans_(model.meta_graphs().size()) {
  menders_.reserve(plans_.size());
  for (const MetaGraph meta_graph : model.meta_graphs()) {
    menders_.emplace_back(releases, options.more_defaults, meta_graph.ops());
  }
  for (const Release release : targets) {
    targets_.set(release.index());
    if (targets.size() > 1) each_target_.push_back(ReleaseSet().set(release.index()));
  }
}

// A rewrite for one neighbour alone is made only if neither takes the node as it is, since it
// would otherwise trade a node that may work for another that may work.
std::optional<Mending> FixPlanner::mend(Mender& mender, Node node, const InputFacts& inputs,
                                        Judge& judge, const Judgement& judgement) {
  if (((judgement.faults | judgement.doubts) & targets_).none()) return std::nullopt;
  const auto mend_for = [&](const ReleaseSet& releases) {
    return mender.mend(node.op(), node.attrs(), inputs, judge, judgement, releases, targets_);
  };
  std::optional<Mending> mending = mend_for(targets_);
  if ((judgement.faults & targets_) != targets_) return mending;
  for (const ReleaseSet& target : each_target_) {
    if (!mending) mending = mend_for(target);
  }
  return mending;
}

void FixPlanner::on_node(const NodePlace& place, Node node, const InputFacts& inputs, Judge& judge,
                         const Judgement& judgement) {
  Mender& mender = menders_[place.graph];
  NodeEdit edit{node, mend(mender, node, inputs, judge, judgement), {}};
  if (!edit.mending) {
    edit.dropped = attrs_to_drop(node.op(), node.attrs(), judgement, targets_);
  } else if (!edit.mending->takes_inputs_as_they_are() &&
             !names_each_tensor(node, edit.mending->input_dtypes.size())) {
    mender.gather_inputs(*edit.mending);
  }
  if (edit.mending || !edit.dropped.empty()) {
    plans_[place.graph].edits[place.function].emplace(place.node, std::move(edit));
  }
}

void FixPlanner::on_obstacle(const NodePlace& place, const ReleaseSet& releases) {
  if ((releases & targets_) == targets_) plans_[place.graph].obstacles.insert(place.function);
}

}  // namespace ophist::detail
