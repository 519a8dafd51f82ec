// A check that says what it finds node by node, for whoever is going to rewrite the model.
#pragma once

#include <cstddef>

#include "model/judge.hpp"
#include "ophist/graph.hpp"
#include "ophist/model_check.hpp"

namespace ophist::detail {

/// A node, a function or a graph, by its place in the file.
struct NodePlace {
  static constexpr std::size_t kTopLevel = ~std::size_t{0};
  static constexpr std::size_t kNoNode = ~std::size_t{0};
  std::size_t graph = 0;
  std::size_t function = kTopLevel;
  std::size_t node = kNoNode;
};

class CheckObserver {
 public:
  /// Each node that has a fault, a doubt or a droppable attr in any release, in file order.
  virtual void on_node(const NodePlace& place, Node node, const InputFacts& inputs, Judge& judge,
                       const Judgement& judgement) = 0;
  /// Each place that has something which no rewrite gets past in `releases`.
  virtual void on_obstacle(const NodePlace& place, const ReleaseSet& releases) = 0;

 protected:
  ~CheckObserver() = default;
};

/// As the public check_model(), but it may throw std::bad_alloc. `observer` may be null.
Result<CheckReport> check_model(const Model& model, const Store& releases,
                                const CheckOptions& options, CheckObserver* observer);

}  // namespace ophist::detail
