#include <algorithm>
#include <filesystem>
#include <map>
#include <unordered_map>
#include <utility>

#include "base/errors.hpp"
#include "base/paths.hpp"
#include "base/platform.hpp"
#include "base/strings.hpp"
#include "history/report.hpp"
#include "history/update/history_edit.hpp"
#include "history/update/ops_file.hpp"
#include "history/update/update.hpp"
#include "ophist/print.hpp"
#include "proto/layout.hpp"

namespace ophist::detail {
namespace {

// A valid op's name has no dot or slash. It may have '>', which a file's name on Windows cannot.
std::string history_file_name(std::string_view op) {
  std::string name = std::string(op) + std::string(kHistoryExtension);
  if (std::filesystem::path::preferred_separator != '/') {
    std::replace(name.begin(), name.end(), '>', '-');
  }
  return name;
}

// A history is committed and then checked out elsewhere, so these rules hold on every system.
void check_file_names(const HistoryPath& history, Comparison& comparison) {
  constexpr std::size_t kLongestFileName = 255;
  std::unordered_map<std::string, std::string> taken;
  for (const Comparison::Entry& entry : comparison.entries()) {
    if (entry.state != Comparison::State::kAdded) continue;
    if (taken.empty()) {
      for (const std::string& name : history.files) taken.emplace(lower_case(name), name);
    }
    const auto report = [&](std::string message) {
      comparison.findings_for(entry).add(Rule::kFileName, std::move(message));
    };
    const std::string name = history_file_name(entry.op.name());
    const auto [other, is_free] = taken.emplace(lower_case(name), name);
    if (name.size() > kLongestFileName) {
      report("its name is too long for a file");
    } else if (is_reserved_on_windows(name)) {
      report("its file would be " + in_quotes(name) + ", which Windows takes for a device");
    } else if (!is_free && other->second != name) {
      report("its file would be " + in_quotes(other->second) + " where case is ignored");
    }
  }
}

// Works out what each file should hold. It reads and parses each file once.
class UpdatePlanner {
 public:
  UpdatePlanner(const UpdateRequest& request, const HistoryPath& history)
      : request_(request),
        history_(history),
        exists_(path_kind(history.path) != PathKind::kMissing) {}

  Result<UpdatePlan> plan() {
    const Result<std::vector<OpList>> current = OpList::load_all(request_.files);
    if (!current) return current.error();
    if (Status status = load_history(*current); !status) return status.error();

    Comparison comparison(named_ops(*current), files_.store(), request_.options);
    if (history_.is_directory) check_file_names(history_, comparison);
    Result<CompatReport> report = take_report(comparison, *current, request_.options);
    if (!report) return report.error();
    plan_.report = {std::move(*report), history_.path, files_.store().histories().empty(), {}};
    if (std::vector<Problem>& problems = plan_.report.compat.problems; !problems.empty()) {
      locate_in_history(files_, problems, problems.size() - comparison.removed().size());
      return std::move(plan_);
    }

    if (Status status = plan_history(comparison); !status) return status.error();
    if (request_.ops_file.empty()) return std::move(plan_);
    auto change = plan_ops_file(request_, history_.path, *current, comparison);
    if (!change) return change.error();
    if (*change) plan_.changes.push_back(std::move(**change));
    return std::move(plan_);
  }

 private:
  // The definitions to add, by the path of the file that gets them.
  using Additions = std::map<std::string, std::vector<Op>>;

  Status load_history(const std::vector<OpList>& current) {
    if (!exists_) return Done{};
    if (Status status = files_.read(history_); !status) return status;
    // Only a file of the same size can be a current one, which spares a system call for the rest.
    std::vector<std::size_t> sizes;
    sizes.reserve(current.size());
    for (const OpList& list : current) sizes.push_back(list.bytes().size());
    std::sort(sizes.begin(), sizes.end());
    std::vector<std::string> suspects;
    for (const OpFile& file : files_.files()) {
      if (std::binary_search(sizes.begin(), sizes.end(), file.bytes.size())) {
        suspects.push_back(file.name);
      }
    }
    if (Status status = check_apart_from_history(current, suspects); !status) return status;
    return files_.decode(history_.is_directory);
  }

