#include "ophist/fix.hpp"

#include "cli/commands.hpp"
#include "cli/interrupt.hpp"
#include "cli/model_report.hpp"

namespace ophist::cli {
namespace {

Json removed_json(const FixReport::Removed& removed) {
  return Json::object()
      .add("op", removed.op)
      .add("attr", removed.attr)
      .add("count", removed.count)
      .add("reason", removed.reason);
}

Json rewritten_json(const FixReport::Rewritten& rewritten) {
  return Json::object()
      .add("op", rewritten.op)
      .add("adapter", rewritten.adapter)
      .add("count", rewritten.count)
      .add("node", rewritten.node)
      .add("function", Json::unless_empty(rewritten.function))
      .add("reason", rewritten.reason);
}

Json field_json(const FixReport::RemovedField& removed) {
  return Json::object().add("field", removed.field).add("count", removed.count);
}

Json report_json(const FixReport& report, const ReleaseChoice& release, const std::string& output) {
  return Json::object()
      .add("release", release.label)
      .add("inferred", release.is_inferred())
      .add("file", report.obstacles.empty() ? Json(output) : Json())
      .add("runs", to_string(report.runs))
      .add("removed", Json::array(report.removed, removed_json))
      .add("rewritten", Json::array(report.rewritten, rewritten_json))
      .add("removed_fields", Json::array(report.removed_fields, field_json))
      .add("dropped_functions", Json::array(report.dropped_functions))
      .add("doubts", problems_json(report.doubts, release))
      .add("problems", problems_json(report.obstacles, release))
      .add("alternative", Json::unless_empty(report.alternative.label()));
}

const char* unchanged_note(const FixReport& report) {
  if (report.changes_anything()) return "";
  return report.doubts.empty() ? "; it needed no change" : ", unchanged";
}

void print_change(const std::string& text, Output& out) { out.put("  ").wrap(text, 4); }

void print_changes(const FixReport& report, Output& out) {
  for (const FixReport::Rewritten& each : report.rewritten) {
    print_change("rewrote " + counted(each.count, each.op + " node") + " [" + each.adapter +
                     "]: " + each.reason,
                 out);
  }
  for (const FixReport::Removed& each : report.removed) {
    print_change("removed " + each.op + '.' + each.attr + " from " + counted(each.count, "node") +
                     ": " + each.reason,
                 out);
  }
  for (const FixReport::RemovedField& each : report.removed_fields) {
    print_change("removed " + counted(each.count, each.field + " field") +
                     ", which the release cannot parse and does not need",
                 out);
  }
  for (const std::string& function : report.dropped_functions) {
    print_change("dropped the function " + function + ", which no signature needs", out);
  }
  if (report.left_fingerprint) {
    print_change("left out fingerprint.pb, which describes the original", out);
  }
}

void print_what_is_not_known(const FixReport& report, const Store& store,
                             const ReleaseChoice& release, Output& out) {
  if (report.runs == Runs::kYes && !release.is_inferred()) return;
  out.line();
  if (release.is_inferred()) {
    out.wrap("No build of " + release.label + " is known, so the copy was made to suit " +
                 (release.newer ? "both of its neighbours" : "the newest release") +
                 (report.doubts.empty() ? "." : " as far as it can."),
             0);
  }
  if (report.runs == Runs::kYes) return;
  out.wrap(std::string("It is not known whether the copy runs") +
               (report.doubts.empty() ? ", because some kernels are not known." : ":"),
           0, Style::kWarning);
  for (const ModelProblem& problem : report.doubts) {
    print_problem(problem, store, {release}, out);
  }
}

void print_refusal(const FixReport& report, const Store& store, const ReleaseChoice& release,
                   Output& out) {
  out.line("cannot be fixed for " + release.to_string() + "; nothing was written", Style::kBold);
  for (const ModelProblem& problem : report.obstacles) {
    print_problem(problem, store, {release}, out);
  }
  out.line();
  out.line("No rewrite is known to keep the result.");
  if (const Release other = report.alternative) {
    out.line(std::string("The ") + (other.index() > release.older.index() ? "oldest" : "newest") +
             " release that would do is " + std::string(other.label()) + '.');
  }
  if (report.obstacles_are_unused) {
    out.line("No signature needs these nodes: --drop-unused leaves their functions out.");
  }
  for (const ModelProblem& problem : report.obstacles) {
    if (problem.rule != Rule::kUnknownAttr) continue;
    out.wrap("--drop-attr " + problem.op + '.' + problem.attr +
                 " drops the attr, and results may then differ.",
             0);
  }
}

Result<FixReport> fix_until_interrupted(const Model& model, const Store& store,
                                        FixRequest request) {
  const DeferredInterrupt interrupt;
  request.is_cancelled = DeferredInterrupt::is_pending;
  return fix_model(model, store, request);
}

}  // namespace

Outcome run_fix(const Arguments& arguments, const Store& store, Output& out) {
  const auto setup = load_setup(arguments, store);
  if (!setup) return setup.error();
  const auto model = Model::load(arguments.operands()[0]);
  if (!model) return model.error();
  // A database without releases has none to choose, and the library says so.
  const ReleaseChoice release = setup->releases.empty() ? ReleaseChoice() : setup->releases[0];
  const std::string& output = arguments.values(Option::kOutput)[0];
  const auto report =
      fix_until_interrupted(*model, store,
                            {release.older, output, arguments.has(Option::kForce), setup->options,
                             release.newer, arguments.has(Option::kDropUnused)});
  if (!report) return report.error();
  note_assumptions({release}, out);
  if (report->left_variables) {
    out.diagnostic(
        "ophist: note: the variables and assets were not copied; for that, give the model's "
        "directory\n");
  }

  if (arguments.has(Option::kJson)) {
    out.json(report_json(*report, release, output));
  } else if (report->obstacles.empty()) {
    out.line("wrote " + output + " for " + release.to_string() + unchanged_note(*report));
    print_changes(*report, out);
    print_what_is_not_known(*report, store, release, out);
  } else {
    print_refusal(*report, store, release, out);
  }
  return report->obstacles.empty() ? Exit::kSuccess : Exit::kNegative;
}

}  // namespace ophist::cli
