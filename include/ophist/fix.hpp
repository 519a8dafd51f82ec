// A copy of a model that an older release runs, with the same results.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "ophist/model_check.hpp"

namespace ophist {

struct FixRequest {
  /// For an inferred release, ReleaseChoice::older.
  Release release;
  std::string output = {};  ///< A directory if the model was loaded from one, else a file.
  bool overwrite = false;   ///< Whether `output` may exist. It may never be the model itself.
  CheckOptions options = {};
  /// For an inferred release, ReleaseChoice::newer. The copy suits both as far as it can.
  Release newer = {};
  /// Whether to leave out functions that the graph never calls, if only they stand in the way.
  bool drop_unused = false;
  /// Asked often while the copy is written. If it says yes, nothing is left and the call fails.
  std::function<bool()> is_cancelled = {};
};

struct FixReport {
  /// An attr that the release lacks.
  struct Removed {
    std::string op;
    std::string attr;
    std::size_t count = 0;  ///< Of nodes.
    std::string reason;     ///< Why the result is kept.
  };

  /// Nodes that were replaced by others.
  struct Rewritten {
    std::string op;
    std::string adapter;  ///< Its name in the manual's table.
    std::string reason;
    std::size_t count = 0;
    std::string node;      ///< One of them,
    std::string function;  ///< and the function that has it, or empty.
  };

  /// A field of a text model that the release cannot parse and does not need.
  struct RemovedField {
    std::string field;  ///< With the one around it, as in "node.experimental_type".
    std::size_t count = 0;
  };

  std::vector<Removed> removed;
  std::vector<Rewritten> rewritten;
  std::vector<RemovedField> removed_fields;
  std::vector<std::string> dropped_functions;
  /// The model is the file of a SavedModel, and the variables or assets beside it were not copied.
  bool left_variables = false;
  /// The model has a `fingerprint.pb`, which would not describe the copy and was left out.
  bool left_fingerprint = false;

  /// Whether the copy runs. kNo if there is none.
  Runs runs = Runs::kNo;
  /// What may still be wrong with the copy: problems that only one neighbour of an inferred release
  /// has, and kernels that may not be there.
  std::vector<ModelProblem> doubts;

  /// What no rewrite is known to mend. If there is any, there is no copy.
  std::vector<ModelProblem> obstacles;
  /// FixRequest::drop_unused would get past them all.
  bool obstacles_are_unused = false;
  /// If there are obstacles, the oldest later release that has none, or else the newest earlier
  /// one. Absent if there is neither.
  Release alternative;

  [[nodiscard]] bool changes_anything() const noexcept {
    return !removed.empty() || !rewritten.empty() || !removed_fields.empty() ||
           !dropped_functions.empty();
  }
};

/// Writes a copy with the fewest rewrites that make the release run it. Every other byte is kept.
/// The report has views of `releases`.
Result<FixReport> fix_model(const Model& model, const Store& releases, const FixRequest& request);
Result<FixReport> fix_model(const Model& model, const Store&& releases,
                            const FixRequest& request) = delete;

struct FixedModel {
  FixReport report;
  std::string bytes;  ///< Of the model's own file, in its encoding. Empty if there are obstacles.
};

/// As fix_model(), but it writes nothing, and so ignores FixRequest::output.
Result<FixedModel> fix_model_in_memory(const Model& model, const Store& releases,
                                       const FixRequest& request);
Result<FixedModel> fix_model_in_memory(const Model& model, const Store&& releases,
                                       const FixRequest& request) = delete;

}  // namespace ophist
