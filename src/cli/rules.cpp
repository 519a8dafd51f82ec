// fmt, validate, compat and update.
#include <algorithm>

#include "cli/commands.hpp"
#include "cli/database.hpp"
#include "cli/remedy.hpp"
#include "ophist/compat.hpp"
#include "ophist/console.hpp"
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
  const auto is_unknown = [](const Problem& problem) {
    return problem.rule == Rule::kUnknownField || problem.rule == Rule::kUnknownDType;
  };
  if (std::any_of(problems.begin(), problems.end(), is_unknown)) {
    out.diagnostic("ophist: note: if what is unknown is from a newer TensorFlow, " +
                   std::string(advice(Remedy::kAllowUnknown)) + '\n');
  }
}

CompatOptions compat_options(const Arguments& arguments) {
  return {arguments.value(Option::kName).value_or(""), arguments.has(Option::kAllowUnknown)};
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
    const auto found = validate(list, {arguments.has(Option::kAllowUnknown)});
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
  auto ops = canonical_ops(arguments.operands()[0]);
  if (!ops) return ops.error();
  if (ops->comments != 0) {
    const Location& first = ops->first_comment;
    out.diagnostic(printable(first.file) + ':' + std::to_string(first.line) + ':' +
                   std::to_string(first.column) + ": warning: canonical text has no comments, so " +
                   counted(ops->comments, "comment") + " from here on " +
                   (ops->comments == 1 ? "is" : "are") +
                   " left out\n  hint: " + std::string(advice(Remedy::kReadAsText)) + '\n');
  }
  out.verbatim(std::move(ops->text));
  return Exit::kSuccess;
}

Outcome run_compat(const Arguments& arguments, Output& out) {
  const Result<Store> history = open_database(arguments);
  if (!history) return history.error();
  const Store& store = *history;
  const auto lists = OpList::load_all(arguments.operands());
  if (!lists) return lists.error();
  const auto report = check_compat(*lists, store, compat_options(arguments));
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
  UpdateRequest request{arguments.operands(), arguments.values(Option::kDb)[0]};
  request.ops_file = arguments.value(Option::kOpsFile).value_or("");
  request.dry_run = arguments.has(Option::kDryRun);
  request.options = compat_options(arguments);
  request.overwrite = arguments.has(Option::kForce);
  request.on_wait = [&](const std::string& directory) {
    out.notice("ophist: waiting for the lock on " + printable(directory) +
               ", which another update holds\n");
  };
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
