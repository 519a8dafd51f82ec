// Apart from snapshot.cpp, so that a program that only reads links no code for writing files.
#include <algorithm>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/platform.hpp"
#include "base/replace_file.hpp"
#include "ophist/snapshot.hpp"
#include "ops/snapshot.hpp"

namespace ophist {
namespace detail {
namespace {

// Whether `path` is one of the op lists that the store was read from.
bool is_op_source(const Store& store, const std::string& path) {
  const auto holds = [&](const std::string& source) { return is_within(path, source); };
  if (path_kind(path) != PathKind::kFile ||
      std::none_of(store.source_paths().begin(), store.source_paths().end(), holds)) {
    return false;
  }
  FileReader files;
  const auto bytes = files.read(path);
  return !bytes || !is_snapshot(*bytes);
}

}  // namespace
}  // namespace detail

Status save_snapshot(const Store& store, std::string_view path, const SaveOptions& options) {
  return detail::guarded([&]() -> Status {
    if (detail::is_op_source(store, std::string(path))) {
      return detail::file_error(ErrorCode::kBadRequest, path,
                                "the snapshot would replace its own source");
    }
    const auto bytes = to_snapshot(store);
    if (!bytes) return bytes.error();
    if (options.overwrite) return detail::replace_file(std::string(path), {*bytes});
    return detail::replace_file_of_kind(std::string(path), {*bytes},
                                        {"a snapshot", detail::is_snapshot});
  });
}

}  // namespace ophist
