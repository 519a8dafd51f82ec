#include "cli/model_report.hpp"

#include <algorithm>
#include <utility>

#include "cli/commands.hpp"
#include "cli/database.hpp"
#include "ophist/catalog.hpp"
#include "ophist/model.hpp"
#include "ophist/op_list.hpp"
#include "ophist/releases.hpp"

namespace ophist::cli {

constexpr std::array kWorstFirst = {Verdict::kFails, Verdict::kFixable, Verdict::kRisky};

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

}  // namespace ophist::cli
