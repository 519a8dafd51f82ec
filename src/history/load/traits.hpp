#pragma once

#include <optional>
#include <string_view>

#include "ophist/store.hpp"

namespace ophist::detail {

/// As release_traits(), but empty where that fails.
std::optional<ReleaseTraits> traits_of_label(std::string_view label);

}  // namespace ophist::detail
