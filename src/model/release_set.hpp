#pragma once

#include <bitset>

#include "ophist/model_check.hpp"

namespace ophist::detail {

/// Bit n stands for the release with index n. Every check works on sets, never on one release.
using ReleaseSet = std::bitset<kMaxCheckedReleases>;

}  // namespace ophist::detail
