#include "history/comparison.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "base/errors.hpp"
#include "base/paths.hpp"
#include "base/platform.hpp"
#include "base/strings.hpp"
#include "history/history_files.hpp"
#include "rules/chain_check.hpp"
#include "rules/validator.hpp"

namespace ophist {
namespace detail {
namespace {

// Points each problem at its op's last definition in `source`, if it is there.
void locate_in_history(const std::string& source, std::vector<Problem>& problems) {
  const auto history = find_history(source);
  // A pipe cannot be read twice.
  if (!history || (!history->is_directory && path_kind(source) != PathKind::kFile)) return;
  HistoryFiles files(*history);
  std::map<const OpList*, std::pair<std::vector<Place>, std::vector<Problem*>>> by_file;
  for (Problem& problem : problems) {
    const auto found = files.find(problem.op);
    if (!found) break;
    if (found->file == nullptr) continue;
    by_file[found->file].first.push_back({found->last});
    by_file[found->file].second.push_back(&problem);
  }
  for (const auto& [file, wanted] : by_file) {
    std::vector<Location> locations = file->locate(wanted.first);
    for (std::size_t i = 0; i < locations.size(); ++i) {
      wanted.second[i]->location = std::move(locations[i]);
    }
  }
}

}  // namespace

Status check_outside_history(const std::vector<OpList>& current,
                             const std::vector<std::string>& history_paths) {
  for (const OpList& list : current) {
    const std::string& path = list.name();
    if (list.ops().empty() || path_kind(path) != PathKind::kFile) continue;
    if (!is_history_file(to_utf8(to_path(path).filename()))) continue;
    if (to_utf8(to_path(path).stem()) == list.ops()[0].name()) continue;  // That op's own history.
    for (const std::string& history : history_paths) {
      if (resolve_path(path).parent_path() != resolve_path(history)) continue;
      return file_error(ErrorCode::kBadRequest, path,
                        "the current ops are inside the history directory, so they would be "
                        "compared with themselves",
                        "give the history a directory of its own");
    }
  }
  return Done{};
}

Comparison::Comparison(const std::vector<OpList>& current, const Store& history)
    : current_(current), history_(history), findings_(current.size()) {
  collect();
  // Both are sorted by name, so they are walked side by side.
  const List<History> chains = history.histories();
  std::size_t next = 0;
  for (Entry& entry : entries_) {
    const std::string_view name = entry.op.name();
    while (next < chains.size() && chains[next].name() < name) removed_.push_back(chains[next++]);
    const bool is_known = next < chains.size() && chains[next].name() == name;
    check(entry, is_known ? chains[next++] : History());
  }
  while (next < chains.size()) removed_.push_back(chains[next++]);
}

void Comparison::collect() {
  std::vector<Entry> all;
  for (std::size_t file = 0; file < current_.size(); ++file) {
    const std::vector<Op>& ops = current_[file].ops();
    for (std::size_t i = 0; i < ops.size(); ++i) all.push_back({ops[i], file, i});
  }
  const auto by_name = [](const Entry& a, const Entry& b) { return a.op.name() < b.op.name(); };
  if (!std::is_sorted(all.begin(), all.end(), by_name)) {
    std::stable_sort(all.begin(), all.end(), by_name);
  }
  entries_.reserve(all.size());
  for (const Entry& entry : all) {
    if (entries_.empty() || entries_.back().op.name() != entry.op.name()) {
      entries_.push_back(entry);
    } else if (!identical(entries_.back().op, entry.op)) {
      findings_for(entry).add(Rule::kDuplicateOp, "another definition of it stands earlier, in " +
                                                      current_[entries_.back().file].name());
    }
  }
}

Findings& Comparison::findings_for(const Entry& entry) {
  findings_[entry.file].start(entry.op, entry.index);
  return findings_[entry.file];
}

void Comparison::check(Entry& entry, History history) {
  if (history ? identical(entry.op, history.at(history.size()), Docs::kNone)
              : starts_with(entry.op.name(), "_")) {
    return;
  }
  entry.state = history ? State::kChanged : State::kAdded;
  Findings& findings = findings_for(entry);
  Validator(findings, Validator::UnknownDTypes::kAccept).check(entry.op);
  if (history) check_against_chain(entry.op, history, findings);
}

std::vector<Problem> Comparison::removed_ops() const {
  std::vector<Problem> problems;
  for (const History history : removed_) {
    problems.push_back({Rule::kOpRemoved,
                        std::string(history.name()),
                        "it is in the history, but not among the current ops",
                        {}});
    if (history_.sources().size() == 1) problems.back().location.file = history_.sources()[0];
  }
  for (const std::string& source : history_.sources()) {
    if (!problems.empty()) locate_in_history(source, problems);
  }
  return problems;
}

CompatReport Comparison::take_report() {
  CompatReport report;
  for (const Entry& entry : entries_) {
    if (entry.state == State::kAdded) report.added.emplace_back(entry.op.name());
    if (entry.state == State::kChanged) report.changed.emplace_back(entry.op.name());
  }
  const auto add = [&](std::vector<Problem> problems) {
    std::move(problems.begin(), problems.end(), std::back_inserter(report.problems));
  };
  for (std::size_t file = 0; file < current_.size(); ++file) {
    add(findings_[file].take_located(current_[file]));
  }
  add(removed_ops());
  return report;
}

}  // namespace detail

Result<CompatReport> check_compat(const std::vector<OpList>& current, const Store& history) {
  return detail::guarded([&]() -> Result<CompatReport> {
    if (Status status = detail::check_outside_history(current, history.sources()); !status) {
      return status.error();
    }
    return detail::Comparison(current, history).take_report();
  });
}

}  // namespace ophist
