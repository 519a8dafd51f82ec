// Checking current ops against a history and recording them, beside only loading the two.
#include "ophist/ophist.hpp"
#include "system.hpp"
#include "versus/contest.hpp"

namespace ophist::bench {
namespace {

constexpr const char* kLoadingBoth = "loading the two";

std::string latest_ops(const Store& store) {
  return must(to_text(must(select_ops(store, "latest"))));
}

void compat(const std::string& history, Contest& contest) {
  const Row row{"Check current ops against the history", kLoadingBoth};
  if (!contest.wants(row.work)) return;
  const Store store = must(parse(history));
  const std::string current = latest_ops(store);
  std::vector<OpList> lists;
  lists.push_back(must(OpList::parse(current)));
  contest.time(
      row, [&] { return must(check_compat(lists, store)).changed.size(); },
      [&] { return must(parse(history)).size_in_bytes() + must(parse(current)).size_in_bytes(); });
}

void dry_run(Contest& contest, const std::string& work, const std::string& ops_text,
             const std::string& history_text, bool as_directory) {
  if (!contest.wants(work)) return;
  const Scratch scratch;
  const std::string ops = scratch.save("ops.pbtxt", ops_text);
  const Store store = must(parse(history_text));
  const std::string history = as_directory ? save_history_files(scratch, "history", store)
                                           : scratch.save("history.pbtxt", history_text);
  const UpdateRequest request{{ops}, history, "", true};
  contest.time(
      {work, kLoadingBoth}, [&] { return must(update_history(request)).files.size(); },
      [&] { return must(load(history)).size_in_bytes() + must(load(ops)).size_in_bytes(); });
}

// The history without one op in fifty, so that an update has something to record.
std::string without_some_ops(const Store& store) {
  std::string text;
  std::size_t count = 0;
  for (const History chain : store.histories()) {
    if (++count % 50 != 0) text += must(to_text(chain));
  }
  return text;
}

void updates(const Inputs& inputs, Contest& contest) {
  const std::string of_file = "Update a history file, dry run";
  const std::string of_directory = "Update a history directory, dry run";
  if (!contest.wants_any({of_file, of_directory})) return;
  const Store store = must(parse(inputs.history));
  const bool is_given = !inputs.ops.empty() && !inputs.ops_history.empty();
  const std::string ops = is_given ? inputs.ops : latest_ops(store);
  const std::string history = is_given ? inputs.ops_history : without_some_ops(store);
  dry_run(contest, of_file, ops, history, /*as_directory=*/false);
  dry_run(contest, of_directory, ops, history, /*as_directory=*/true);
}

}  // namespace

void add_rule_rows(const Inputs& inputs, Contest& contest) {
  compat(inputs.history, contest);
  updates(inputs, contest);
}

}  // namespace ophist::bench
