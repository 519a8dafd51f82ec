// The problems of a model, one entry for each cause.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/release_set.hpp"

namespace ophist::detail {

/// A node, for an example in a report.
struct NodeName {
  std::string_view node;
  std::string_view function;
  std::size_t serial = 0;  ///< Different for each node of a model, and not 0.
};

class Causes {
 public:
  struct Cause {
    ModelProblem problem;
    ReleaseSet able;  ///< The releases that have the op, and so could accept the node.
    ReleaseSet risky;
    ReleaseSet fixable;
    ReleaseSet fails;
    std::size_t last_node = 0;
  };

  /// The index of the cause with these words, which is made if it is new.
  std::size_t find(Rule rule, std::string_view op, std::string_view attr, std::string message,
                   const ReleaseSet& able);

  /// find(), for a cause that makes the import fail in `releases`.
  std::size_t fail(Rule rule, std::string_view op, std::string_view attr, std::string message,
                   const ReleaseSet& able, const ReleaseSet& releases);

  Cause& operator[](std::size_t index) { return causes_[index]; }

  /// Counts a node that has the cause, once however often it is told.
  void count(std::size_t index, const NodeName& node);

  CheckReport report(List<Release> releases);

 private:
  std::vector<Cause> causes_;
  std::unordered_map<std::string, std::size_t> by_words_;
};

}  // namespace ophist::detail
