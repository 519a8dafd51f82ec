// Reading, checking and converting models, and explaining errors. Check and fix each read their
// model from text.
#include "features/column.hpp"
#include "inputs/generate.hpp"
#include "ophist/catalog.hpp"
#include "ophist/explain.hpp"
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

// Every input of every node, in the graph and in its functions.
std::size_t walk(const Graph& graph) {
  std::size_t total = 0;
  const auto visit = [&](const List<Node>& nodes) {
    for (const Node node : nodes) {
      for (const std::string_view input : node.inputs()) total += input.size();
      total += node.attrs().size();
    }
  };
  visit(graph.nodes());
  for (const Function function : graph.functions()) visit(function.nodes());
  return total;
}

// These are given a model that has been read.
void views(Column& column, const std::string& graph) {
  const std::string path = column.scratch.save("inspected.pbtxt", graph);
  const Model model = must(Model::parse(graph));
  column.time("read a model", [&] {
    const Model read = must(Model::parse(graph));
    return read.node_count();
  });
  column.time("walk a model", [&] { return walk(model.served().graph()); });
  const Store releases = catalog();
  const FixRequest request{must(select_release(releases.releases(), "2.4"))};
  column.time("fix in memory",
              [&] { return must(fix_model_in_memory(model, releases, request)).bytes.size(); });
  column.time("inspect", [&] { return must(used_ops(model, releases)).size(); }, {"inspect", path});
}

void explain(Column& column) {
  const std::string log = generate_log(column.items);
  const Store releases = catalog();
  column.time("explain",
              [&] {
                const std::size_t count = must(explain_log(log, releases)).errors.size();
                require(count > 1, "the errors in the log are found");
                return count;
              },
              {"explain", column.scratch.save("server.log", log)});
}

}  // namespace

void add_model_features(Column& column) {
  check_and_fix(column, "", generate_graph(column.items, 1));
  const std::string functions = generate_functions(column.items);
  check_and_fix(column, ", with functions", functions);
  check_and_fix(column, ", with rewrites", generate_variables(column.items));
  views(column, functions);
  explain(column);
}

}  // namespace ophist::bench
