// What changed between two releases, either of which may be inferred.
#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "base/errors.hpp"
#include "ophist/diff.hpp"
#include "ophist/releases.hpp"
#include "ops/access.hpp"
#include "query/diff_kernels.hpp"
#include "query/diff_ops.hpp"
#include "query/not_found.hpp"
#include "query/version.hpp"

namespace ophist {
namespace detail {
namespace {

// The definitions that the two sides might have: one pair if the store has both releases, and up to
// four if they are inferred. Either of a pair is absent where its release lacks the op.
using Candidates = std::vector<std::pair<Op, Op>>;

Candidates candidates(History history, const ReleaseChoice& from, const ReleaseChoice& to) {
  if (from.label == to.label) return {};
  const auto sides = [&](const ReleaseChoice& choice) {
    const auto [older, newer] = witnesses(history, choice);
    if (older.may_omit(history.name())) return std::vector<Release>();
    return older.index() == newer.index() ? std::vector{older} : std::vector{older, newer};
  };
  const bool forwards = is_forwards(from, to);
  Candidates pairs;
  for (const Release a : sides(from)) {
    for (const Release b : sides(to)) {
      // Two releases in one gap share their neighbours, but cannot have swapped places.
      if (forwards ? a.index() <= b.index() : a.index() >= b.index()) {
        pairs.emplace_back(history.in(a), history.in(b));
      }
    }
  }
  return pairs;
}

// Sorts the changes of all candidates into those that each has, and the rest.
class ChangeTally {
 public:
  explicit ChangeTally(const Candidates& pairs) : candidate_count_(pairs.size()) {
    for (const auto& [before, after] : pairs) {
      if (!before || !after) continue;
      for (Change& change : changes_between(before, after)) count(std::move(change));
    }
  }

  [[nodiscard]] std::vector<Change> changes(bool sure) const {
    std::vector<Change> result;
    for (const Entry& entry : entries_) {
      Change change = entry.change;
      const auto is_other = [&](const std::string& value) {
        return (entry.value_counts.at(value) >= candidate_count_) != sure;
      };
      change.values.erase(std::remove_if(change.values.begin(), change.values.end(), is_other),
                          change.values.end());
      if (!is_about_values(change.kind)) {
        if ((entry.count >= candidate_count_) == sure) result.push_back(entry.change);
      } else if (!change.values.empty()) {
        result.push_back(std::move(change));
      }
    }
    return result;
  }

 private:
  using Kind = Change::Kind;

  struct Entry {
    Change change;  // With the values of every candidate.
    std::size_t count = 0;
    std::map<std::string, std::size_t> value_counts = {};
  };

  static bool is_about_values(Kind kind) {
    return kind >= Kind::kDTypesGained && kind <= Kind::kStringsLost;
  }

  void count(Change change) {
    // That a part came or went is sure even if the neighbours differ on its details.
    const bool is_whole = change.kind == Kind::kAdded || change.kind == Kind::kRemoved;
    const auto [place, is_new] =
        places_.try_emplace({change.part, change.kind, change.name,
                             is_whole ? "" : change.before + '\n' + change.after},
                            entries_.size());
    const std::vector<std::string> values = std::exchange(change.values, {});
    if (is_new) entries_.push_back({std::move(change)});
    Entry& entry = entries_[place->second];
    ++entry.count;
    for (const std::string& value : values) {
      if (entry.value_counts[value]++ == 0) entry.change.values.push_back(value);
    }
  }

  std::size_t candidate_count_;
  std::vector<Entry> entries_;
  std::map<std::tuple<Change::Part, Kind, std::string, std::string>, std::size_t> places_;
};

OpDiff agreed_changes(const Candidates& pairs) {
  if (pairs.size() == 1 && pairs[0].first && pairs[0].second) {
    return {changes_between(pairs[0].first, pairs[0].second), {}, {}};
  }
  const ChangeTally tally(pairs);
  return {tally.changes(true), tally.changes(false), {}};
}

void add_op_changes(History history, const Candidates& pairs, ReleaseDiff& result) {
  std::size_t added = 0;
  std::size_t removed = 0;
  for (const auto& [before, after] : pairs) {
    added += !before && after ? 1 : 0;
    removed += before && !after ? 1 : 0;
  }
  const std::string name(history.name());
  if (added != 0) (added == pairs.size() ? result.added : result.maybe_added).push_back(name);
  if (removed != 0) {
    (removed == pairs.size() ? result.removed : result.maybe_removed).push_back(name);
  }
  OpDiff changes = agreed_changes(pairs);
  if (!changes.changes.empty()) result.changed.push_back({name, std::move(changes.changes)});
  if (!changes.maybe.empty()) result.maybe_changed.push_back({name, std::move(changes.maybe)});
}

}  // namespace
}  // namespace detail

Result<OpDiff> diff(History history, const Selection& from, const Selection& to) {
  return detail::guarded([&]() -> Result<OpDiff> {
    if (!history || !from.op || !to.op) return detail::no_such_op();
    if (!from.release || !to.release) {
      detail::Candidates pairs = {{from.op, to.op}};
      if (from.choice.is_inferred()) pairs.emplace_back(from.newer_op, to.op);
      if (to.choice.is_inferred()) pairs.emplace_back(from.op, to.newer_op);
      return detail::agreed_changes(pairs);
    }
    OpDiff result = detail::agreed_changes(detail::candidates(history, from.choice, to.choice));
    result.kernels = detail::kernel_spans(history.store_releases(), from.choice, to.choice);
    for (KernelDiff& kernels : result.kernels) detail::add_kernel_changes(history, kernels);
    return result;
  });
}

Result<ReleaseDiff> diff(const Store& store, const ReleaseChoice& from, const ReleaseChoice& to) {
  return detail::guarded([&]() -> Result<ReleaseDiff> {
    if (!detail::Access::has(store, from.older) || !detail::Access::has(store, to.older)) {
      return detail::not_found("there is no such release in the store");
    }
    ReleaseDiff result;
    result.kernels = detail::kernel_spans(store.releases(), from, to);
    for (const History history : store.histories()) {
      detail::add_op_changes(history, detail::candidates(history, from, to), result);
      for (KernelDiff& kernels : result.kernels) detail::add_kernel_changes(history, kernels);
    }
    return result;
  });
}

Result<ReleaseDiff> diff(const Store& store, Release from, Release to) {
  return detail::guarded([&] {
    return diff(store, ReleaseChoice{std::string(from.label()), from, from},
                ReleaseChoice{std::string(to.label()), to, to});
  });
}

Result<std::vector<LogEntry>> change_log(History history) {
  return detail::guarded([&]() -> Result<std::vector<LogEntry>> {
    if (!history) return detail::no_such_op();
    std::vector<LogEntry> log;
    for (const Op op : history) {
      LogEntry entry{op, {}, {}};
      if (!log.empty()) entry.changes = detail::changes_between(log.back().op, op);
      log.push_back(std::move(entry));
    }
    for (const Release release : history.store_releases()) {
      if (const Op op = history.in(release)) log[op.version() - 1].releases.push_back(release);
    }
    return log;
  });
}

}  // namespace ophist
