#include "history/find_ops.hpp"

#include <filesystem>
#include <system_error>

#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/platform.hpp"
#include "history/history_paths.hpp"
#include "history/source/decode_source.hpp"

namespace ophist::detail {
namespace {

Status add_sources_under(const std::string& directory, std::vector<std::string>& paths) {
  const Result<std::vector<std::string>> names = sorted_names_in(directory);
  if (!names) return names.error();
  for (const std::string& name : *names) {
    if (name[0] == '.') continue;
    std::string path = join_path(directory, name);
    std::error_code ignored;
    if (std::filesystem::is_directory(std::filesystem::symlink_status(to_path(path), ignored))) {
      if (Status status = add_sources_under(path, paths); !status) return status;
    } else if (is_source_name(name) && path_kind(path) == PathKind::kFile) {
      paths.push_back(std::move(path));
    }
  }
  return Done{};
}

}  // namespace

Result<std::vector<std::string>> find_sources(const std::string& directory) {
  std::vector<std::string> paths;
  if (Status status = add_sources_under(directory, paths); !status) return status.error();
  return paths;
}

Result<std::vector<std::string>> find_text_lists(const std::string& directory) {
  const Result<std::vector<std::string>> names = sorted_names_in(directory);
  if (!names) return names.error();
  std::vector<std::string> paths;
  for (const std::string& name : *names) {
    if (is_history_file(name)) paths.push_back(join_path(directory, name));
  }
  return paths;
}

}  // namespace ophist::detail
