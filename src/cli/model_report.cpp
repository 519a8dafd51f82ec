#include "cli/model_report.hpp"

#include <algorithm>
#include <utility>

#include "cli/database.hpp"
#include "cli/remedy.hpp"
#include "ophist/kernels.hpp"
#include "ophist/releases.hpp"

namespace ophist::cli {
namespace {

Result<std::vector<ReleaseChoice>> chosen_releases(const Arguments& arguments, const Store& store) {
  std::vector<ReleaseChoice> releases;
  if (!arguments.has(Option::kAt) || store.releases().empty()) {
    for (const Release release : store.releases()) {
      releases.push_back({std::string(release.label()), release, release});
    }
    return releases;
  }
  for (const std::string& version : arguments.values(Option::kAt)) {
    auto choice = infer_release(store.releases(), version);
    if (!choice) return choice.error();
    const auto is_same = [&](const ReleaseChoice& other) { return other.label == choice->label; };
    if (std::none_of(releases.begin(), releases.end(), is_same)) releases.push_back(*choice);
  }
  std::stable_sort(releases.begin(), releases.end(), [](const auto& a, const auto& b) {
    return std::pair(a.older.index(), a.is_inferred()) <
           std::pair(b.older.index(), b.is_inferred());
  });
  return releases;
}

// What one problem does to a model, in the words that go before " in 2.4.3".
std::string effect_text(const ReleaseOutcome& outcome) {
  if (outcome.verdict == Verdict::kRisky) return "is ignored, so results may differ,";
  if (outcome.runs == Runs::kNo) return outcome.verdict == Verdict::kOk ? "does not run" : "fails";
  if (outcome.is_maybe) return "may fail";
  if (outcome.verdict == Verdict::kOk) return "may not run";
  return "fails, but not in Serving,";
}

std::string place_text(const ModelProblem& problem) {
  if (problem.location.line != 0) {
    return "first at " + problem.location.file + ':' + std::to_string(problem.location.line) + ':' +
           std::to_string(problem.location.column);
  }
  std::string function = problem.function.empty() ? "" : "in function " + problem.function;
  if (problem.count == 0) return function;
  return counted(problem.count, "node") + (problem.count == 1 ? ": " : ", first ") + problem.node +
         (function.empty() ? "" : ' ' + function);
}

}  // namespace

Result<CheckSetup> load_setup(const Arguments& arguments, const Store& store) {
  auto releases = chosen_releases(arguments, store);
  if (!releases) return releases.error();
  const auto device = chosen_device(arguments);
  if (!device) return device.error();
  auto lists = OpList::load_all(arguments.values(Option::kOps));
  if (!lists) return lists.error();

  CheckSetup setup{std::move(*lists), {}, std::move(*releases)};
  for (const OpList& list : setup.custom_lists) {
    setup.options.custom_ops.insert(setup.options.custom_ops.end(), list.ops().begin(),
                                    list.ops().end());
  }
  setup.options.device = device->value_or(setup.options.device);
  setup.options.signatures = arguments.values(Option::kSignature);
  setup.options.drop_attrs = arguments.values(Option::kDropAttr);
  return setup;
}

void note_assumptions(const std::vector<ReleaseChoice>& releases, Output& out) {
  for (const ReleaseChoice& release : releases) {
    const ReleaseTraits traits = release.older.traits();
    if (release.is_inferred() || traits.graphdef_version != 0 || traits.ignores_unknown_attrs) {
      continue;
    }
    out.diagnostic("ophist: note: undeclared attrs are taken to be fatal in " +
                   printable(release.label) + "; if they are not, use --like\n");
  }
}

std::string releases_text(const Store& store, const std::vector<ReleaseChoice>& releases) {
  std::vector<std::string> parts;
  std::vector<Release> exact;
  const auto end_run = [&] {
    if (!exact.empty()) parts.push_back(describe_releases(store.releases(), exact));
    exact.clear();
  };
  for (const ReleaseChoice& release : releases) {
    if (release.is_inferred()) {
      end_run();
      parts.push_back(release.label);
    } else {
      exact.push_back(release.older);
    }
  }
  end_run();
  return parts.empty() ? "no release" : joined(parts);
}

Json problems_json(const std::vector<ModelProblem>& problems, const ReleaseChoice& release) {
  Json json = Json::array(std::vector<Json>());
  for (const ModelProblem& problem : problems) {
    const ReleaseOutcome outcome = problem.in(release);
    if (outcome.is_clear()) continue;
    json.push(Json::object()
                  .add("rule", rule_info(problem.rule).id)
                  .add("op", Json::unless_empty(problem.op))
                  .add("attr", Json::unless_empty(problem.attr))
                  .add("node", Json::unless_empty(problem.node))
                  .add("message", problem.message)
                  .add("function", Json::unless_empty(problem.function))
                  .add("line", problem.location.line == 0 ? Json() : Json(problem.location.line))
                  .add("count", problem.count)
                  .add("status", to_string(outcome.verdict))
                  .add("runs", to_string(outcome.runs))
                  .add("fix_helps", outcome.fix_helps)
                  .add("maybe", outcome.is_maybe)
                  .add("accepted_by", labels_json(problem.accepted_by)));
  }
  return json;
}

void print_problem(const ModelProblem& problem, const Store& store,
                   const std::vector<ReleaseChoice>& releases, Output& out) {
  std::vector<std::pair<std::string, std::vector<ReleaseChoice>>> effects;
  std::vector<ReleaseChoice> mended;
  for (const ReleaseChoice& release : releases) {
    const ReleaseOutcome outcome = problem.in(release);
    if (outcome.is_clear()) continue;
    const std::string effect = effect_text(outcome);
    auto same = std::find_if(effects.begin(), effects.end(),
                             [&](const auto& known) { return known.first == effect; });
    if (same == effects.end()) same = effects.insert(same, {effect, {}});
    same->second.push_back(release);
    if (outcome.fix_helps) mended.push_back(release);
  }
  if (effects.empty()) return;

  out.line();
  if (!problem.op.empty()) out.put(problem.op + ": ", Style::kBold);
  out.wrap(problem.message + " [" + std::string(rule_info(problem.rule).id) + ']', 4);
  if (const std::string place = place_text(problem); !place.empty()) out.wrap("  " + place, 4);
  for (const auto& [effect, where] : effects) {
    const bool is_sure = problem.in(where[0]).runs == Runs::kNo;
    out.put("  ").put(effect, is_sure ? Style::kBad : Style::kWarning);
    out.wrap(" in " + releases_text(store, where), 4);
  }
  if (!mended.empty()) out.wrap("  'ophist fix' mends it for " + releases_text(store, mended), 4);
  if (!problem.accepted_by.empty()) {
    out.wrap("  accepted by " + describe_releases(store.releases(), problem.accepted_by), 4);
  }
  if (problem.remedy != Remedy::kNone) out.wrap("  " + std::string(advice(problem.remedy)), 4);
}

}  // namespace ophist::cli
