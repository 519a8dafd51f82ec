// The catalog in the form that is kept for review: two files in one directory.
//
//   ops.pbtxt        Each distinct definition once, by op and then oldest first.
//   releases.pbtxt   For each release, its traits and how its ops and kernels differ from before.
#pragma once

#include <string>

#include "ophist/result.hpp"
#include "ophist/store.hpp"

namespace ophist::catalog_tool {

inline constexpr const char* kOpsFile = "ops.pbtxt";
inline constexpr const char* kReleasesFile = "releases.pbtxt";

/// A directory without the two files has no releases.
Result<Store> read_source(const std::string& directory);

Status write_source(const Store& store, const std::string& directory);

/// The table of traits that the library includes, in C++.
Status write_known_builds(const Store& store, const std::string& path);

}  // namespace ophist::catalog_tool
