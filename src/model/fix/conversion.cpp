#include "model/fix/conversion.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "model/fix/drop_attrs.hpp"
#include "model/fix/plan.hpp"
#include "model/fix/rewrite.hpp"
#include "model/fix/summary.hpp"
#include "model/fix/uncompiled.hpp"
#include "model/fix/unused.hpp"
#include "ops/access.hpp"

namespace ophist::detail {
namespace {

bool is_flawed(const ReleaseOutcome& outcome) {
  return outcome.verdict != Verdict::kOk || outcome.runs == Runs::kNo;
}

Result<std::vector<Release>> targets_of(const FixRequest& request, const Store& releases) {
  std::vector<Release> targets = {request.release};
  if (request.newer && request.newer.index() != request.release.index()) {
    targets.push_back(request.newer);
  }
  for (const Release release : targets) {
    if (Access::has(releases, release) && release.index() < releases.releases().size()) continue;
    return Error(ErrorCode::kBadRequest,
                 "a model is fixed for a release of the database, and this is none");
  }
  return targets;
}

bool changes_nothing(const std::vector<GraphPlan>& plans) {
  return std::all_of(plans.begin(), plans.end(),
                     [](const GraphPlan& plan) { return plan.changes_nothing(); });
}

// The model borrows `bytes`.
Result<Model> parse_copy(std::string_view bytes) { return Model::parse(bytes, "<the copy>"); }

class Conversion {
 public:
  Conversion(const Model& model, const Store& releases, const FixRequest& request,
             std::vector<Release> targets)
      : model_(model), releases_(releases), request_(request), targets_(std::move(targets)) {}

  Result<Converted> run() && {
    FixPlanner planner(model_, releases_, request_.options, targets_);
    Result<CheckReport> checked = check_model(model_, releases_, request_.options, &planner);
    if (!checked) return checked.error();
    std::vector<GraphPlan>& plans = planner.plans();
    if (is_stopped(*checked, plans)) return Converted{std::move(report_), std::nullopt};

    if (!changes_nothing(plans)) {
      Result<std::string> edited = rewrite_graphs(model_, plans, releases_, targets_);
      if (!edited) return edited.error();
      copy_ = *std::move(edited);
    }
    if (is_known_to_run_after(*checked, plans)) {
      report_.runs = Runs::kYes;
    } else if (Status status = finish_and_judge(*std::move(checked)); !status) {
      return std::move(status).error();
    }
    if (report_.obstacles.empty()) summarize_plans(model_, plans, request_.options, report_);
    return Converted{std::move(report_), std::move(copy_)};
  }

 private:
  // How many of the targets have an outcome that passes the test.
  template <class Test>
  [[nodiscard]] std::size_t count_targets(const std::vector<ReleaseOutcome>& outcomes,
                                          const Test& test) const {
    const auto passes = [&](Release release) { return test(outcomes[release.index()]); };
    return static_cast<std::size_t>(std::count_if(targets_.begin(), targets_.end(), passes));
  }

  // What only one neighbour of an inferred release objects to is a doubt, and stops nothing.
  bool is_stopped(const CheckReport& checked, std::vector<GraphPlan>& plans) {
    const auto stops_fix = [](const ReleaseOutcome& outcome) { return outcome.stops_fix; };
    std::vector<ModelProblem> obstacles;
    for (const ModelProblem& problem : checked.problems) {
      if (count_targets(problem.outcomes, stops_fix) == targets_.size()) {
        obstacles.push_back(problem);
      }
    }
    if (obstacles.empty()) return false;
    bool can_drop = true;
    bool drops_any = false;
    for (std::size_t i = 0; i < plans.size(); ++i) {
      can_drop = can_drop && plan_dropping(model_.meta_graphs()[i].graph(), plans[i]);
      drops_any = drops_any || !plans[i].dropped_functions.empty();
    }
    if (can_drop && drops_any && request_.drop_unused) return false;
    report_.obstacles = std::move(obstacles);
    report_.obstacles_are_unused = can_drop && drops_any;
    report_.alternative = nearest_that_would_do(checked);
    return true;
  }

  [[nodiscard]] Release nearest_that_would_do(const CheckReport& checked) const {
    const std::size_t target = request_.release.index();
    for (std::size_t i = target + 1; i < checked.outcomes.size(); ++i) {
      if (!checked.outcomes[i].stops_fix) return releases_.releases()[i];
    }
    for (std::size_t i = target; i-- > 0;) {
      const ReleaseOutcome& outcome = checked.outcomes[i];
      if (!outcome.stops_fix && outcome.runs != Runs::kUnknown) return releases_.releases()[i];
    }
    return {};
  }

  [[nodiscard]] bool has_unparsed_fields(const CheckReport& checked) const {
    return std::any_of(checked.problems.begin(), checked.problems.end(),
                       [&](const ModelProblem& problem) {
                         return problem.rule == Rule::kTextField &&
                                count_targets(problem.outcomes, is_flawed) != 0;
                       });
  }

