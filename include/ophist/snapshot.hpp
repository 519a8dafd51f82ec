// A store as bytes that open without parsing. load() also opens a snapshot file.
#pragma once

#include <string>
#include <string_view>

#include "ophist/result.hpp"
#include "ophist/store.hpp"

namespace ophist {

/// The same input gives the same bytes on every platform.
Result<std::string> to_snapshot(const Store& store);

struct SaveOptions {
  bool overwrite = false;  ///< Whether it may replace a file that is not a snapshot.
};

/// Writes to_snapshot() to a file, atomically. It never replaces one of the store's own op lists.
Status save_snapshot(const Store& store, std::string_view path, const SaveOptions& options = {});

/// Checks `bytes` and uses them in place, at any alignment, so they must outlive the store and
/// not change. parse() makes a copy instead.
Result<Store> open_snapshot(std::string_view bytes);
template <class String, class = detail::IfTemporaryString<String>>
Result<Store> open_snapshot(String&& temporary) = delete;

}  // namespace ophist
