// fmt, validate, compat and update.
#include "cli/commands.hpp"
#include "cli/database.hpp"
#include "ophist/compat.hpp"
#include "ophist/print.hpp"
#include "ophist/validate.hpp"

namespace ophist::cli {
namespace {

Json problems_json(const std::vector<Problem>& problems) {
  return Json::array(problems, [](const Problem& problem) {
    const RuleInfo rule = rule_info(problem.rule);
    const Location& location = problem.location;
    return Json::object()
        .add("op", problem.op)
        .add("rule", rule.id)
        .add("message", problem.message)
        .add("file", Json::unless_empty(location.file))
        .add("line", location.line == 0 ? Json() : Json(location.line))
        .add("column", location.line == 0 ? Json() : Json(location.column))
        .add("breaks", rule.breaks)
        .add("mend", rule.mend);
  });
}

Exit status_of(const std::vector<Problem>& problems) {
  return problems.empty() ? Exit::kSuccess : Exit::kNegative;
}

void print_problems(const std::vector<Problem>& problems, Output& out) {
  for (const Problem& problem : problems) out.diagnostic(problem.to_string());
}

Json compat_json(const CompatReport& report) {
  return Json::object()
      .add("added", Json::array(report.added))
      .add("changed", Json::array(report.changed))
      .add("problems", problems_json(report.problems));
}

void print_compat(const CompatReport& report, const std::string& history, Output& out) {
  print_problems(report.problems, out);
  out.wrap((report.problems.empty() ? "compatible with "
                                    : counted(report.problems.size(), "problem") + " against ") +
               history + ": " + counted(report.added.size(), "op") + " added, " +
               std::to_string(report.changed.size()) + " changed",
           0);
  if (!report.added.empty()) out.wrap("added: " + joined(report.added), 2);
  if (!report.changed.empty()) out.wrap("changed: " + joined(report.changed), 2);
}

}  // namespace

Outcome run_validate(const Arguments& arguments, Output& out) {
  const auto lists = OpList::load_all(arguments.operands());
  if (!lists) return lists.error();
  std::vector<Problem> problems;
  std::size_t count = 0;
  for (const OpList& list : *lists) {
    const auto found = validate(list);
    if (!found) return found.error();
    problems.insert(problems.end(), found->begin(), found->end());
    count += list.ops().size();
  }
  if (arguments.has(Option::kJson)) {
    out.json(Json::object().add("problems", problems_json(problems)).add("definitions", count));
  } else {
    print_problems(problems, out);
    out.line(counted(count, "definition") + ", " + counted(problems.size(), "problem"));
  }
  return status_of(problems);
}

Outcome run_fmt(const Arguments& arguments, Output& out) {
  const auto list = OpList::load(arguments.operands()[0]);
  if (!list) return list.error();
  auto text = to_text(list->ops());
  if (!text) return text.error();
  out.verbatim(*std::move(text));
  return Exit::kSuccess;
}

Outcome run_compat(const Arguments& arguments, Output& out) {
  const Result<Store> history = open_database(arguments);
  if (!history) return history.error();
  const Store& store = *history;
  const auto lists = OpList::load_all(arguments.operands());
  if (!lists) return lists.error();
  const auto report = check_compat(*lists, store);
  if (!report) return report.error();
  if (arguments.has(Option::kJson)) {
    out.json(compat_json(*report).add("source", source_text(store)));
  } else {
    print_compat(*report, source_text(store), out);
  }
  return status_of(report->problems);
}

Outcome run_update(const Arguments& arguments, Output& out) {
  if (arguments.values(Option::kDb).size() > 1) return arguments.misuse("update takes one --db");
  if (!parse_source(arguments.values(Option::kDb)[0]).label.empty()) {
    return arguments.misuse("update takes a history, not a labelled release");
  }
  const UpdateRequest request{arguments.operands(), arguments.values(Option::kDb)[0],
                              arguments.value(Option::kOpsFile).value_or(""),
                              arguments.has(Option::kDryRun)};
  const auto report = update_history(request);
  if (!report) return report.error();
  if (arguments.has(Option::kJson)) {
    out.json(compat_json(report->compat)
                 .add("source", report->history)
                 .add("started", report->is_new)
                 .add("files", Json::array(report->files))
                 .add("dry_run", request.dry_run));
  } else {
    if (report->is_new) {
      out.wrap("there is no history at " + report->history + ", so this starts one", 0,
               Style::kWarning);
    }
    print_compat(report->compat, report->history, out);
    for (const std::string& file : report->files) {
      out.line((request.dry_run ? "would write " : "wrote ") + file);
    }
    if (report->files.empty()) out.line("nothing was written");
  }
  return status_of(report->compat.problems);
}

}  // namespace ophist::cli
