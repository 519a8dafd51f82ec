#include "history/history_paths.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/platform.hpp"
#include "base/sort.hpp"
#include "base/strings.hpp"

namespace ophist::detail {
namespace {

// A key that orders the directories `ops_history_vN` and the files `ops_history.vN.pbtxt` by N.
// Where both have one N the file is stale, so the directory ranks higher. Empty for other names.
OPHIST_COLD std::optional<std::pair<unsigned, bool>> history_rank(std::string_view name) {
  constexpr std::size_t kPrefixSize = std::string_view("ops_history_v").size();
  const bool is_directory = starts_with(name, "ops_history_v");
  if (!is_directory && !starts_with(name, "ops_history.v")) return std::nullopt;
  unsigned number = 0;
  const auto read = std::from_chars(name.data() + kPrefixSize, name.data() + name.size(), number);
  const std::string_view rest = name.substr(static_cast<std::size_t>(read.ptr - name.data()));
  if (read.ec != std::errc() || rest != (is_directory ? "" : kHistoryExtension)) {
    return std::nullopt;
  }
  return std::pair(number, is_directory);
}

// The path of the newest history among the `names` in `directory`, or empty.
OPHIST_COLD std::string newest_history(const std::string& directory,
                                       const std::vector<std::string>& names) {
  const std::string* newest = nullptr;
  for (const std::string& name : names) {
    const auto rank = history_rank(name);
    if (rank && (newest == nullptr || rank > history_rank(*newest))) newest = &name;
  }
  return newest == nullptr ? "" : join_path(directory, *newest);
}

OPHIST_COLD std::string history_in_checkout(const std::string& directory) {
  for (const std::string_view below :
       {"compat", "ops/compat", "core/ops/compat", "tensorflow/core/ops/compat"}) {
    const std::string compat = join_path(directory, below);
    std::vector<std::string> names;
    if (list_directory(compat, names)) continue;
    std::string history = newest_history(compat, names);
    if (!history.empty()) return history;
  }
  return {};
}

OPHIST_COLD Result<HistoryPath> list_history(const std::string& path, bool may_be_checkout) {
  if (path == "-" || path_kind(path) != PathKind::kDirectory) return HistoryPath{path, false, {}};
  Result<std::vector<std::string>> listed = sorted_names_in(path);
  if (!listed) return listed.error();
  std::vector<std::string>& names = *listed;
  if (may_be_checkout) {
    std::string inside = newest_history(path, names);
    if (inside.empty()) inside = history_in_checkout(path);
    if (!inside.empty()) return list_history(inside, false);
  }
  const auto other = [](const std::string& name) { return !is_history_file(name); };
  names.erase(std::remove_if(names.begin(), names.end(), other), names.end());
  return HistoryPath{path, true, std::move(names)};
}

}  // namespace

OPHIST_COLD Result<std::vector<std::string>> sorted_names_in(const std::string& directory) {
  std::vector<std::string> names;
  if (const std::error_code error = list_directory(directory, names)) {
    return file_error(ErrorCode::kFile, directory, sentence({"cannot list it: ", error.message()}));
  }
  std::vector<std::uint32_t> order(names.size());
  std::iota(order.begin(), order.end(), 0);
  sort_by_text(
      order.data(), order.size(), [&](std::uint32_t i) -> auto& { return names[i]; });
  std::vector<std::string> sorted(names.size());
  for (std::size_t i = 0; i < order.size(); ++i) sorted[i].swap(names[order[i]]);
  return sorted;
}

// Hidden files are an editor's or an archiver's, such as the `._Abs.pbtxt` that macOS leaves.
bool is_history_file(std::string_view name) {
  return name.size() > kHistoryExtension.size() && name[0] != '.' &&
         equal_ignoring_case(name.substr(name.size() - kHistoryExtension.size()),
                             kHistoryExtension);
}

OPHIST_COLD Error empty_history_file(std::string_view path) {
  return file_error(ErrorCode::kMalformed, path, "this history file is empty of definitions",
                    "restore it, or delete it if the op was never released");
}

Result<HistoryPath> find_history(const std::string& path) { return list_history(path, true); }

}  // namespace ophist::detail
