// Finds the fewest adapters that mend a node. Both the check and the fix ask this, so they agree.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/allocation.hpp"
#include "message/schema.hpp"
#include "model/fix/adapter.hpp"
#include "model/judge.hpp"
#include "ophist/store.hpp"

namespace ophist::detail {

struct DroppedAttr {
  std::string_view op;
  std::string_view name;
  Value value;
};

/// The attrs of a node that are droppable in any of `releases`, sorted by name.
std::vector<DroppedAttr> attrs_to_drop(std::string_view op, List<NamedValue> attrs,
                                       const Judgement& judgement, const ReleaseSet& releases);

/// The nodes that take the place of one.
struct Mending {
  struct Step {
    const adapt::Adapter* adapter = nullptr;
    std::string_view op;  ///< That it was applied to.
  };

  struct Part {
    adapt::NewNode node;
    Op definition;
  };

  Op definition;                    ///< Of the node that is replaced,
  std::vector<DType> input_dtypes;  ///< and one for each tensor that it takes.
  std::vector<Part> parts;          ///< The last one stands for it.
  std::vector<Step> steps;
  std::vector<DroppedAttr> dropped;  ///< From the parts.
  /// The first part takes the node's inputs as they are written, and no other part takes any.
  bool gathers_inputs = false;

  /// Whether it is one node, with the inputs of the one that it replaces.
  [[nodiscard]] bool takes_inputs_as_they_are() const;
};

class Mender {
 public:
  /// Adapters read the newest definition of an op that is in `releases`, in `more`, which may be
  /// null, or in the own op list of the graph whose nodes this mends.
  Mender(const Store& releases, const Store* more, List<Op> own_ops)
      : releases_(releases), more_(more), own_ops_(own_ops) {}

  /// Whether there is any adapter for the op.
  [[nodiscard]] static bool adapts(std::string_view op);

  /// The releases in which adapters get rid of the node's faults, or of its doubts if it has only
  /// those. `own` is the judgement of the node as it is.
  ReleaseSet mendable(std::string_view op, List<NamedValue> attrs, const InputFacts& inputs,
                      Judge& judge, const Judgement& own);

  /// What to put in the node's place for all of `targets` at once. Empty if nothing is better than
  /// the node as it is. The new nodes lack the attrs that are droppable in any of `dropping`.
  std::optional<Mending> mend(std::string_view op, List<NamedValue> attrs, const InputFacts& inputs,
                              Judge& judge, const Judgement& own, const ReleaseSet& targets,
                              const ReleaseSet& dropping);

  /// Puts an IdentityN in front of the parts, whose outputs name each input tensor by itself.
  void gather_inputs(Mending& mending);

 private:
  class Search;

  Op definition_of(std::string_view op);
  std::optional<List<NamedValue>> decoded(const adapt::Attrs& attrs);

  const Store& releases_;
  const Store* more_;
  List<Op> own_ops_;
  std::map<std::string, Op, std::less<>> definitions_;  // Only of ops that adapters take or make.
  // By their names and values, the attrs of new nodes, each in a block of its own so that none ever
  // moves.
  std::unordered_map<std::string, Allocation<Cell>> decoded_;
};

}  // namespace ophist::detail