  // Whether all that was wrong is attrs that made no difference to any node, and that have gone.
  [[nodiscard]] bool is_known_to_run_after(const CheckReport& checked,
                                           const std::vector<GraphPlan>& plans) const {
    const auto is_settled = [&](const ModelProblem& problem) {
      return count_targets(problem.outcomes, [&](const ReleaseOutcome& outcome) {
               return outcome.is_clear() ||
                      (problem.rule == Rule::kUnknownAttr && outcome.fix_helps);
             }) == targets_.size();
    };
    const auto has_known_kernels = [&](Release release) {
      return release.knows_kernels(request_.options.device);
    };
    return request_.options.drop_attrs.empty() &&
           std::all_of(targets_.begin(), targets_.end(), has_known_kernels) &&
           std::all_of(checked.problems.begin(), checked.problems.end(), is_settled) &&
           std::all_of(plans.begin(), plans.end(), std::mem_fn(&GraphPlan::only_drops_attrs));
  }

  // Calls `use` with the copy as it is so far, or with the model if there is none.
  template <class Use>
  [[nodiscard]] auto with_current(const Use& use) const
      -> decltype(use(std::declval<const Model&>())) {
    if (!copy_) return use(model_);
    const Result<Model> copy = parse_copy(*copy_);
    if (!copy) return copy.error();
    return use(*copy);
  }

  // `checked` is about the model.
  Status finish_and_judge(CheckReport checked) {
    if (has_unparsed_fields(checked)) {
      Result<std::string> edited = with_current([&](const Model& model) {
        return remove_unparsed(model, targets_, report_.removed_fields);
      });
      if (!edited) return edited.error();
      copy_ = *std::move(edited);
    }
    if (copy_) {
      Result<CheckReport> again = with_current([&](const Model& model) {
        return check_model(model, releases_, request_.options, nullptr);
      });
      if (!again) return again.error();
      checked = *std::move(again);
    }
    judge_copy(checked);
    return Done{};
  }

  // The copy should have no flaw left. If it has, it is not written.
  void judge_copy(CheckReport& checked) {
    const auto is_doubted = [](const ReleaseOutcome& outcome) {
      return is_flawed(outcome) || outcome.runs == Runs::kUnknown;
    };
    for (ModelProblem& problem : checked.problems) {
      if (count_targets(problem.outcomes, is_flawed) == targets_.size()) {
        report_.obstacles.push_back(std::move(problem));
      } else if (count_targets(problem.outcomes, is_doubted) != 0) {
        report_.doubts.push_back(std::move(problem));
      }
    }
    if (!report_.obstacles.empty()) {
      report_.removed_fields.clear();
    } else {
      report_.runs = count_targets(checked.outcomes, is_doubted) == 0 ? Runs::kYes : Runs::kUnknown;
    }
  }

  const Model& model_;
  const Store& releases_;
  const FixRequest& request_;
  std::vector<Release> targets_;
  FixReport report_;
  std::optional<std::string> copy_;  // Empty while nothing has changed.
};

// `compiled` is what became of the model as it is. It stays unless doing without XLA leaves fewer
// doubts, so this never decides whether a fix succeeds.
Result<Converted> without_xla_if_surer(const Model& model, const Store& releases,
                                       const FixRequest& request,
                                       const std::vector<Release>& targets, Converted compiled) {
  std::vector<GraphPlan> plans;
  for (const MetaGraph each : model.meta_graphs()) plans.push_back(plan_uncompiling(each.graph()));
  if (changes_nothing(plans)) return compiled;
  Result<std::string> edited = rewrite_graphs(model, plans, releases, targets);
  if (!edited) return edited.error();
  const Result<Model> plain = parse_copy(*edited);
  if (!plain) return plain.error();
  Result<Converted> converted = Conversion(*plain, releases, request, targets).run();
  if (!converted) return converted;
  FixReport& report = converted->report;
  if (!report.obstacles.empty() || report.doubts.size() >= compiled.report.doubts.size() ||
      report.dropped_functions != compiled.report.dropped_functions) {
    return compiled;
  }
  summarize_plans(model, plans, request.options, report);
  if (!converted->copy) converted->copy = *std::move(edited);
  return converted;
}

}  // namespace

Result<Converted> convert_model(const Model& model, const Store& releases,
                                const FixRequest& request) {
  const Result<std::vector<Release>> targets = targets_of(request, releases);
  if (!targets) return targets.error();
  if (Status status = check_drop_attrs(model, releases, request.options); !status) {
    return std::move(status).error();
  }
  Result<Converted> converted = Conversion(model, releases, request, *targets).run();
  if (!converted || converted->report.runs != Runs::kUnknown || !may_lack_xla(request.release)) {
    return converted;
  }
  return without_xla_if_surer(model, releases, request, *targets, *std::move(converted));
}

}  // namespace ophist::detail
