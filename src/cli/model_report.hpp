// What check and fix share.
#pragma once

#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "ophist/model_check.hpp"
#include "ophist/op_list.hpp"

namespace ophist::cli {

/// What the options say about a check.
struct CheckSetup {
  std::vector<OpList> custom_lists;  ///< What `options` has views of.
  CheckOptions options;
  std::vector<ReleaseChoice> releases;  ///< Those of --at, oldest first, or else all.
};

Result<CheckSetup> load_setup(const Arguments& arguments, const Store& store);

/// Says what is taken for granted about a release that the database knows little of.
void note_assumptions(const std::vector<ReleaseChoice>& releases, Output& out);

/// The labels, with runs of the store's releases as ranges.
std::string releases_text(const Store& store, const std::vector<ReleaseChoice>& releases);

/// The problems that mean something in the release.
Json problems_json(const std::vector<ModelProblem>& problems, const ReleaseChoice& release);

/// Prints nothing if the problem means nothing in any of the releases.
void print_problem(const ModelProblem& problem, const Store& store,
                   const std::vector<ReleaseChoice>& releases, Output& out);

}  // namespace ophist::cli
