// A fix checks the model, plans from what the check finds, edits, and then checks the copy.
#include "ophist/fix.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "model/fix/plan.hpp"
#include "model/fix/rewrite.hpp"
#include "model/fix/summary.hpp"
#include "model/fix/unused.hpp"
#include "model/io/copy.hpp"
#include "model/model_data.hpp"
#include "ops/access.hpp"

namespace ophist {
namespace detail {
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

class Conversion {
 public:
  Conversion(const Model& model, const Store& releases, const FixRequest& request,
             std::vector<Release> targets)
      : model_(model), releases_(releases), request_(request), targets_(std::move(targets)) {}

  // Afterwards, either the report has obstacles or bytes() is the copy.
  Status run() {
    FixPlanner planner(model_, releases_, request_.options, targets_);
    Result<CheckReport> checked = check_model(model_, releases_, request_.options, &planner);
    if (!checked) return checked.error();
    std::vector<GraphPlan>& plans = planner.plans();
    if (is_stopped(*checked, plans)) return Done{};

    const auto changes_nothing = [](const GraphPlan& plan) { return plan.changes_nothing(); };
    if (!std::all_of(plans.begin(), plans.end(), changes_nothing)) {
      if (Status status = take(rewrite_graphs(model_, plans, releases_, targets_)); !status) {
        return status;
      }
    }
    if (has_unparsed_fields(*checked)) {
      if (Status status = take(remove_unparsed(current(), targets_, report_.removed_fields));
          !status) {
        return status;
      }
    }
    if (copy_) checked = check_model(*copy_, releases_, request_.options, nullptr);
    if (!checked) return checked.error();
    judge_copy(*checked);
    if (report_.obstacles.empty()) summarize_plans(model_, plans, request_.options, report_);
    return Done{};
  }

  [[nodiscard]] bool is_changed() const { return copy_.has_value(); }
  [[nodiscard]] std::string_view bytes() const { return ModelData::of(current()).source.bytes(); }
  FixReport& report() { return report_; }

 private:
  [[nodiscard]] const Model& current() const { return copy_ ? *copy_ : model_; }

  // How many of the targets have an outcome that passes the test.
  template <class Test>
  [[nodiscard]] std::size_t count_targets(const std::vector<ReleaseOutcome>& outcomes,
                                          const Test& test) const {
    const auto passes = [&](Release release) { return test(outcomes[release.index()]); };
    return static_cast<std::size_t>(std::count_if(targets_.begin(), targets_.end(), passes));
  }

  // What only one neighbour of an inferred release objects to is a doubt, and stops nothing.
  bool is_stopped(CheckReport& checked, std::vector<GraphPlan>& plans) {
    const auto stops_fix = [](const ReleaseOutcome& outcome) { return outcome.stops_fix; };
    std::vector<ModelProblem> obstacles;
    for (const ModelProblem& problem : checked.problems) {
      if (count_targets(problem.outcomes, stops_fix) == targets_.size())
        obstacles.push_back(problem);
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

  Status take(Result<std::string> edited) {
    if (!edited) return edited.error();
    copy_.reset();
    copy_bytes_ = *std::move(edited);
    Result<Model> parsed = Model::parse(copy_bytes_, "<the copy>");
    if (!parsed) return parsed.error();
    copy_ = *std::move(parsed);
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
    if (!report_.obstacles.empty()) report_.removed_fields.clear();
    if (report_.obstacles.empty()) {
      report_.runs = count_targets(checked.outcomes, is_doubted) == 0 ? Runs::kYes : Runs::kUnknown;
    }
  }

  const Model& model_;
  const Store& releases_;
  const FixRequest& request_;
  std::vector<Release> targets_;
  FixReport report_;
  std::string copy_bytes_;
  std::optional<Model> copy_;  // Empty while nothing has changed.
};

Result<FixReport> fix_to_file(const Model& model, const Store& releases,
                              const FixRequest& request) {
  const ModelSource& source = ModelData::of(model).source;
  CopyRequest copy{request.output, request.overwrite, true, request.is_cancelled};
  if (Status status = check_output(source, copy); !status) return status.error();
  Result<std::vector<Release>> targets = targets_of(request, releases);
  if (!targets) return targets.error();
  Conversion conversion(model, releases, request, *std::move(targets));
  if (Status status = conversion.run(); !status) return status.error();
  FixReport& report = conversion.report();
  if (!report.obstacles.empty()) return std::move(report);

  copy.keeps_fingerprint = !conversion.is_changed();
  const Result<CopyReport> written = write_copy(source, {conversion.bytes()}, copy);
  if (!written) return written.error();
  report.left_variables = written->left_variables;
  report.left_fingerprint = written->left_fingerprint;
  return std::move(report);
}

Result<FixedModel> fix_to_bytes(const Model& model, const Store& releases,
                                const FixRequest& request) {
  Result<std::vector<Release>> targets = targets_of(request, releases);
  if (!targets) return targets.error();
  Conversion conversion(model, releases, request, *std::move(targets));
  if (Status status = conversion.run(); !status) return status.error();
  FixReport& report = conversion.report();
  if (!report.obstacles.empty()) return FixedModel{std::move(report), {}};
  Result<std::string> bytes = copy_bytes(ModelData::of(model).source, {conversion.bytes()});
  if (!bytes) return bytes.error();
  return FixedModel{std::move(report), *std::move(bytes)};
}

}  // namespace
}  // namespace detail

Result<FixReport> fix_model(const Model& model, const Store& releases, const FixRequest& request) {
  return detail::guarded([&] { return detail::fix_to_file(model, releases, request); });
}

Result<FixedModel> fix_model_in_memory(const Model& model, const Store& releases,
                                       const FixRequest& request) {
  return detail::guarded([&] { return detail::fix_to_bytes(model, releases, request); });
}

}  // namespace ophist
