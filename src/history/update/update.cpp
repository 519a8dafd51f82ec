#include "history/update/update.hpp"

#include <utility>

#include "base/errors.hpp"
#include "base/paths.hpp"
#include "base/platform.hpp"
#include "base/replace_file.hpp"
#include "base/strings.hpp"

namespace ophist {
namespace detail {
namespace {

Result<HistoryPath> history_to_update(const std::string& path) {
  const PathKind kind = path_kind(path);
  if (path.empty() || path == "-" || kind == PathKind::kOther) {
    return Error(ErrorCode::kBadRequest, "a history to update must be a file or a directory");
  }
  if (kind != PathKind::kMissing) return find_history(path);
  return HistoryPath{path, !ends_with(path, kHistoryExtension), {}};
}

Result<UpdatePlan> find_and_plan(const UpdateRequest& request) {
  const Result<HistoryPath> history = history_to_update(request.history);
  if (!history) return history.error();
  return plan_update(request, *history);
}

// Takes the lock, and returns a plan that holds under it. The lock is on the directory above the
// history, which stays the same while the history is started or its file is replaced.
Result<UpdatePlan> plan_under_lock(const UpdateRequest& request, File& lock) {
  const Result<HistoryPath> history = history_to_update(request.history);
  if (!history) return history.error();
  const std::string parent = parent_directory(history->path);
  std::optional<Result<UpdatePlan>> early;
  if (path_kind(parent) == PathKind::kMissing) {  // It is not made until the checks have passed.
    const Result<UpdatePlan>& plan = early.emplace(plan_update(request, *history));
    if (!plan || !plan->report.compat.problems.empty()) return std::move(*early);
    if (Status status = make_directories(parent); !status) return status.error();
  }
  const auto on_wait = [&] {
    if (request.on_wait) request.on_wait(parent);
  };
  if (const std::error_code error = lock.lock_directory(parent, on_wait)) {
    return file_error(ErrorCode::kFile, parent, "cannot lock it: " + error.message());
  }
  // The early plan stands unless another update has started the history meanwhile. Planning again
  // without need would fail for ops that came from a pipe.
  if (early && path_kind(history->path) == PathKind::kMissing) return std::move(*early);
  return find_and_plan(request);
}

}  // namespace

Status write_change(const FileChange& change) {
  if (change.original) return replace_unchanged_file(change.path, {change.text}, *change.original);
  const FileKind none{"the new file that was expected", [](std::string_view) { return false; }};
  Status status = replace_file_of_kind(change.path, {change.text}, none);
  return status ? status : with_remedy(Remedy::kNone, status.error());
}

Result<UpdateReport> update_history(const UpdateRequest& request,
                                    const std::function<Status(const FileChange&)>& write) {
  File lock;
  Result<UpdatePlan> plan =
      request.dry_run ? find_and_plan(request) : plan_under_lock(request, lock);
  if (!plan) return plan.error();
  UpdateReport report = std::move(plan->report);
  for (const FileChange& change : plan->changes) report.files.push_back(change.path);
  if (request.dry_run) return report;

  if (!plan->directory.empty()) {
    if (Status status = make_directories(plan->directory); !status) return status.error();
  }
  for (const FileChange& change : plan->changes) {
    if (Status status = write(change); !status) {
      Error error = std::move(status).error();
      error.hint = "every file is whole; run the update again to finish it";
      return error;
    }
  }
  return report;
}

}  // namespace detail

Result<UpdateReport> update_history(const UpdateRequest& request) {
  return detail::guarded([&] { return detail::update_history(request, detail::write_change); });
}

}  // namespace ophist