  Additions additions_of(const Comparison& comparison) {
    Additions additions;
    std::vector<Op> all;  // Those of a history that is one file.
    for (const Comparison::Entry& entry : comparison.entries()) {
      if (entry.state == Comparison::State::kUnchanged) continue;
      const std::string_view op = entry.op.name();
      if (!history_.is_directory) {
        all.push_back(entry.op);
      } else if (entry.state == Comparison::State::kChanged) {
        additions[files_.find(op).file->name].push_back(entry.op);
      } else {
        additions[join_path(history_.path, history_file_name(op))].push_back(entry.op);
      }
    }
    if (!all.empty()) additions.emplace(history_.path, std::move(all));
    return additions;
  }

  // Null if the history has no such file yet.
  [[nodiscard]] const OpFile* file_at(const std::string& path) const {
    const std::vector<OpFile>& files = files_.files();
    const auto before = [](const OpFile& file, const std::string& name) {
      return file.name < name;
    };
    const auto found = std::lower_bound(files.begin(), files.end(), path, before);
    return found != files.end() && found->name == path ? &*found : nullptr;
  }

  Status plan_history(const Comparison& comparison) {
    if (files_.store().histories().size() + plan_.report.compat.added.size() > kMaxOps) {
      return file_error(
          ErrorCode::kLimit, history_.path,
          "the history would be past the limit of " + std::to_string(kMaxOps) + " ops");
    }
    const Additions additions = additions_of(comparison);
    if (!exists_ && history_.is_directory) plan_.directory = history_.path;
    for (const auto& [path, ops] : additions) {
      const OpFile* const file = file_at(path);
      if (file != nullptr && file->format != OpFormat::kText) {
        return with_remedy(Remedy::kPrintAsText,
                           file_error(ErrorCode::kBadRequest, path,
                                      "only a history in text format can be updated"));
      }
      FileChange& change = plan_.changes.emplace_back(FileChange{path});
      if (request_.dry_run) continue;
      Result<std::string> text =
          file != nullptr ? with_definitions(*file, ops) : new_file_text(ops);
      if (!text) return text.error();
      change.text = std::move(*text);
      if (file != nullptr) change.original.emplace(file->bytes);
    }
    return request_.dry_run || additions.empty() ? Done{} : check_still_loads(additions);
  }

  // It takes the line ends of the history's first file.
  [[nodiscard]] Result<std::string> new_file_text(const std::vector<Op>& ops) const {
    Result<std::string> text = to_text(ops, Docs::kNone);
    if (!text || files_.files().empty()) return text;
    return with_line_ends(*text, line_end_of(files_.files()[0].bytes));
  }

  // Loads the history as it will be, so that no limit of size or nesting is found out too late.
  [[nodiscard]] Status check_still_loads(const Additions& additions) const {
    HistoryFiles after;
    for (const OpFile& file : files_.files()) {
      if (additions.count(file.name) == 0) after.add(file.name, file.bytes);
    }
    for (const FileChange& change : plan_.changes) after.add(change.path, change.text);
    Status status = after.decode(history_.is_directory);
    if (status || status.error().code == ErrorCode::kOutOfMemory) return status;
    return file_error(status.error().code, status.error().location.file,
                      "after this update it could not be loaded: " + status.error().message);
  }

  const UpdateRequest& request_;
  const HistoryPath& history_;
  bool exists_;
  HistoryFiles files_;
  UpdatePlan plan_;
};

}  // namespace

Result<UpdatePlan> plan_update(const UpdateRequest& request, const HistoryPath& history) {
  return UpdatePlanner(request, history).plan();
}

}  // namespace ophist::detail
