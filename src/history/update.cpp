#include "history/update.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/platform.hpp"
#include "base/replace_file.hpp"
#include "base/strings.hpp"
#include "history/comparison.hpp"
#include "history/history_edit.hpp"
#include "history/history_files.hpp"
#include "ophist/load.hpp"
#include "ops/decode.hpp"

namespace ophist {
namespace detail {
namespace {

constexpr std::size_t kLongestFileName = 255;

struct Plan {
  UpdateReport report;
  std::string directory;  // To be made first, if it is not empty.
  // Paths and their new contents. The list of current ops is last: it may be an input, and must
  // not change until the history has.
  std::vector<std::pair<std::string, std::string>> writes;
};

// Reads and checks everything, and works out what each file should hold. It writes nothing.
class Planner {
 public:
  Planner(const UpdateRequest& request, HistoryPath history)
      : request_(request),
        exists_(path_kind(history.path) != PathKind::kMissing),
        files_(std::move(history)) {}

  Result<Plan> plan() {
    const auto current = OpList::load_all(request_.files);
    if (!current) return current.error();
    if (Status status = check_outside_history(*current, {history().path}); !status) {
      return status.error();
    }
    const bool is_empty = !exists_ || (history().is_directory && history().files.empty());
    const Result<Store> store = is_empty ? Store() : load(history().path);
    if (!store) return store.error();

    Comparison comparison(*current, *store);
    if (history().is_directory) check_file_names(comparison);
    plan_.report.history = history().path;
    plan_.report.is_new = !exists_;
    plan_.report.compat = comparison.take_report();
    if (!plan_.report.compat.problems.empty()) return std::move(plan_);

    if (Status status = plan_history(comparison); !status) return status.error();
    if (Status status = plan_ops_file(comparison); !status) return status.error();
    return std::move(plan_);
  }

 private:
  [[nodiscard]] const HistoryPath& history() const { return files_.history(); }

  // A valid name has no dot or slash, so what is left is its length, and names that differ in case.
  void check_file_names(Comparison& comparison) {
    std::unordered_map<std::string, std::string> taken;
    for (const std::string& name : history().files) taken.emplace(lower_case(name), name);
    for (const Comparison::Entry& entry : comparison.entries()) {
      if (entry.state != Comparison::State::kAdded) continue;
      const std::string name = std::string(entry.op.name()) + std::string(kHistoryExtension);
      const auto [other, is_free] = taken.emplace(lower_case(name), name);
      if (name.size() > kLongestFileName) {
        comparison.findings_for(entry).add(Rule::kFileName, "its name is too long for a file");
      } else if (!is_free && other->second != name) {
        comparison.findings_for(entry).add(
            Rule::kFileName,
            "its file would be " + in_quotes(other->second) + " where case is ignored");
      }
    }
  }

  Status plan_history(const Comparison& comparison) {
    std::map<std::string, std::vector<Op>> additions;
    for (const Comparison::Entry& entry : comparison.entries()) {
      if (entry.state == Comparison::State::kAdded) {
        additions[files_.usual_path(entry.op.name())].push_back(entry.op);
      } else if (entry.state == Comparison::State::kChanged) {
        const auto found = files_.find(entry.op.name());
        if (!found) return found.error();
        if (found->file == nullptr) {
          return file_error(ErrorCode::kFile, history().path, "it changed while it was being read");
        }
        additions[found->file->name()].push_back(entry.op);
      }
    }
    if (!exists_ && history().is_directory) plan_.directory = history().path;
    for (const auto& [path, ops] : additions) {
      Result<std::string> text = history_text(path, ops);
      if (!text) return text.error();
      plan_.writes.emplace_back(path, std::move(*text));
    }
    return Done{};
  }

  Result<std::string> history_text(const std::string& path, const std::vector<Op>& ops) {
    const bool is_new = path_kind(path) == PathKind::kMissing;
    if (is_new && history().files.empty()) return print_with_line_ends(ops, Docs::kNone, false);
    // A new file takes the line ends of its first neighbour.
    const auto file = files_.read(is_new ? join_path(history().path, history().files[0]) : path);
    if (!file) return file.error();
    if (is_new) return print_with_line_ends(ops, Docs::kNone, has_crlf((*file)->bytes()));
    return with_definitions(**file, ops);
  }

