#include "model/causes.hpp"

#include <algorithm>
#include <utility>

namespace ophist {
namespace detail {

std::size_t Causes::find(Rule rule, std::string_view op, std::string_view attr, std::string message,
                         const ReleaseSet& able) {
  std::string words = std::string(op) + '\n' + std::string(attr) + '\n' + message;
  const auto [entry, is_new] = by_words_.try_emplace(std::move(words), causes_.size());
  if (is_new) {
    ModelProblem& problem = causes_.emplace_back().problem;
    problem.rule = rule;
    problem.op = op;
    problem.attr = attr;
    problem.message = std::move(message);
  }
  causes_[entry->second].able |= able;
  return entry->second;
}

std::size_t Causes::fail(Rule rule, std::string_view op, std::string_view attr, std::string message,
                         const ReleaseSet& able, const ReleaseSet& releases) {
  const std::size_t index = find(rule, op, attr, std::move(message), able);
  causes_[index].fails |= releases;
  return index;
}

void Causes::count(std::size_t index, const NodeName& node) {
  Cause& cause = causes_[index];
  if (std::exchange(cause.last_node, node.serial) == node.serial) return;
  if (cause.problem.count++ != 0) return;
  cause.problem.node = node.node;
  cause.problem.function = node.function;
}

CheckReport Causes::report(List<Release> releases) {
  CheckReport report;
  report.verdicts.assign(releases.size(), Verdict::kOk);
  for (Cause& cause : causes_) {
    if ((cause.risky | cause.fixable | cause.fails).none()) continue;
    for (std::size_t i = 0; i < releases.size(); ++i) {
      const Verdict verdict = cause.fails[i]     ? Verdict::kFails
                              : cause.fixable[i] ? Verdict::kFixable
                              : cause.risky[i]   ? Verdict::kRisky
                                                 : Verdict::kOk;
      cause.problem.verdicts.push_back(verdict);
      report.verdicts[i] = std::max(report.verdicts[i], verdict);
      if (cause.able[i] && verdict == Verdict::kOk) {
        cause.problem.accepted_by.push_back(releases[i]);
      }
    }
    report.problems.push_back(std::move(cause.problem));
  }
  return report;
}

}  // namespace detail

std::string_view to_string(Verdict verdict) noexcept {
  constexpr std::string_view kNames[] = {"ok", "risky", "fixable", "fails"};
  return kNames[static_cast<std::size_t>(verdict)];
}

}  // namespace ophist
