// Current ops against their history: which are new, changed or gone, and which rules they break.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "ophist/compat.hpp"
#include "rules/findings.hpp"

namespace ophist::detail {

/// Some of the current ops, and what a message calls them.
struct NamedOps {
  std::string_view name;
  const std::vector<Op>* ops;
};

/// Whether the op of this name counts, by CompatOptions::name.
bool is_selected(const CompatOptions& options, std::string_view op);

/// The ops and the history must outlive it.
class Comparison {
 public:
  enum class State { kUnchanged, kAdded, kChanged };

  struct Entry {
    Op op;
    std::size_t list = 0;
    std::size_t index = 0;  ///< In that list.
    State state = State::kUnchanged;
  };

  Comparison(const std::vector<NamedOps>& current, const Store& history,
             const CompatOptions& options);

  /// Each current op that counts, once, sorted by name.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  /// A problem, with no location, for each op that only the history has.
  [[nodiscard]] const std::vector<Problem>& removed() const { return removed_; }

  /// The problems of the entries.
  Findings& findings() { return findings_; }
  /// The same, ready for a further problem with `entry`.
  Findings& findings_for(const Entry& entry);

 private:
  void collect(const std::vector<NamedOps>& current, const CompatOptions& options);

  std::vector<Entry> entries_;
  std::vector<Problem> removed_;
  Findings findings_;
};

}  // namespace ophist::detail