  Status plan_ops_file(const Comparison& comparison) {
    const std::string& path = request_.ops_file;
    if (path.empty()) return Done{};
    if (path == "-" || is_within(path, history().path)) {
      return file_error(ErrorCode::kBadRequest, path,
                        "the list of current ops needs a file of its own, outside the history");
    }
    if (path_kind(parent_directory(path)) != PathKind::kDirectory &&
        !is_within(history().path, parent_directory(path))) {
      return write_error(path, "its directory is not there");
    }
    FileReader reader;
    const bool is_new = path_kind(path) == PathKind::kMissing;
    const Result<std::string_view> old = is_new ? std::string_view() : reader.read(path);
    if (!old) return old.error();
    if (likely_encoding(*old) == Encoding::kBinary) {
      return file_error(ErrorCode::kBadRequest, path, "this file is binary, and would become text");
    }
    std::vector<Op> ops;
    for (const Comparison::Entry& entry : comparison.entries()) ops.push_back(entry.op);
    Result<std::string> text = print_with_line_ends(ops, Docs::kAll, has_crlf(*old));
    if (!text) return text.error();
    text->insert(0, leading_comments(*old));
    if (is_new || *text != *old) plan_.writes.emplace_back(path, std::move(*text));
    return Done{};
  }

  const UpdateRequest& request_;
  bool exists_;
  HistoryFiles files_;
  Plan plan_;
};

Result<HistoryPath> history_to_update(const std::string& path) {
  const PathKind kind = path_kind(path);
  if (path.empty() || path == "-" || kind == PathKind::kOther) {
    return Error(ErrorCode::kBadRequest, "a history to update must be a file or a directory");
  }
  if (kind != PathKind::kMissing) return find_history(path);
  return HistoryPath{path, !ends_with(path, kHistoryExtension), {}};
}

Result<Plan> make_plan(const UpdateRequest& request) {
  auto history = history_to_update(request.history);
  if (!history) return history.error();
  return Planner(request, std::move(*history)).plan();
}

// Takes the lock, and returns a plan that holds under it. The lock is on the directory above the
// history, which stays the same while the history is started or its file is replaced.
Result<Plan> plan_under_lock(const UpdateRequest& request, File& lock) {
  const auto history = history_to_update(request.history);
  if (!history) return history.error();
  const std::string parent = parent_directory(history->path);
  std::optional<Result<Plan>> early;
  if (path_kind(parent) == PathKind::kMissing) {  // It is not made until the checks have passed.
    const Result<Plan>& plan = early.emplace(make_plan(request));
    if (!plan || !plan->report.compat.problems.empty()) return std::move(*early);
    if (Status status = make_directories(parent); !status) return status.error();
  }
  if (const std::error_code error = lock.lock_directory(parent)) {
    return file_error(ErrorCode::kFile, parent, "cannot lock it: " + error.message());
  }
  // That plan stands unless another update came first. A pipe could not be read for a second one.
  if (early && path_kind(history->path) == PathKind::kMissing) return std::move(*early);
  return make_plan(request);
}

}  // namespace

Result<UpdateReport> update_history(const UpdateRequest& request, const WriteFile& write) {
  File lock;
  Result<Plan> plan = request.dry_run ? make_plan(request) : plan_under_lock(request, lock);
  if (!plan) return plan.error();
  UpdateReport report = std::move(plan->report);
  for (const auto& change : plan->writes) report.files.push_back(change.first);
  if (request.dry_run) return report;

  if (!plan->directory.empty()) {
    if (Status status = make_directories(plan->directory); !status) return status.error();
  }
  for (const auto& [path, text] : plan->writes) {
    if (Status status = write(path, text); !status) {
      Error error = std::move(status).error();
      error.hint = "every file is whole; run the update again to finish it";
      return error;
    }
  }
  return report;
}

}  // namespace detail

Result<UpdateReport> update_history(const UpdateRequest& request) {
  return detail::guarded([&] {
    return detail::update_history(request, [](const std::string& path, std::string_view bytes) {
      return detail::replace_file(path, {bytes});
    });
  });
}

}  // namespace ophist
