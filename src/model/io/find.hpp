// Finding a model's file, and recognising the formats that people take for one.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ophist/result.hpp"

namespace ophist::detail {

/// Whether a SavedModel's directory may call its model this.
bool is_model_file_name(std::string_view name);

struct ModelPath {
  std::string file;
  std::string directory;  ///< The SavedModel that holds the file, if it was found through that.
};

/// The numbered directories of a Serving directory, lowest first. For any other path, just that.
Result<std::vector<std::string>> serving_versions(const std::string& path);

/// A Serving directory stands for its highest version, which is the one that Serving loads.
Result<ModelPath> find_model(const std::string& path);

/// Fails, with what to do, if a file that starts with `head` is a model in another format.
Status check_not_foreign(std::string_view head, std::string_view name);

}  // namespace ophist::detail
