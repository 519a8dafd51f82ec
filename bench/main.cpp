#include <filesystem>
#include <iostream>
#include <map>

#include "inputs/generate.hpp"
#include "ophist/load.hpp"
#include "ophist/pbtxt.hpp"
#include "ophist/print.hpp"
#include "peer/peer.hpp"
#include "suites.hpp"
#include "system.hpp"

namespace ophist::bench {
namespace {

constexpr std::string_view kUsage = R"(usage: ophist-bench [HISTORY] [OPTION...]

HISTORY is any file or directory of ops. Without one, a history is generated.

Inputs:
  --graph FILE        a text GraphDef, instead of a generated one
  --binary FILE       a binary OpList
  --ops FILE          a text OpList that has descriptions
  --ops-history FILE  the history that those ops update
  --texts DIRECTORY   text format in any schemas; files that do not parse are left out
  --seed N            for what is generated (1)

What to run:
  --features          time every feature as the input grows, instead of against the peer
  --sizes N           how many of the four sizes to time the features at (4)
  --only TEXT         only the rows whose names have this in them; may be repeated
  --seconds N         to spend on each row (1)
  --alone SIDE        for a profiler: run only 'ophist' or 'other', untimed, inside run_alone()
  --calls N           how often --alone runs each row (1)

Output:
  --json              print JSON, not a table
  --chart FILE        also write a chart, as SVG
)";

class Options {
 public:
  explicit Options(const std::vector<std::string>& words) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::string& word = words[i];
      if (word[0] != '-') {
        values_["HISTORY"].push_back(word);
      } else if (word == "--json" || word == "--features") {
        values_[word].emplace_back();
      } else if (kUsage.find("  " + word + ' ') != std::string_view::npos && i + 1 < words.size()) {
        values_[word].push_back(words[++i]);
      } else {
        throw std::runtime_error(std::string(kUsage));
      }
    }
  }

  [[nodiscard]] bool has(const std::string& name) const { return values_.count(name) != 0; }

  [[nodiscard]] std::vector<std::string> all(const std::string& name) const {
    return has(name) ? values_.at(name) : std::vector<std::string>();
  }

  [[nodiscard]] std::string get(const std::string& name, const std::string& otherwise = {}) const {
    return has(name) ? values_.at(name).back() : otherwise;
  }

  /// The bytes of the file that an option names, or none.
  [[nodiscard]] std::string file(const std::string& name) const {
    return has(name) ? read_file(get(name)) : std::string();
  }

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

std::vector<std::string> read_texts(const std::string& directory) {
  std::vector<std::string> texts;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(directory)) {
    if (!entry.is_regular_file()) continue;
    std::string text = read_file(entry.path());
    if (pbtxt::Document::parse(text)) texts.push_back(std::move(text));
  }
  std::sort(texts.begin(), texts.end());  // A directory lists its files in no set order.
  return texts;
}

Inputs gather_inputs(const Options& options) {
  Inputs inputs;
  inputs.seed = static_cast<std::uint32_t>(std::stoul(options.get("--seed", "1")));
  if (options.has("HISTORY")) {
    const Store store = must(load(options.get("HISTORY")));
    require(!store.histories().empty(), options.get("HISTORY") + " has ops");
    inputs.history = must(to_text(store));
    if (std::filesystem::is_directory(store.sources()[0])) inputs.directory = store.sources()[0];
  } else {
    inputs.history = generate_history(1500, inputs.seed);
  }
  inputs.binary = options.file("--binary");
  inputs.ops = options.file("--ops");
  inputs.ops_history = options.file("--ops-history");
  inputs.graph =
      options.has("--graph") ? options.file("--graph") : generate_graph(5000, inputs.seed);
  if (options.has("--texts")) inputs.texts = read_texts(options.get("--texts"));
  return inputs;
}

Plan make_plan(const Options& options) {
  Plan plan;
  plan.only = options.all("--only");
  plan.seconds = std::stod(options.get("--seconds", "1"));
  plan.calls = std::stoul(options.get("--calls", "1"));
  plan.sizes = std::stoul(options.get("--sizes", "4"));
  if (options.has("--alone")) {
    const std::string side = options.get("--alone");
    require(side == "ophist" || side == "other", "--alone is given 'ophist' or 'other'");
    plan.side = side == "ophist" ? Plan::Side::kOurs : Plan::Side::kTheirs;
  }
  return plan;
}

void run(const Options& options) {
  const Plan plan = make_plan(options);
  const Inputs inputs = gather_inputs(options);
  Report report;
  report.setting = processor_name() + ", compiler " __VERSION__ ", " +
                   (peer_version().empty() ? "no peer" : peer_version()) + ", a history of " +
                   std::to_string(inputs.history.size()) + " bytes";
  (options.has("--features") ? run_features : run_versus)(inputs, plan, report);
  std::cout << (options.has("--json") ? to_json(report) : to_table(report));
  if (options.has("--chart")) write_file(options.get("--chart"), to_chart(report));
}

}  // namespace
}  // namespace ophist::bench

int main(int argc, char** argv) {
  try {
    ophist::bench::run(ophist::bench::Options({argv + 1, argv + argc}));
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what();
    return 2;
  }
}
