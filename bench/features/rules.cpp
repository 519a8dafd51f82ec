// Validity, compatibility and updates.
#include <algorithm>

#include "features/column.hpp"
#include "ophist/ophist.hpp"

namespace ophist::bench {
namespace {

// Without the last version of each op, so that every current op is new or changed.
std::string earlier_versions(const Store& store) {
  std::vector<Op> earlier;
  for (const History chain : store.histories()) {
    for (std::size_t version = 1; version < chain.size(); ++version) {
      earlier.push_back(chain.at(version));
    }
  }
  return must(to_text(earlier));
}

// The last version of each op that passes, or an update would stop before it made any text.
std::string passing_versions(const Store& store, const CompatReport& report) {
  std::vector<std::string> failing;
  for (const Problem& problem : report.problems) failing.push_back(problem.op);
  std::sort(failing.begin(), failing.end());
  std::vector<Op> passing;
  for (const History chain : store.histories()) {
    const bool fails = std::binary_search(failing.begin(), failing.end(), chain.name());
    if (const Op op = chain.at(chain.size() - (fails ? 1 : 0))) passing.push_back(op);
  }
  return must(to_text(passing));
}

}  // namespace

void add_rule_features(Column& column) {
  const Store& store = column.store;
  const std::string before = column.scratch.save("before.pbtxt", earlier_versions(store));
  const std::string current =
      column.scratch.save("ops.pbtxt", must(to_text(must(select_ops(store, "latest")))));
  std::vector<OpList> lists;
  lists.push_back(must(OpList::load(current)));
  const Store history = must(load(before));
  column.time("validate", [&] { return must(validate(lists[0])).size(); }, {"validate", current});
  column.time("compat, all changed",
              [&] { return must(check_compat(lists, history)).changed.size(); },
              {"compat", current, "--db", before});

  const std::string passing = column.scratch.save(
      "passing.pbtxt", passing_versions(store, must(check_compat(lists, history))));
  const UpdateRequest request{{passing}, before, "", true};
  column.time("update, dry run", [&] { return must(update_history(request)).files.size(); },
              {"update", passing, "--db", before, "--dry-run"});
}

}  // namespace ophist::bench
