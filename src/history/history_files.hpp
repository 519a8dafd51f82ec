// Which file of a history has an op. A Store does not keep that, and few callers need it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "history/history_paths.hpp"
#include "ophist/op_list.hpp"

namespace ophist::detail {

/// Reads each file at most once, and only when it is asked about.
class HistoryFiles {
 public:
  struct Found {
    const OpList* file = nullptr;  ///< Null if no file has the op.
    std::size_t last = 0;          ///< The index there of its last definition.
  };

  explicit HistoryFiles(HistoryPath history) : history_(std::move(history)) {}

  Result<Found> find(std::string_view op);
  Result<const OpList*> read(const std::string& path);

  /// Where the op belongs, whether or not it is there.
  [[nodiscard]] std::string usual_path(std::string_view op) const;
  [[nodiscard]] const HistoryPath& history() const { return history_; }

 private:
  HistoryPath history_;
  std::map<std::string, OpList> files_;
  std::unordered_map<std::string_view, Found> ops_;
  std::size_t searched_ = 0;  // How many of the directory's files have been gone through.
};

}  // namespace ophist::detail
