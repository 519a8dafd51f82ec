// Whether a kernel that exists refuses a node.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/limits/input_facts.hpp"
#include "model/release_set.hpp"
#include "ophist/store.hpp"
#include "ophist/value.hpp"
#include "query/labels.hpp"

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
  /// False if no node with these attrs is refused, whatever its inputs. No limit turns on an attr
  /// that is a tensor, a shape or a function, or whose name starts with `_`.
  [[nodiscard]] static bool watches(std::string_view op, List<NamedValue> attrs);

  /// The answer holds only where the node is valid, has a kernel and is not compiled by XLA.
  /// `on_gpu` has the releases in which that kernel is a GPU's.
  [[nodiscard]] std::vector<Refusal> refusals(std::string_view op, List<NamedValue> attrs,
                                              const InputFacts& inputs,
                                              const ReleaseSet& on_gpu = {}) const;

 private:
  std::vector<std::optional<MinorRelease>> numbers_;  // By Release::index(), if its label has one.
};

}  // namespace ophist::detail
