// Any model that is read can be checked, and one that is fixed is then accepted.
#include "ophist/model.hpp"

#include "fuzz.hpp"
#include "model/check.hpp"
#include "model/rewrite.hpp"
#include "ophist/catalog.hpp"

namespace ophist::test {

void fuzz(std::string_view input) {
  const auto model = Model::parse(input);
  if (!model) return check_error(model.error(), input);
  const Store releases = catalog();
  const detail::ModelData& data = detail::ModelData::of(*model);
  detail::Drops drops;
  const auto report =
      detail::check_model(data, releases, {}, [&](const auto& place, const auto& kind) {
        for (const auto& droppable : kind.droppable) {
          if (droppable.releases[0]) drops.add(place, droppable.attr);
        }
      });
  insist(static_cast<bool>(report), "it can be checked");

  detail::Arena arena;
  const auto pieces = model->is_binary() ? detail::rewrite_binary(data, drops, arena)
                                         : detail::rewrite_text(data, drops);
  insist(static_cast<bool>(pieces), "it can be rewritten");
  std::string bytes;
  for (const std::string_view piece : *pieces) bytes += piece;
  const auto fixed = Model::parse(bytes);
  insist(fixed && fixed->node_count() == model->node_count(), "the copy has the same nodes");
  if (report->verdicts[0] == Verdict::kFixable) {
    const auto after = check_model(*fixed, releases);
    insist(after->verdicts[0] == Verdict::kOk, "the copy is accepted");
  }
}

}  // namespace ophist::test
