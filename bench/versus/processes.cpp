// The whole command, from its start to its exit.
#include <filesystem>

#include "inputs/generate.hpp"
#include "inputs/respell.hpp"
#include "ophist/ophist.hpp"
#include "peer/peer.hpp"
#include "system.hpp"
#include "versus/contest.hpp"

namespace ophist::bench {
namespace {

Work process(std::vector<std::string> words) {
  return [words = std::move(words)] { return run_process(words); };
}

void large_history(const std::string& history, Contest& contest) {
  const Row row{"Process: dtypes from 25 MB, distinct names", kTextFormat};
  if (!contest.wants(row.work)) return;
  const std::string large =
      multiplied(history, std::max<std::size_t>(25'000'000 / history.size(), 1));
  const Scratch scratch;
  const std::string path = scratch.save("large.pbtxt", large);
  const Store store = must(parse(large));
  const std::string op(store.histories()[0].name());
  contest.time(row, process({OPHIST_COMMAND, "dtypes", op, "--db", path}),
               if_peer(process({OPHIST_PEER_PARSE, path})));
}

void large_model(Contest& contest) {
  const Row row{"Process: peak memory to check a 1 GB binary model", "the model's size"};
  if (!contest.wants(row.work)) return;
  const Scratch scratch;
  const std::string model = scratch.path("model.pb");
  write_binary_weights(model, 1000, 1'000'000);
  run_process({OPHIST_PEAK_MEMORY, scratch.path("peak"), OPHIST_COMMAND, "check", model});
  contest.record(row, Versus::Unit::kBytes, std::stoul(read_file(scratch.path("peak"))),
                 std::filesystem::file_size(model));
}

}  // namespace

void add_process_rows(const Inputs& inputs, Contest& contest) {
  contest.time({"Process: dtypes from the catalog", "an empty program"},
               process({OPHIST_COMMAND, "dtypes", "Conv2D", "--at", "2.15"}),
               process({OPHIST_EMPTY}));
  large_history(inputs.history, contest);
  large_model(contest);
}

}  // namespace ophist::bench
