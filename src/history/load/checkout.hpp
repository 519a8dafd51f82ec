// The release that a TensorFlow checkout is at.
#pragma once

#include <optional>
#include <string>

#include "base/files.hpp"
#include "ophist/store.hpp"

namespace ophist::detail {

/// Whatever the checkout does not say is empty or 0.
struct Checkout {
  std::string ops_path;
  std::string version;
  std::int32_t graphdef_version = 0;
  DTypeMask dtypes;
};

/// The `core/ops` of the checkout that `path` is the top, `tensorflow`, `core` or `core/ops` of.
std::optional<std::string> find_ops_directory(const std::string& path);

Result<Checkout> read_checkout(const std::string& ops_directory, FileReader& reader);

}  // namespace ophist::detail
