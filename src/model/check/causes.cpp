#include "model/check/causes.hpp"

#include <algorithm>
#include <utility>

#include "base/buffer.hpp"
#include "base/errors.hpp"

namespace ophist::detail {
namespace {

void add_to_model_outcome(ReleaseOutcome& model, const ReleaseOutcome& problem) {
  model.verdict = std::max(model.verdict, problem.verdict);
  model.runs = std::max(model.runs, problem.runs);
  model.stops_fix = model.stops_fix || problem.stops_fix;
  model.fix_helps = (model.fix_helps || problem.fix_helps) && !model.stops_fix;
  if (model.stops_fix && model.verdict == Verdict::kFixable) model.verdict = Verdict::kFails;
}

}  // namespace

bool Causes::Cause::has_words(const Fault& fault, const Site& site) const {
  return problem.op == site.op && problem.attr == fault.attr &&
         std::string_view(problem.message).substr(0, message_size) == fault.message;
}

std::size_t Causes::find(const Fault& fault, const Site& site) {
  std::uint64_t key =
      mix(mix(table_hash(site.op), hash_bytes(fault.attr)), hash_bytes(fault.message));
  // Other words with the same hash have the keys that follow.
  for (; by_words_.find(key) != 0; ++key) {
    const std::size_t place = by_words_.find(key) - 1;
    if (causes_[place].has_words(fault, site)) return place;
  }
  Cause& cause = causes_.add();
  by_words_[key] = static_cast<std::uint32_t>(causes_.size());
  cause.message_size = fault.message.size();
  cause.first_serial = site.serial;
  ModelProblem& problem = cause.problem;
  problem.rule = fault.rule;
  problem.op = site.op;
  problem.attr = fault.attr;
  problem.message = fault.message;
  if (!fault.example.empty()) problem.message += ", such as " + in_quotes(fault.example);
  problem.node = site.node.name();
  problem.function = site.function.name();
  problem.remedy = fault.remedy;
  name_bytes_ += problem.op.size() + problem.node.size() + problem.function.size();
  return causes_.size() - 1;
}

ReleaseSet Causes::add(Fault& fault, const Site& site, const ReleaseSet& able,
                       const ReleaseSet& mended) {
  const Severity severity = fault.severity;
  const ReleaseSet felt = fault.felt_at(site.reach);
  const ReleaseSet counted = fault.counted_at(site.reach);
  if (counted.none() || is_full()) return {};

  if (fault.cause == Fault::kNoCause) fault.cause = find(fault, site);
  Cause& cause = causes_[fault.cause];
  if (std::exchange(cause.last_serial, site.serial) != site.serial) ++cause.problem.count;
  cause.able |= able;
  cause.present |= fault.releases;
  if (severity.verdict == Verdict::kRisky) cause.risky |= fault.releases;
  if (severity.verdict == Verdict::kFails) cause.invalid |= fault.releases;
  if (severity.runs == Runs::kNo) cause.stops_run |= felt;
  if (severity.runs == Runs::kUnknown) cause.may_stop_run |= felt;

  if (fault.is_droppable) return {};
  const ReleaseSet unmended = counted & ~mended;
  cause.unmended |= unmended;
  if (severity.runs == Runs::kUnknown) return {};
  cause.stops_fix |= unmended;
  is_hopeless_ = is_hopeless_ || cause.stops_fix == all_;
  return unmended;
}

void Causes::count_more(const std::vector<Fault>& faults, Reach reach, std::size_t nodes) {
  if (nodes == 0 || is_full()) return;
  Buffer<std::size_t, 16> counted;
  for (const Fault& fault : faults) {
    if (fault.counted_at(reach).any()) counted.push(fault.cause);
  }
  std::sort(counted.begin(), counted.end());
  counted.pop(
      static_cast<std::size_t>(counted.end() - std::unique(counted.begin(), counted.end())));
  for (const std::size_t cause : counted) causes_[cause].problem.count += nodes;
}

OPHIST_INLINE ReleaseOutcome Causes::Cause::outcome(std::size_t release) const {
  ReleaseOutcome result;
  result.stops_fix = stops_fix[release];
  if (risky[release]) result.verdict = Verdict::kRisky;
  if (invalid[release]) result.verdict = result.stops_fix ? Verdict::kFails : Verdict::kFixable;
  if (may_stop_run[release]) result.runs = Runs::kUnknown;
  if (stops_run[release]) result.runs = Runs::kNo;
  result.fix_helps = !result.is_clear() && !unmended[release];
  return result;
}

CheckReport Causes::report(const std::vector<Release>& releases, const ReleaseSet& unsure) && {
  std::vector<Cause*> in_order(causes_.size());
  for (std::size_t i = 0; i < in_order.size(); ++i) in_order[i] = &causes_[i];
  std::stable_sort(in_order.begin(), in_order.end(), [](const Cause* a, const Cause* b) {
    return a->first_serial < b->first_serial;
  });

  CheckReport report;
  report.outcomes.resize(releases.size());
  report.verdicts.reserve(releases.size());
  report.problems.reserve(causes_.size());
  for (Cause* cause : in_order) {
    ModelProblem& problem = report.problems.emplace_back(std::move(cause->problem));
    const ReleaseSet accepting = cause->able & ~cause->present;
    problem.outcomes.resize(releases.size());
    problem.verdicts.resize(releases.size());
    problem.accepted_by.reserve(accepting.count());
    for (std::size_t i = 0; i < releases.size(); ++i) {
      if (accepting[i]) problem.accepted_by.push_back(releases[i]);
      if (!cause->present[i]) continue;
      problem.outcomes[i] = cause->outcome(i);
      problem.verdicts[i] = problem.outcomes[i].verdict;
      add_to_model_outcome(report.outcomes[i], problem.outcomes[i]);
    }
  }
  for (std::size_t i = 0; i < releases.size(); ++i) {
    ReleaseOutcome& outcome = report.outcomes[i];
    if (unsure[i]) outcome.runs = std::max(outcome.runs, Runs::kUnknown);
    report.verdicts.push_back(outcome.verdict);
  }
  return report;
}

}  // namespace ophist::detail
