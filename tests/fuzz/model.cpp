// Any model that is read can be checked, and it is fixable exactly when fixing it succeeds.
#include "ophist/model.hpp"

#include "fuzz.hpp"
#include "ophist/catalog.hpp"

namespace ophist::test {

void fuzz(std::string_view input) {
  const auto model = Model::parse(input);
  if (!model) return check_error(model.error(), input);
  const Store releases = catalog();
  insist(static_cast<bool>(used_ops(*model, releases)), "its ops can be listed");
  const auto report = check_model(*model, releases);
  if (!report) return insist(report.error().code == ErrorCode::kLimit, "it can be checked");

  const std::size_t index = input.size() % releases.releases().size();
  const ReleaseOutcome outcome = report->outcomes[index];
  insist(outcome.verdict != Verdict::kFails || outcome.stops_fix, "what fails cannot be fixed");
  const auto fixed = fix_model_in_memory(*model, releases, {releases.releases()[index]});
  insist(static_cast<bool>(fixed), "it can be rewritten");
  insist(fixed->report.obstacles.empty() != outcome.stops_fix, "the check foretells the fix");
  if (outcome.stops_fix) return;

  const auto copy = Model::parse(fixed->bytes);
  insist(static_cast<bool>(copy), "the copy can be read");
  const auto after = check_model(*copy, releases);
  insist(after && after->outcomes[index].passes(), "the copy passes");
}

}  // namespace ophist::test
