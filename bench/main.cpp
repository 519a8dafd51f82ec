#include <filesystem>
#include <iostream>
#include <map>

#include "generate.hpp"
#include "ophist/load.hpp"
#include "ophist/print.hpp"
#include "peer/peer.hpp"
#include "suites.hpp"
#include "system.hpp"

namespace ophist::bench {
namespace {

constexpr std::string_view kUsage = R"(usage: ophist-bench [HISTORY] [OPTION...]

HISTORY is any file or directory of ops. Without one, a history is generated.

  --graph FILE     a text GraphDef, instead of a generated one
  --binary FILE    a binary OpList to time as well
  --seed N         for what is generated (1)
  --features       time every feature at four sizes, instead of against the peer
  --only TEXT      only the rows whose names have this in them
  --seconds N      to spend on each row (1)
  --json           print JSON, not a table
  --chart FILE     also write a chart, as SVG
)";

using Options = std::map<std::string, std::string>;

// The history is under the empty name.
Options parse_options(const std::vector<std::string>& words) {
  Options options = {{"--graph", ""}, {"--binary", ""},   {"--seed", "1"},
                     {"--only", ""},  {"--seconds", "1"}, {"--chart", ""}};
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (word == "--json" || word == "--features") {
      options[word] = "yes";
    } else if (word[0] != '-') {
      options[""] = word;
    } else if (options.count(word) != 0 && i + 1 < words.size()) {
      options[word] = words[++i];
    } else {
      throw std::runtime_error(std::string(kUsage));
    }
  }
  return options;
}

Inputs gather_inputs(Options& options) {
  const auto seed = static_cast<std::uint32_t>(std::stoul(options["--seed"]));
  Inputs inputs;
  if (options[""].empty()) {
    inputs.history = generate_history(1500, seed);
  } else {
    const Store store = must(load(options[""]));
    require(!store.histories().empty(), options[""] + " has ops");
    inputs.history = must(to_text(store));
    if (std::filesystem::is_directory(store.sources()[0])) inputs.directory = store.sources()[0];
  }
  if (!options["--binary"].empty()) inputs.binary = read_file(options["--binary"]);
  inputs.graph =
      options["--graph"].empty() ? generate_graph(5000, seed) : read_file(options["--graph"]);
  inputs.only = options["--only"];
  inputs.seconds = std::stod(options["--seconds"]);
  return inputs;
}

void run(Options options) {
  const Inputs inputs = gather_inputs(options);
  Report report;
  report.setting = processor_name() + ", compiler " __VERSION__ ", " +
                   (peer_version().empty() ? "no peer" : peer_version()) + ", a history of " +
                   std::to_string(inputs.history.size()) + " bytes";
  (options["--features"].empty() ? run_versus : run_features)(inputs, report);
  std::cout << (options["--json"].empty() ? to_table(report) : to_json(report));
  if (!options["--chart"].empty()) write_file(options["--chart"], to_chart(report));
}

}  // namespace
}  // namespace ophist::bench

int main(int argc, char** argv) {
  try {
    ophist::bench::run(ophist::bench::parse_options({argv + 1, argv + argc}));
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what();
    return 2;
  }
}
