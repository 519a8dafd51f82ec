// The files of a directory that may hold current ops. Each call gives their paths, sorted.
#pragma once

#include <string>
#include <vector>

#include "ophist/result.hpp"

namespace ophist::detail {

/// The C++ files at any depth. What is hidden is left out, and so is a link to a directory, such as
/// those that Bazel makes to its output.
Result<std::vector<std::string>> find_sources(const std::string& directory);

/// The `*.pbtxt` files in the directory itself.
Result<std::vector<std::string>> find_text_lists(const std::string& directory);

}  // namespace ophist::detail
