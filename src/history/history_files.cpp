#include "history/history_files.hpp"

#include <algorithm>

#include "base/files.hpp"

namespace ophist::detail {

std::string HistoryFiles::usual_path(std::string_view op) const {
  if (!history_.is_directory) return history_.path;
  return join_path(history_.path, std::string(op) + std::string(kHistoryExtension));
}

Result<const OpList*> HistoryFiles::read(const std::string& path) {
  if (const auto known = files_.find(path); known != files_.end()) return &known->second;
  Result<OpList> loaded = OpList::load(path);
  if (!loaded) return loaded.error();
  const OpList& file = files_.emplace(path, std::move(*loaded)).first->second;
  for (std::size_t i = 0; i < file.ops().size(); ++i) ops_[file.ops()[i].name()] = {&file, i};
  return &file;
}

Result<HistoryFiles::Found> HistoryFiles::find(std::string_view op) {
  const std::vector<std::string>& names = history_.files;
  const std::string name = std::string(op) + std::string(kHistoryExtension);
  if (!history_.is_directory || std::binary_search(names.begin(), names.end(), name)) {
    if (const auto file = read(usual_path(op)); !file) return file.error();
  }
  while (ops_.count(op) == 0 && searched_ < names.size()) {
    if (const auto file = read(join_path(history_.path, names[searched_++])); !file) {
      return file.error();
    }
  }
  const auto found = ops_.find(op);
  return found == ops_.end() ? Found() : found->second;
}

}  // namespace ophist::detail
