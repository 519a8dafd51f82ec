// Do the current ops still load every graph that their history did? If so, record them.
#pragma once

#include <string>
#include <vector>

#include "ophist/op_list.hpp"
#include "ophist/result.hpp"
#include "ophist/rule.hpp"
#include "ophist/store.hpp"

namespace ophist {

/// The names are sorted. An op with problems is still listed as added or changed.
struct CompatReport {
  std::vector<std::string> added;
  std::vector<std::string> changed;
  std::vector<Problem> problems;
};

/// `current` is all the ops there are now. Those that are new or changed are validated too.
/// A new op whose name starts with `_` is internal, and is passed over as TensorFlow does.
/// To say where a removed op was, this reads the history's sources() again.
Result<CompatReport> check_compat(const std::vector<OpList>& current, const Store& history);

struct UpdateRequest {
  std::vector<std::string> files;  ///< The current ops.
  /// A directory, one file or a checkout. If it is not there it is started: as one file if its
  /// name ends in `.pbtxt`, and else as a directory.
  std::string history;
  std::string ops_file = {};  ///< If set, it gets all current ops, sorted. It may be in `files`.
  bool dry_run = false;
};

struct UpdateReport {
  CompatReport compat;
  std::string history;             ///< For a checkout, the history found in it.
  bool is_new = false;             ///< The history was not there before.
  std::vector<std::string> files;  ///< Those that were written, or in a dry run would be.
};

/// check_compat(), and if it finds no problem, adds what is new to the history. Each file is
/// replaced atomically, and updates of one history wait for each other. After an error or an
/// interruption, the same call finishes the job.
Result<UpdateReport> update_history(const UpdateRequest& request);

}  // namespace ophist
