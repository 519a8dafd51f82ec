// What a fix is going to do to the nodes of a model, gathered while the model is checked.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "model/fix/mender.hpp"
#include "model/observer.hpp"

namespace ophist::detail {

struct NodeEdit {
  std::size_t index = 0;  ///< Of the node, in its function or at the top level.
  Node node;
  std::unique_ptr<Mending> mending;  ///< What takes its place, or else
  std::vector<DroppedAttr> dropped;  ///< the attrs that it loses, sorted by name.
};

/// In the order of their nodes.
using NodeEdits = std::vector<NodeEdit>;

struct GraphPlan {
  /// By the function's index, or NodePlace::kTopLevel.
  std::map<std::size_t, NodeEdits> edits;
  /// The functions that no rewrite mends, and NodePlace::kTopLevel for anything outside them.
  std::set<std::size_t> obstacles;
  /// The names of the functions that are left out.
  std::set<std::string_view> dropped_functions;
  /// The functions that lose their own request to be compiled.
  std::set<std::size_t> uncompiled_functions;

  [[nodiscard]] bool changes_nothing() const {
    return edits.empty() && dropped_functions.empty() && uncompiled_functions.empty();
  }
  [[nodiscard]] bool only_drops_attrs() const;
  /// Null if the node is not replaced.
  [[nodiscard]] const Mending* mending_at(std::size_t function, std::size_t node) const;
};

class FixPlanner final : public CheckObserver {
 public:
  /// `targets` are one release, or the two neighbours of an inferred one.
  FixPlanner(const Model& model, const Store& releases, const CheckOptions& options,
             const std::vector<Release>& targets);

  void on_node(const NodePlace& place, Node node, const InputFacts& inputs, Judge& judge,
               const Judgement& judgement) override;
  void on_obstacle(const NodePlace& place, const ReleaseSet& releases) override;

  /// One for each graph. They are valid while this lives.
  std::vector<GraphPlan>& plans() { return plans_; }

 private:
  std::optional<Mending> mend(Mender& mender, Node node, const InputFacts& inputs, Judge& judge,
                              const Judgement& judgement);

  std::vector<Mender> menders_;  // One for each graph.
  ReleaseSet targets_;
  std::vector<ReleaseSet> each_target_;  // Empty if there is just one.
  std::vector<GraphPlan> plans_;
};

}  // namespace ophist::detail
