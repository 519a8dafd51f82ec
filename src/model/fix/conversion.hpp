// Makes the copy of a model in memory: checks the model, plans from what the check finds, edits,
// and then checks the copy, unless the first check has told all about it.
#pragma once

#include <optional>
#include <string>

#include "ophist/fix.hpp"

namespace ophist::detail {

struct Converted {
  FixReport report;
  std::optional<std::string>
      copy;  ///< Empty if nothing had to change. Of no use if there are obstacles.
};

/// It may throw std::bad_alloc.
Result<Converted> convert_model(const Model& model, const Store& releases,
                                const FixRequest& request);

}  // namespace ophist::detail
