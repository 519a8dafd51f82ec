// Reading a report, for the releases that were checked and for those between them.
#include <algorithm>

#include "ophist/model_check.hpp"

namespace ophist {
namespace {

// A release that was not checked has nothing known about it.
ReleaseOutcome outcome_of(const std::vector<ReleaseOutcome>& outcomes, Release release) {
  if (release && release.index() < outcomes.size()) return outcomes[release.index()];
  return {Verdict::kFails, Runs::kUnknown, false, true, true};
}

// A fix goes ahead unless both neighbours rule it out.
ReleaseOutcome with_fix_in_mind(ReleaseOutcome outcome) {
  if (outcome.verdict == Verdict::kFails && !outcome.stops_fix) {
    outcome.verdict = Verdict::kFixable;
    outcome.is_maybe = true;
  }
  return outcome;
}

// What both neighbours agree on holds. For the rest, the release may be like either.
ReleaseOutcome infer_outcome(const std::vector<ReleaseOutcome>& outcomes,
                             const ReleaseChoice& release) {
  const ReleaseOutcome older = outcome_of(outcomes, release.older);
  const ReleaseOutcome newer = release.newer ? outcome_of(outcomes, release.newer) : older;
  ReleaseOutcome outcome;
  outcome.verdict = std::max(older.verdict, newer.verdict);
  outcome.runs = older.runs == newer.runs ? older.runs : Runs::kUnknown;
  outcome.stops_fix = older.stops_fix && newer.stops_fix;
  outcome.fix_helps = (older.fix_helps || newer.fix_helps) && !older.stops_fix && !newer.stops_fix;
  outcome.is_maybe = older.is_maybe || older.verdict != newer.verdict || older.runs != newer.runs;
  return with_fix_in_mind(outcome);
}

}  // namespace

ReleaseOutcome ModelProblem::in(const ReleaseChoice& release) const noexcept {
  return infer_outcome(outcomes, release);
}

ReleaseOutcome CheckReport::in(const ReleaseChoice& release) const noexcept {
  ReleaseOutcome outcome = infer_outcome(outcomes, release);
  if (!release.is_inferred()) return outcome;

  // Neighbours that fail for different reasons say nothing of a release between them.
  bool stops_run = false;
  bool stops_fix = false;
  for (const ModelProblem& problem : problems) {
    const ReleaseOutcome its = problem.in(release);
    stops_run = stops_run || its.runs == Runs::kNo;
    stops_fix = stops_fix || its.stops_fix;
  }
  outcome.stops_fix = stops_fix;
  if (outcome.runs == Runs::kNo && !stops_run) {
    outcome.runs = Runs::kUnknown;
    outcome.is_maybe = true;
  }
  return with_fix_in_mind(outcome);
}

bool CheckReport::passes(const std::vector<ReleaseChoice>& releases,
                         Loaders loaders) const noexcept {
  if (releases.empty()) {
    return std::any_of(outcomes.begin(), outcomes.end(),
                       [&](const ReleaseOutcome& outcome) { return outcome.passes(loaders); });
  }
  return std::all_of(releases.begin(), releases.end(),
                     [&](const ReleaseChoice& release) { return in(release).passes(loaders); });
}

std::string_view to_string(Verdict verdict) noexcept {
  switch (verdict) {
    case Verdict::kOk:
      return "ok";
    case Verdict::kRisky:
      return "risky";
    case Verdict::kFixable:
      return "fixable";
    default:
      return "fails";
  }
}

std::string_view to_string(Runs runs) noexcept {
  if (runs == Runs::kUnknown) return "unknown";
  return runs == Runs::kYes ? "yes" : "no";
}

}  // namespace ophist
