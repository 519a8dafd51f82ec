#include "history/report.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/errors.hpp"
#include "base/platform.hpp"
#include "ophist/validate.hpp"
#include "rules/validator.hpp"

namespace ophist {
namespace detail {
namespace {

// Problems that stand in one file.
struct ProblemsToLocate {
  void add(const Place& place, Problem& problem) {
    places.push_back(place);
    problems.push_back(&problem);
  }

  template <class File>
  void locate_in(const File& file) const {
    std::vector<Location> locations = file.locate(places);
    for (std::size_t i = 0; i < problems.size(); ++i)
      problems[i]->location = std::move(locations[i]);
  }

  std::vector<Place> places;
  std::vector<Problem*> problems;
};

// `lists` are those that the findings number. The problems of each list come together.
Result<std::vector<Problem>> take_located(Findings& findings, const OpList* lists) {
  Result<std::vector<Problem>> found = findings.take_problems();
  if (!found) return found;
  std::map<std::size_t, ProblemsToLocate> by_list;
  for (std::size_t i = 0; i < found->size(); ++i) {
    by_list[findings.places()[i].list].add(findings.places()[i].place, (*found)[i]);
  }
  std::vector<Problem> problems;
  problems.reserve(found->size());
  for (const auto& [list, wanted] : by_list) {
    wanted.locate_in(lists[list]);
    for (Problem* const problem : wanted.problems) problems.push_back(std::move(*problem));
  }
  return problems;
}

Error no_ops_error(std::string_view file, const CompatOptions& options) {
  return file_error(ErrorCode::kBadRequest, file,
                    options.name.empty() ? "the input is empty of ops, so there is nothing to check"
                                         : "no op's name matches " + in_quotes(options.name));
}

// The files that a store was read from, as they are now.
Result<std::vector<HistoryPath>> histories_of(const Store& store) {
  std::vector<HistoryPath> histories;
  for (const std::string& path : store.source_paths()) {
    // A pipe cannot be read twice.
    const PathKind kind = path_kind(path);
    if (kind != PathKind::kFile && kind != PathKind::kDirectory) continue;
    Result<HistoryPath> history = find_history(path);
    if (!history) return history.error();
    histories.push_back(std::move(*history));
  }
  return histories;
}

Result<CompatReport> compat_report(const std::vector<OpList>& current, const Store& store,
                                   const CompatOptions& options) {
  const Result<std::vector<HistoryPath>> histories = histories_of(store);
  if (!histories) return histories.error();
  std::vector<std::string> paths;
  for (const HistoryPath& history : *histories) {
    if (!history.is_directory) paths.push_back(history.path);
    for (const std::string& name : history.files) paths.push_back(join_path(history.path, name));
  }
  if (Status status = check_apart_from_history(current, paths); !status) return status.error();

  const std::string source = store.sources().size() == 1 ? store.sources()[0] : "";
  if (store.histories().empty()) {
    return file_error(ErrorCode::kBadRequest, source,
                      "the history is empty of ops, so any change would pass",
                      "restore it, or start one with an update");
  }
  Comparison comparison(named_ops(current), store, options);
  Result<CompatReport> report = take_report(comparison, current, options);
  if (!report || comparison.removed().empty()) return report;

  std::vector<Problem>& problems = report->problems;
  const std::size_t first_removed = problems.size() - comparison.removed().size();
  for (std::size_t i = first_removed; i < problems.size(); ++i) problems[i].location.file = source;
  for (const HistoryPath& history : *histories) {
    // A source that is no op list, such as a snapshot, has no lines to point at.
    HistoryFiles files;
    if (files.read(history) && files.decode(history.is_directory)) {
      locate_in_history(files, problems, first_removed);
    }
  }
  return report;
}

}  // namespace

Status check_apart_from_history(const std::vector<OpList>& current,
                                const std::vector<std::string>& history_files) {
  std::map<std::pair<std::uint64_t, std::uint64_t>, const OpList*> lists;
  for (const OpList& list : current) {
    const std::optional<FileStamp> stamp = list.has_path() ? stamp_of(list.name()) : std::nullopt;
    if (stamp) lists[{stamp->device, stamp->number}] = &list;
  }
  for (std::size_t i = 0; i < history_files.size() && !lists.empty(); ++i) {
    const std::optional<FileStamp> stamp = stamp_of(history_files[i]);
    const auto same = stamp ? lists.find({stamp->device, stamp->number}) : lists.end();
    if (same == lists.end()) continue;
    return file_error(ErrorCode::kBadRequest, same->second->name(),
                      "the current ops are also part of the history, so they would be compared "
                      "with themselves",
                      "give the history a file or a directory of its own");
  }
  return Done{};
}

std::vector<NamedOps> named_ops(const std::vector<OpList>& lists) {
  std::vector<NamedOps> named;
  named.reserve(lists.size());
  for (const OpList& list : lists) named.push_back({list.name(), &list.ops()});
  return named;
}

Result<CompatReport> take_report(Comparison& comparison, const std::vector<OpList>& current,
                                 const CompatOptions& options) {
  if (comparison.entries().empty() && comparison.removed().empty()) {
    return no_ops_error(current.size() == 1 ? current[0].name() : "", options);
  }
  Result<std::vector<Problem>> problems = take_located(comparison.findings(), current.data());
  if (!problems) return problems.error();
  CompatReport report{{}, {}, std::move(*problems)};
  report.problems.insert(report.problems.end(), comparison.removed().begin(),
                         comparison.removed().end());
  for (const Comparison::Entry& entry : comparison.entries()) {
    if (entry.state == Comparison::State::kAdded) report.added.emplace_back(entry.op.name());
    if (entry.state == Comparison::State::kChanged) report.changed.emplace_back(entry.op.name());
  }
  return report;
}

void locate_in_history(HistoryFiles& history, std::vector<Problem>& problems, std::size_t first) {
  std::map<const OpFile*, ProblemsToLocate> by_file;
  for (std::size_t i = first; i < problems.size(); ++i) {
    const HistoryFiles::Found found = history.find(problems[i].op);
    if (found.file != nullptr) by_file[found.file].add({found.last}, problems[i]);
  }
  for (const auto& [file, wanted] : by_file) wanted.locate_in(*file);
}

}  // namespace detail

Result<std::vector<Problem>> validate(const OpList& ops, const ValidateOptions& options) {
  return detail::guarded([&]() -> Result<std::vector<Problem>> {
    if (ops.ops().empty()) return detail::no_ops_error(ops.name(), {});
    detail::Findings findings;
    detail::Validator validator(findings, options);
    for (std::size_t i = 0; i < ops.ops().size(); ++i) {
      findings.start(ops.ops()[i], 0, i);
      validator.check(ops.ops()[i]);
    }
    return detail::take_located(findings, &ops);
  });
}

Result<CompatReport> check_compat(const std::vector<OpList>& current, const Store& history,
                                  const CompatOptions& options) {
  return detail::guarded([&] { return detail::compat_report(current, history, options); });
}

}  // namespace ophist
