// What changed between two definitions, or two releases.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ophist/kernels.hpp"
#include "ophist/result.hpp"
#include "ophist/select.hpp"
#include "ophist/store.hpp"

namespace ophist {

struct Change {
  /// What it is a change to.
  enum class Part { kOp, kAttr, kInput, kOutput };

  enum class Kind {
    kAdded,
    kRemoved,
    kRenamed,
    kRetyped,
    kReordered,  ///< The attrs, inputs or outputs, with no `name`; or one attr's allowed values.
    kDTypesGained,
    kDTypesLost,
    kStringsGained,
    kStringsLost,
    kRestricted,    ///< From any value to just `values`.
    kUnrestricted,  ///< From just `values` to any.
    kDefault,
    kMinimum,
    kFlag,
    kDeprecation,
    kDocs,
    kOther,  ///< Any other field, such as control outputs or one that this build does not know.
  };

  Part part = Part::kOp;
  Kind kind = Kind::kOther;
  std::string name;    ///< Of the attr, arg or flag; the new one after a rename.
  std::string before;  ///< As summarize() puts it. Empty for what was not there.
  std::string after;
  std::vector<std::string> values;  ///< Enum names of dtypes, or strings.
  /// Whether every graph that was valid before still loads and means the same.
  bool compatible = true;
};

/// A stable id, such as "attr" or "dtypes-gained".
[[nodiscard]] std::string_view to_string(Change::Part part) noexcept;
[[nodiscard]] std::string_view to_string(Change::Kind kind) noexcept;
/// The change in a few words, such as "T gains bfloat16".
[[nodiscard]] std::string to_string(const Change& change);

/// Empty just when the two are identical(). They may come from different stores.
Result<std::vector<Change>> diff(Op from, Op to);

/// Some dtypes of one type attr that gained or lost their kernel.
struct KernelChange {
  std::string op;
  std::string attr;  ///< Empty for an op that has no type attr. So is `dtypes` then.
  DTypeMask dtypes;
  Device device = Device::kCpu;
  HasKernel now = HasKernel::kYes;
};

/// The change in a few words, such as "T gains a CPU kernel for bfloat16".
[[nodiscard]] std::string to_string(const KernelChange& change);

struct KernelDiff {
  Device device = Device::kCpu;
  /// The releases that were compared: the outermost with known kernels in the range that was asked
  /// for. Both are absent if the range does not have two.
  Release from;
  Release to;
  std::vector<KernelChange> changes;  ///< In the ops that both have, sorted by op.
};

/// Where a side is an inferred release, a change is sure only if it holds for each neighbour.
struct OpDiff {
  std::vector<Change> changes;
  std::vector<Change> maybe;
  std::vector<KernelDiff> kernels;  ///< One for each device. None unless both sides are releases.
};

Result<OpDiff> diff(History history, const Selection& from, const Selection& to);

/// Each list is sorted by name. An op that Release::may_omit() is neither added nor removed.
struct ReleaseDiff {
  struct ChangedOp {
    std::string op;
    std::vector<Change> changes;
  };
  std::vector<std::string> added;
  std::vector<std::string> removed;
  std::vector<ChangedOp> changed;
  std::vector<std::string> maybe_added;
  std::vector<std::string> maybe_removed;
  std::vector<ChangedOp> maybe_changed;
  std::vector<KernelDiff> kernels;  ///< One for each device.
};

/// Between two releases of `store`.
Result<ReleaseDiff> diff(const Store& store, Release from, Release to);
Result<ReleaseDiff> diff(const Store& store, const ReleaseChoice& from, const ReleaseChoice& to);

struct LogEntry {
  Op op;
  std::vector<Release> releases;  ///< Those that have this version.
  std::vector<Change> changes;    ///< From the version before. None for the first.
};

/// One entry for each version, oldest first.
Result<std::vector<LogEntry>> change_log(History history);

/// Each step between releases with known kernels at which the op's changed, oldest first.
Result<std::vector<KernelDiff>> kernel_log(History history);

}  // namespace ophist
