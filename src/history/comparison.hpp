// Current ops against a history: what check_compat() reports and update_history() acts on.
#pragma once

#include <cstddef>
#include <vector>

#include "ophist/compat.hpp"
#include "rules/findings.hpp"

namespace ophist::detail {

/// A list of current ops that lies in a history directory would be read as history too, and then
/// any change to it would pass.
Status check_outside_history(const std::vector<OpList>& current,
                             const std::vector<std::string>& history_paths);

class Comparison {
 public:
  enum class State { kUnchanged, kAdded, kChanged };

  struct Entry {
    Op op;
    std::size_t file = 0;
    std::size_t index = 0;  ///< In that file.
    State state = State::kUnchanged;
  };

  Comparison(const std::vector<OpList>& current, const Store& history);

  /// Each current op once, sorted by name.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

  /// Where to add a further problem with an entry.
  Findings& findings_for(const Entry& entry);

  CompatReport take_report();

 private:
  void collect();
  void check(Entry& entry, History history);
  [[nodiscard]] std::vector<Problem> removed_ops() const;

  const std::vector<OpList>& current_;
  const Store& history_;
  std::vector<Entry> entries_;
  std::vector<Findings> findings_;  // For each file.
  std::vector<History> removed_;
};

}  // namespace ophist::detail
