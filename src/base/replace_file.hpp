// Writing so that, whatever happens, the target is whole: either old or new.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ophist/result.hpp"

namespace ophist::detail {

using Pieces = std::vector<std::string_view>;

/// Writes `pieces` to a new file beside `path` and renames it into place. A file that is there
/// keeps its permissions, and a symbolic link keeps pointing at it. A new file that is an edited
/// copy of `original` is no more open to others than that is.
Status replace_file(const std::string& path, const Pieces& pieces,
                    const std::string& original = {});

/// Makes `path` a copy of the directory `original`, but with `pieces` in its file `name`.
Status replace_directory(const std::string& path, const std::string& original,
                         const std::string& name, const Pieces& pieces);

}  // namespace ophist::detail
