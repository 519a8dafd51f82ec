#pragma once

#include <vector>

#include "ophist/load.hpp"

namespace ophist::detail {

enum class Labelling {
  kAsGiven,     ///< A source with no label is a history.
  kAllReleases  ///< A source with no label must say its own.
};

Result<Store> load_sources(const std::vector<Source>& sources, Labelling labelling);

}  // namespace ophist::detail
