// A copy of a model that an older release runs.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ophist/model_check.hpp"

namespace ophist {

struct FixRequest {
  Release release;
  std::string output;      ///< A directory if the model was loaded from one, else a file.
  bool overwrite = false;  ///< Whether `output` may exist. It may never be the model itself.
  CheckOptions options = {};
};

struct FixReport {
  struct Removed {
    std::string op;
    std::string attr;
    std::size_t count = 0;
  };
  std::vector<Removed> removed;
  /// The model is the file of a SavedModel, and the variables or assets beside it were not copied.
  bool left_variables = false;
  /// What dropping attrs cannot mend. If there is any, nothing was written.
  std::vector<ModelProblem> obstacles;
};

/// Writes a copy without the default-valued attrs that the release lacks. Every other byte is kept.
Result<FixReport> fix_model(const Model& model, const Store& releases, const FixRequest& request);

}  // namespace ophist
