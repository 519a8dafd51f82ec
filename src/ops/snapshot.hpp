#pragma once

#include <string_view>

#include "ophist/result.hpp"
#include "ophist/store.hpp"

namespace ophist::detail {

/// Whether the bytes start as a snapshot does, sound or not.
bool is_snapshot(std::string_view bytes);

/// As open_snapshot(), but the store has its own copy. Errors call the bytes `name`.
Result<Store> copy_snapshot(std::string_view bytes, std::string_view name);

}  // namespace ophist::detail
