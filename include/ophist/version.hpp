#pragma once

#include <string_view>

namespace ophist {

inline constexpr std::string_view kVersion = "0.2.0";

}  // namespace ophist
