// Which releases run a model, and why the others do not.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "ophist/model_file.hpp"
#include "ophist/result.hpp"
#include "ophist/rule.hpp"
#include "ophist/select.hpp"
#include "ophist/store.hpp"

namespace ophist {

/// What the strictest loader makes of every node and every function. From best to worst.
enum class Verdict {
  kOk,       ///< The release's op definitions accept the model.
  kRisky,    ///< It loads, but ignores an attr that is not at its default.
  kFixable,  ///< It fails as it is, and fix_model() succeeds.
  kFails,
};

/// Whether TensorFlow Serving's loader, the most lenient one, runs the model. From best to worst.
enum class Runs {
  kYes,
  kUnknown,  ///< Nothing is known against it, but a kernel is not known or depends on the machine.
  kNo,       ///< It fails to load, or fails when it is run.
};

/// "ok", "risky", "fixable" or "fails".
[[nodiscard]] std::string_view to_string(Verdict verdict) noexcept;
/// "yes", "unknown" or "no".
[[nodiscard]] std::string_view to_string(Runs runs) noexcept;

/// Who has to be able to run a model.
enum class Loaders { kAll, kServing };

/// What a model, or one of its problems alone, means in one release.
struct ReleaseOutcome {
  Verdict verdict = Verdict::kOk;
  Runs runs = Runs::kYes;
  /// There is something to mend, which may be a missing kernel, and fix_model() mends it. Where one
  /// problem stops a fix in every release, rewrites are not tried on the model's other problems.
  bool fix_helps = false;
  /// There is something that fix_model() cannot get past.
  bool stops_fix = false;
  /// The release is inferred and its neighbours disagree. The verdict is the worse one's, but
  /// kFails takes a problem that both have.
  bool is_maybe = false;

  /// Whether there is nothing to say against it.
  [[nodiscard]] bool is_clear() const noexcept {
    return verdict == Verdict::kOk && runs == Runs::kYes;
  }
  /// Whether nothing is known to stop those loaders.
  [[nodiscard]] bool passes(Loaders loaders = Loaders::kAll) const noexcept {
    return runs != Runs::kNo && (verdict == Verdict::kOk || loaders == Loaders::kServing);
  }
};

/// One cause, however many nodes have it.
struct ModelProblem {
  Rule rule = Rule::kUnknownOp;
  std::string op;
  std::string attr;  ///< Empty if it is not about one.
  std::string message;
  std::string node;      ///< The first that has it. Empty if it is not about a node.
  std::string function;  ///< The one whose body has it, or empty.
  std::size_t count = 0;
  std::vector<Verdict> verdicts;     ///< What this problem alone means, by Release::index().
  std::vector<Release> accepted_by;  ///< The releases that have the op and do not object to this.
  std::vector<ReleaseOutcome> outcomes;  ///< `verdicts` in full.
  Remedy remedy = Remedy::kNone;
  Location location;  ///< Of the first use of a field that a release cannot parse.

  /// For a release of the store that was checked, or one inferred from those.
  [[nodiscard]] ReleaseOutcome in(const ReleaseChoice& release) const noexcept;
};

/// It has views of the store's releases, and none of the model.
struct CheckReport {
  std::vector<Verdict> verdicts;  ///< By Release::index().
  std::vector<ModelProblem> problems;
  std::vector<ReleaseOutcome> outcomes;  ///< `verdicts` in full.

  /// For a release of the store that was checked, or one inferred from those.
  [[nodiscard]] ReleaseOutcome in(const ReleaseChoice& release) const noexcept;
  /// Whether the model passes in every one of `releases`; if that is empty, in any release.
  [[nodiscard]] bool passes(const std::vector<ReleaseChoice>& releases = {},
                            Loaders loaders = Loaders::kAll) const noexcept;
};

/// How many releases check_model() can take at once.
inline constexpr std::size_t kMaxCheckedReleases = 256;

/// How many inputs and outputs the different kinds of node in a model may have between them: this
/// many, and some more for each byte. Only a short model that names very wide ops can have more.
inline constexpr std::size_t kPortsInAnyModel = std::size_t{1} << 22;
inline constexpr std::size_t kPortsPerModelByte = 8;

struct CheckOptions {
  /// Each stands in wherever a release lacks its name, or has it only for TensorFlow's own tests.
  std::vector<Op> custom_ops = {};
  /// Where to look for the default of an attr that neither the model nor any release declares.
  const Store* more_defaults = nullptr;
  /// With a GPU, a node that has only a CPU kernel runs on the CPU.
  Device device = Device::kCpu;
  /// The signatures that have to run. Empty for all of them.
  std::vector<std::string> signatures = {};
  /// Attrs, each as "OP.ATTR", that a release may do without whatever their value.
  std::vector<std::string> drop_attrs = {};
};

/// Checks the model against every release of `releases`, in time linear in its size.
Result<CheckReport> check_model(const Model& model, const Store& releases,
                                const CheckOptions& options = {});
/// The report would have views of a store that is gone.
Result<CheckReport> check_model(const Model& model, const Store&& releases,
                                const CheckOptions& options = {}) = delete;

}  // namespace ophist
