#include "ophist/fix.hpp"
#include "cli/commands.hpp"
#include "cli/database.hpp"
#include "cli/model_report.hpp"
#include "ophist/catalog.hpp"

namespace ophist::cli {

Outcome run_fix(const Arguments& arguments, const Store& store, Output& out) {
  const Store known = catalog();
  const auto inputs = load_inputs(arguments, store, known);
  if (!inputs) return inputs.error();
  const FixRequest request{inputs->releases.empty() ? Release() : inputs->releases[0],
                           arguments.values(Option::kOutput)[0], arguments.has(Option::kForce),
                           inputs->options};
  const auto report = fix_model(inputs->model, store, request);
  if (!report) return report.error();
  note_assumptions(inputs->releases, out);
  if (report->left_variables) {
    out.diagnostic(
        "ophist: note: the variables and assets were not copied; for that, give the model's "
        "directory\n");
  }
  const bool is_written = report->obstacles.empty();
  const std::string release(request.release.label());

  if (arguments.has(Option::kJson)) {
    const auto removed_json = [](const FixReport::Removed& removed) {
      return Json::object()
          .add("op", removed.op)
          .add("attr", removed.attr)
          .add("count", removed.count);
    };
    out.json(Json::object()
                 .add("release", release)
                 .add("file", is_written ? Json(request.output) : Json())
                 .add("removed", Json::array(report->removed, removed_json))
                 .add("problems", problems_json(report->obstacles, request.release)));
  } else if (is_written) {
    out.line("wrote " + request.output + " for " + release +
             (report->removed.empty() ? "; it needed no change" : ""));
    for (const FixReport::Removed& removed : report->removed) {
      out.line("  removed " + removed.op + '.' + removed.attr + " from " +
               counted(removed.count, "node"));
    }
  } else {
    out.line("cannot be fixed for " + release + "; nothing was written", Style::kBold);
    for (const ModelProblem& problem : report->obstacles) {
      print_problem(problem, store, inputs->releases, out);
    }
  }
  return is_written ? Exit::kSuccess : Exit::kNegative;
}

}  // namespace ophist::cli
