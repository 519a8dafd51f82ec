// check and fix.
#include <algorithm>
#include <utility>

#include "cli/commands.hpp"
#include "cli/database.hpp"
#include "ophist/catalog.hpp"
#include "ophist/model.hpp"
#include "ophist/op_list.hpp"
#include "ophist/releases.hpp"

namespace ophist::cli {
namespace {

constexpr std::array kWorstFirst = {Verdict::kFails, Verdict::kFixable, Verdict::kRisky};

struct Inputs {
  Model model;
  std::vector<OpList> custom_lists;
  CheckOptions options;
  std::vector<Release> releases;  // Those that were asked about.
};

Result<Inputs> load_inputs(const Arguments& arguments, const Store& store, const Store& known) {
  std::vector<Release> releases;
  if (arguments.has(Option::kAt) && !store.releases().empty()) {
    const auto release = select_release(store.releases(), arguments.version());
    if (!release) return release.error();
    releases.push_back(*release);
  } else {
    for (const Release release : store.releases()) releases.push_back(release);
  }
  auto lists = OpList::load_all(arguments.values(Option::kOps));
  if (!lists) return lists.error();
  std::vector<Op> ops;
  for (const OpList& list : *lists) ops.insert(ops.end(), list.ops().begin(), list.ops().end());
  auto model = Model::load(arguments.operands()[0]);
  if (!model) return model.error();
  return Inputs{
      std::move(*model), std::move(*lists), {std::move(ops), &known}, std::move(releases)};
}

void note_assumptions(const std::vector<Release>& releases, Output& out) {
  for (const Release release : releases) {
    if (release.traits().graphdef_version != 0) continue;
    out.diagnostic("ophist: note: undeclared attrs are taken to be fatal in " +
                   printable(release.label()) + "; if they are not, use --like\n");
  }
}

std::vector<Release> having(Verdict verdict, const std::vector<Verdict>& verdicts,
                            std::vector<Release> releases) {
  const auto differs = [&](Release release) { return verdicts[release.index()] != verdict; };
  releases.erase(std::remove_if(releases.begin(), releases.end(), differs), releases.end());
  return releases;
}

Json problems_json(const std::vector<ModelProblem>& problems, Release release) {
  Json json = Json::array(std::vector<Json>());
  for (const ModelProblem& problem : problems) {
    const Verdict verdict = problem.verdicts[release.index()];
    if (verdict == Verdict::kOk) continue;
    json.push(Json::object()
                  .add("rule", rule_info(problem.rule).id)
                  .add("op", Json::unless_empty(problem.op))
                  .add("attr", Json::unless_empty(problem.attr))
                  .add("node", Json::unless_empty(problem.node))
                  .add("message", problem.message)
                  .add("function", Json::unless_empty(problem.function))
                  .add("count", problem.count)
                  .add("status", to_string(verdict))
                  .add("accepted_by", labels_json(problem.accepted_by)));
  }
  return json;
}

void print_problem(const ModelProblem& problem, const Store& store,
                   const std::vector<Release>& releases, Output& out) {
  if (having(Verdict::kOk, problem.verdicts, releases).size() == releases.size()) return;
  out.line();
  if (!problem.op.empty()) out.put(problem.op + ": ", Style::kBold);
  out.wrap(problem.message + " [" + std::string(rule_info(problem.rule).id) + ']', 4);
  if (problem.count != 0) {
    out.wrap("  " + counted(problem.count, "node") + (problem.count == 1 ? ": " : ", such as ") +
                 problem.node +
                 (problem.function.empty() ? "" : " in function " + problem.function),
             4);
  }
  for (const Verdict verdict : kWorstFirst) {
    const std::vector<Release> some = having(verdict, problem.verdicts, releases);
    if (some.empty()) continue;
    out.put("  ").put(to_string(verdict),
                      verdict == Verdict::kFails ? Style::kBad : Style::kWarning);
    out.wrap(" in " + describe_releases(store.releases(), some), 4);
  }
  out.wrap("  accepted by " + describe_releases(store.releases(), problem.accepted_by), 4);
}

void print_answer(const CheckReport& report, const Store& store,
                  const std::vector<Release>& releases, Output& out) {
  const auto where = [&](Verdict verdict) { return having(verdict, report.verdicts, releases); };
  const auto names = [&](Verdict verdict) {
    return describe_releases(store.releases(), where(verdict));
  };
  std::vector<std::string> parts;
  if (!where(Verdict::kOk).empty() || releases.size() > 1) {
    parts.push_back("loads as it is in " + names(Verdict::kOk));
  }
  if (!where(Verdict::kFixable).empty()) {
    parts.push_back("loads after 'ophist fix' in " + names(Verdict::kFixable));
  }
  if (!where(Verdict::kRisky).empty()) {
    parts.push_back("loads but may give other results in " + names(Verdict::kRisky));
  }
  if (!where(Verdict::kFails).empty()) parts.push_back("fails in " + names(Verdict::kFails));
  for (const std::string& part : parts) {
    out.put((&part == parts.data() ? "" : "; ") + part, Style::kBold);
  }
  out.line();
}

}  // namespace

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
