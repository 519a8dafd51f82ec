// Which releases run a model, and why the others do not.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "ophist/model_file.hpp"
#include "ophist/result.hpp"
#include "ophist/rule.hpp"
#include "ophist/store.hpp"

namespace ophist {

/// From best to worst.
enum class Verdict {
  kOk,       ///< The release's op definitions accept the model.
  kRisky,    ///< It loads, but ignores an attr that is not at its default.
  kFixable,  ///< It fails as it is, and loads after fix_model().
  kFails,
};

/// "ok", "risky", "fixable" or "fails".
[[nodiscard]] std::string_view to_string(Verdict verdict) noexcept;

/// One cause, however many nodes have it.
struct ModelProblem {
  Rule rule = Rule::kUnknownOp;
  std::string op;
  std::string attr;  ///< Empty if it is not about one.
  std::string message;
  std::string node;      ///< The first that has it. Empty if it is about the whole graph.
  std::string function;  ///< The one whose body has that node, or empty.
  std::size_t count = 0;
  std::vector<Verdict> verdicts;     ///< What this problem alone means, by Release::index().
  std::vector<Release> accepted_by;  ///< The releases that have the op and do not object to this.
};

struct CheckReport {
  std::vector<Verdict> verdicts;  ///< By Release::index().
  std::vector<ModelProblem> problems;
};

/// How many releases check_model() can take at once.
inline constexpr std::size_t kMaxCheckedReleases = 256;

struct CheckOptions {
  std::vector<Op> custom_ops = {};  ///< Each stands in wherever a release lacks its name.
  /// Where to look for the default of an attr that neither the model nor any release declares.
  const Store* more_defaults = nullptr;
};

/// Checks every node against every release of `releases`. Op definitions cannot tell whether a
/// device has a kernel for a node.
Result<CheckReport> check_model(const Model& model, const Store& releases,
                                const CheckOptions& options = {});

}  // namespace ophist
