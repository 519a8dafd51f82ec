#include "model/fix/plan.hpp"

#include <algorithm>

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
  const auto is_before = [node](const NodeEdit& edit) { return edit.index < node; };
  const auto edit = std::partition_point(scope->second.begin(), scope->second.end(), is_before);
  return edit != scope->second.end() && edit->index == node ? edit->mending.get() : nullptr;
}

bool GraphPlan::only_drops_attrs() const {
  const auto replaces_any = [](const auto& scope) {
    return std::any_of(scope.second.begin(), scope.second.end(),
                       [](const NodeEdit& edit) { return edit.mending != nullptr; });
  };
  return dropped_functions.empty() && std::none_of(edits.begin(), edits.end(), replaces_any);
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
  NodeEdit edit{place.node, node, nullptr, {}};
  if (std::optional<Mending> mending = mend(mender, node, inputs, judge, judgement)) {
    if (!mending->takes_inputs_as_they_are() &&
        !names_each_tensor(node, mending->input_dtypes.size())) {
      mender.gather_inputs(*mending);
    }
    edit.mending = std::make_unique<Mending>(*std::move(mending));
  } else {
    edit.dropped = attrs_to_drop(node.op(), node.attrs(), judgement, targets_);
    if (edit.dropped.empty()) return;
  }
  plans_[place.graph].edits[place.function].push_back(std::move(edit));
}

void FixPlanner::on_obstacle(const NodePlace& place, const ReleaseSet& releases) {
  if ((releases & targets_) == targets_) plans_[place.graph].obstacles.insert(place.function);
}

}  // namespace ophist::detail
