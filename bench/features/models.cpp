// Reading, checking and converting models. Each call reads its model from text.
#include "features/column.hpp"
#include "inputs/generate.hpp"
#include "ophist/catalog.hpp"
#include "ophist/ophist.hpp"

namespace ophist::bench {
namespace {

void check_and_fix(Column& column, const std::string& suffix, const std::string& graph) {
  const std::string path = column.scratch.save("graph.pbtxt", graph);
  const Store releases = catalog();
  column.time("check" + suffix,
              [&] {
                const Model model = must(Model::parse(graph));
                return must(check_model(model, releases)).problems.size();
              },
              {"check", path});

  const FixRequest request{must(select_release(releases.releases(), "2.4")),
                           column.scratch.path("fixed.pbtxt"), true};
  column.time("fix" + suffix,
              [&] {
                const Model model = must(Model::parse(graph));
                const FixReport report = must(fix_model(model, releases, request));
                require(report.obstacles.empty() && !report.removed.empty(), "the graph is fixed");
                return report.removed.size();
              },
              {"fix", path, "--at", "2.4", "-o", request.output, "--force"});
}

}  // namespace

void add_model_features(Column& column) {
  check_and_fix(column, "", generate_graph(column.items, 1));
  check_and_fix(column, ", with functions", generate_functions(column.items));
}

}  // namespace ophist::bench
