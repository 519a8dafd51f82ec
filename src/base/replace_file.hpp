// Writing so that, whatever happens, the target is whole: either old or new.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "ophist/result.hpp"

namespace ophist::detail {

/// The bytes of a file, in order.
using Pieces = std::vector<std::string_view>;

/// The files that a call may replace without being told to: those of the kind that it writes.
struct FileKind {
  std::string_view name;  ///< For errors, such as "a snapshot".
  std::function<bool(std::string_view bytes)> matches;
};

/// Passes if `path` is missing, empty or of `kind`. Any other file is kBadRequest, with
/// Remedy::kOverwrite. For refusing early, before other work is done.
Status check_replaceable(const std::string& path, const FileKind& kind);

/// Writes `pieces` to a new file beside `path`, syncs it and renames it into place. A file that is
/// there keeps its permissions, and a symbolic link keeps pointing at it.
Status replace_file(const std::string& path, const Pieces& pieces);

/// The same, but only if check_replaceable() passes just before the rename.
Status replace_file_of_kind(const std::string& path, const Pieces& pieces, const FileKind& kind);

/// The same, but only if the file still holds `original`, so that nobody's edit is lost.
Status replace_unchanged_file(const std::string& path, const Pieces& pieces,
                              std::string_view original);

}  // namespace ophist::detail
