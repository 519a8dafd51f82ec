#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "ophist/compat.hpp"

namespace ophist::detail {

using WriteFile = std::function<Status(const std::string& path, std::string_view bytes)>;

/// update_history(), with the writing of each file left to `write`.
Result<UpdateReport> update_history(const UpdateRequest& request, const WriteFile& write);

}  // namespace ophist::detail
