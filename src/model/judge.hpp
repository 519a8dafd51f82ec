// What releases make of one node, apart from its edges: all that a rewrite needs to know.
#pragma once

#include <string_view>
#include <vector>

#include "model/release_set.hpp"
#include "ophist/value.hpp"

namespace ophist::detail {

class InputFacts;

/// An attr that these releases do not declare, and that can go: it is at its default, it is only a
/// hint, or the caller has said so.
struct Droppable {
  std::string_view attr;
  ReleaseSet releases;
};

struct Judgement {
  /// Where the node is invalid or risky even without its droppable attrs, or is sure not to run.
  ReleaseSet faults;
  /// Where there is reason to think that it may not run. Kernels that are not known are no reason.
  ReleaseSet doubts;
  std::vector<Droppable> droppable;
};

/// Judges a node as if it stood where the node at hand does: on its device, in its function.
class Judge {
 public:
  /// `attrs` are sorted by name, and may be in any block that lasts as long as the judge.
  virtual Judgement judge(std::string_view op, List<NamedValue> attrs,
                          const InputFacts& inputs) = 0;

 protected:
  ~Judge() = default;
};

}  // namespace ophist::detail
