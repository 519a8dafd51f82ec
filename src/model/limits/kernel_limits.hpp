// Whether a kernel that exists refuses a node.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "model/limits/input_facts.hpp"
#include "model/limits/limit.hpp"
#include "model/release_set.hpp"
#include "ophist/store.hpp"
#include "ophist/value.hpp"

namespace ophist::detail {

struct Refusal {
  ReleaseSet releases;
  /// False if it turns on the machine, on what the model does not state, or on what was not
  /// measured.
  bool is_certain = false;
  std::string_view limit;  ///< The name of its row in the table.
  std::string_view attr;   ///< The attr or the input at fault, or empty.
  std::string message;
};

class KernelLimits {
 public:
  explicit KernelLimits(List<Release> releases);

  /// False if no node of this op is ever refused.
  [[nodiscard]] static bool watches(std::string_view op);
  /// False if no node with these attrs is refused, but for its rank. No limit turns on an attr
  /// that is a tensor, a shape or a function, or whose name starts with `_`.
  [[nodiscard]] static bool watches(std::string_view op, List<NamedValue> attrs);
  /// False if no node of this op is refused for a high rank.
  [[nodiscard]] static bool watches_rank(std::string_view op);

  /// The answer holds only where the node is valid, has a kernel and is not compiled by XLA.
  /// `on_gpu` has the releases in which that kernel is a GPU's.
  [[nodiscard]] std::vector<Refusal> refusals(std::string_view op, List<NamedValue> attrs,
                                              const InputFacts& inputs,
                                              const ReleaseSet& on_gpu = {}) const;

 private:
  // A release that was not measured lies between two that were, or between the first and the last
  // if its label has no number. For each measured release, these have those that surely or possibly
  // behave as it or a later one does, and as it or an earlier one does.
  using ByMeasured = std::array<ReleaseSet, kMeasuredReleases.size()>;
  ByMeasured surely_from_;
  ByMeasured maybe_from_;
  ByMeasured surely_up_to_;
  ByMeasured maybe_up_to_;
  ReleaseSet may_use_onednn_;
};

}  // namespace ophist::detail
