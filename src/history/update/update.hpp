// An update is a plan, made without writing anything, and then its writes.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "history/history_paths.hpp"
#include "ophist/compat.hpp"

namespace ophist::detail {

struct FileChange {
  std::string path;
  std::string text = {};  ///< A dry run does not work out that of a history file.
  /// What the file held when it was read. Empty if it was not there.
  std::optional<std::string> original = {};
};

struct UpdatePlan {
  UpdateReport report;    ///< But for its files.
  std::string directory;  ///< To be made first, if it is not empty.
  /// The list of current ops is last: it may be an input, and must not change until the history
  /// has.
  std::vector<FileChange> changes;
};

/// Reads and checks everything. `history` is where `request.history` leads, there or not.
Result<UpdatePlan> plan_update(const UpdateRequest& request, const HistoryPath& history);

/// Makes the change, unless someone else has changed the file since it was read.
Status write_change(const FileChange& change);

/// update_history(), with each change left to `write`.
Result<UpdateReport> update_history(const UpdateRequest& request,
                                    const std::function<Status(const FileChange&)>& write);

}  // namespace ophist::detail
