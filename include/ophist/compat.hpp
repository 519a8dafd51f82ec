// Do the current ops still load every graph that their history did? If so, record them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ophist/op_list.hpp"
#include "ophist/result.hpp"
#include "ophist/rule.hpp"
#include "ophist/store.hpp"

namespace ophist {

struct CompatOptions {
  /// If set, only the ops whose name matches this glob count, in the history too.
  std::string name = {};
  /// As in ValidateOptions, for the ops that are new or changed.
  bool allow_unknown = false;
};

/// The names are sorted. An op with problems is still listed as added or changed.
struct CompatReport {
  std::vector<std::string> added;
  std::vector<std::string> changed;
  std::vector<Problem> problems;
};

/// `current` is all the ops there are now. Those that are new or changed are validated too.
/// A new op whose name starts with `_` is internal, and is passed over as TensorFlow does.
///
/// A check that could not fail is an error: one in which no op counts, or against a history that is
/// empty or was read from a file of `current`. To say where a removed op was, this reads the
/// history's source_paths() again.
Result<CompatReport> check_compat(const std::vector<OpList>& current, const Store& history,
                                  const CompatOptions& options = {});

struct UpdateRequest {
  std::vector<std::string> files;  ///< The current ops, as OpList::load_all() takes them.
  /// A directory, one file or a checkout. If it is not there it is started: as one file if its
  /// name ends in `.pbtxt`, and else as a directory.
  std::string history;
  /// If set, it gets all current ops, sorted, and keeps its comments. It may be in `files`.
  std::string ops_file = {};
  bool dry_run = false;
  CompatOptions options = {};
  /// Replaces `ops_file` even if it is not a text list of current ops.
  bool overwrite = false;
  /// Called once, with the locked directory, before waiting for another update. It must not throw.
  std::function<void(const std::string&)> on_wait = {};
};

struct UpdateReport {
  CompatReport compat;
  std::string history;             ///< For a checkout, the history found in it.
  bool is_new = false;             ///< The history was not there before, or was empty.
  std::vector<std::string> files;  ///< Those that were written, or in a dry run would be.
};

/// check_compat(), and if it finds no problem, adds what is new to the history. Each file is
/// replaced atomically, and updates of one history wait for each other. After an error or an
/// interruption, the same call finishes the job.
Result<UpdateReport> update_history(const UpdateRequest& request);

}  // namespace ophist
