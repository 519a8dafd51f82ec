// The files of a SavedModel's directory: listing them, and replacing those of an older copy.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/platform.hpp"
#include "base/staging.hpp"
#include "ophist/result.hpp"

namespace ophist::detail {

inline constexpr std::string_view kFingerprintFile = "fingerprint.pb";

struct DirectoryEntry {
  std::string name;  ///< From the top of the listing, such as "variables/variables.index".
  bool is_directory = false;
  FileStamp stamp;
};

/// All that is under `directory`, sorted, each directory before what it holds. Links are followed,
/// so that a copy stands on its own. Fails for what cannot be copied to `output`.
Result<std::vector<DirectoryEntry>> list_for_copy(const std::string& directory,
                                                  const std::string& output);

/// Whether `path` is a directory that is empty or holds a SavedModel.
bool is_replaceable_directory(const std::string& path);

/// Makes `fresh` the directory `output`. Of what was there, the old model's own files and those
/// that `fresh` also has are deleted, and all others are kept.
Status replace_saved_model(Staged& fresh, const std::string& output);

}  // namespace ophist::detail
