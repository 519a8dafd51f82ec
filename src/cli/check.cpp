#include "cli/commands.hpp"
#include "cli/database.hpp"
#include "cli/model_report.hpp"
#include "ophist/catalog.hpp"

namespace ophist::cli {

Outcome run_check(const Arguments& arguments, const Store& store, Output& out) {
  const Store known = catalog();
  const auto inputs = load_inputs(arguments, store, known);
  if (!inputs) return inputs.error();
  const auto report = check_model(inputs->model, store, inputs->options);
  if (!report) return report.error();

  note_assumptions(inputs->releases, out);
  const std::string caveat =
      "Op definitions cannot tell whether a device has a kernel for each node.";
  if (arguments.has(Option::kJson)) {
    Json by_release = Json::object();
    for (const Release release : inputs->releases) {
      by_release.add(release.label(),
                     Json::object()
                         .add("status", to_string(report->verdicts[release.index()]))
                         .add("problems", problems_json(report->problems, release)));
    }
    out.json(Json::object()
                 .add("releases", by_release)
                 .add("nodes", inputs->model.node_count())
                 .add("source", source_text(store))
                 .add("note", caveat));
  } else {
    print_answer(*report, store, inputs->releases, out);
    for (const ModelProblem& problem : report->problems) {
      print_problem(problem, store, inputs->releases, out);
    }
    out.line();
    out.wrap("Checked " + counted(inputs->model.node_count(), "node") + " against " +
                 counted(inputs->releases.size(), "release") + " from " + source_text(store) + '.',
             0, Style::kDim);
    if (inputs->releases.size() > 1) print_gaps(store, out);
    out.line(caveat, Style::kDim);
  }
  return having(Verdict::kOk, report->verdicts, inputs->releases).empty() ? Exit::kNegative
                                                                          : Exit::kSuccess;
}

}  // namespace ophist::cli
