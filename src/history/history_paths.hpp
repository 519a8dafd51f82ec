// Where a history is on disk.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ophist/result.hpp"

namespace ophist::detail {

inline constexpr std::string_view kHistoryExtension = ".pbtxt";

struct HistoryPath {
  std::string path;
  bool is_directory = false;
  std::vector<std::string> files;  ///< The names of a directory's `*.pbtxt`, sorted.
};

Result<std::vector<std::string>> sorted_names_in(const std::string& directory);

/// Whether a file of this name in a history directory is read as part of it.
bool is_history_file(std::string_view name);

/// The error for a file of a history directory that has no definition. Reading on would take an op
/// whose history was lost for one that never had any.
Error empty_history_file(std::string_view path);

/// For a TensorFlow checkout, its `core/ops` or its `compat`, the newest history in it.
/// Any other file or directory stands for itself.
Result<HistoryPath> find_history(const std::string& path);

}  // namespace ophist::detail
