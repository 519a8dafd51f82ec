// The catalog in the form that is kept for review: two files in one directory.
//
//   ops.pbtxt        Each distinct definition once, by op and then oldest first.
//   releases.pbtxt   For each release, its traits and how it differs from the one before.
#pragma once

#include <string>
#include <vector>

#include "ophist/result.hpp"
#include "ophist/store.hpp"

namespace ophist::catalog_tool {

struct ReleaseText {
  std::string label;
  ReleaseTraits traits;
  std::string ops;  ///< Its whole op list.
};

/// A directory without the two files has no releases.
Result<std::vector<ReleaseText>> read_source(const std::string& directory);

Result<Store> build_store(const std::vector<ReleaseText>& releases);

Status write_source(const Store& store, const std::string& directory);

}  // namespace ophist::catalog_tool
