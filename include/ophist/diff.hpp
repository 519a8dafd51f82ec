// What changed between two definitions, or two releases.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ophist/result.hpp"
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
    kOther,  ///< Control outputs, full types, handle data, or fields that this build does not know.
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

struct ReleaseDiff {
  struct ChangedOp {
    std::string op;
    std::vector<Change> changes;
  };
  std::vector<std::string> added;
  std::vector<std::string> removed;
  std::vector<ChangedOp> changed;
};

/// Between two releases of `store`. Each list is sorted by name.
Result<ReleaseDiff> diff(const Store& store, Release from, Release to);

struct LogEntry {
  Op op;
  std::vector<Release> releases;  ///< Those that have this version.
  std::vector<Change> changes;    ///< From the version before. None for the first.
};

/// One entry for each version, oldest first.
Result<std::vector<LogEntry>> change_log(History history);

}  // namespace ophist
