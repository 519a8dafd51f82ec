// Loading a large text file a window at a time. The system takes longer to supply fresh memory for
// all of such a file than it takes to parse it.
#pragma once

#include <optional>
#include <string>

#include "ophist/store.hpp"

namespace ophist::detail {

/// A shortcut for load_alone(). It is empty unless `path` is a large, valid text OpList whose
/// definitions start their lines with `op {`. The caller then reads the file whole, and so finds
/// any error with its place.
std::optional<Store> load_large_text(const std::string& path);

}  // namespace ophist::detail
