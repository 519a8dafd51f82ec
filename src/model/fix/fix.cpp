#include <algorithm>
#include <map>
#include <utility>

#include "base/errors.hpp"
#include "model/check.hpp"
#include "model/fix/rewrite.hpp"
#include "model/io/copy.hpp"
#include "ophist/fix.hpp"
#include "ops/access.hpp"

namespace ophist {
namespace detail {
namespace {

Result<CopyReport> write_fixed(const ModelData& model, Drops& drops, const ModelSource& source,
                               const CopyRequest& copy) {
  Arena arena;
  const Result<Pieces> pieces = model.encoding == Encoding::kText
                                    ? rewrite_text(model, drops)
                                    : rewrite_binary(model, drops, arena);
  if (!pieces) return pieces.error();
  return write_copy(source, *pieces, copy);
}

Result<FixReport> fix(const ModelData& model, const Store& releases, const FixRequest& request) {
  const ModelSource& source = model.source;
  const CopyRequest copy{request.output, request.overwrite};
  if (Status status = check_output(source, copy); !status) return status.error();

  const std::size_t release = request.release.index();
  if (!Access::has(releases, request.release) || release >= releases.releases().size()) {
    return Error(ErrorCode::kBadRequest,
                 "a model is fixed for a release of the database, and this is none");
  }
  Drops drops;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> counts;
  auto checked = check_model(model, releases, request.options,
                             [&](const NodePlace& place, const NodeKind& kind) {
                               for (const NodeKind::Droppable& droppable : kind.droppable) {
                                 if (!droppable.releases[release]) continue;
                                 drops.add(place, droppable.attr);
                                 ++counts[{kind.meaning->name, droppable.attr}];
                               }
                             });
  if (!checked) return checked.error();

  FixReport report;
  for (ModelProblem& problem : checked->problems) {
    const Verdict verdict = problem.verdicts[release];
    if (verdict == Verdict::kFails || verdict == Verdict::kRisky) {
      report.obstacles.push_back(std::move(problem));
    }
  }
  if (!report.obstacles.empty()) return report;
  for (const auto& [names, count] : counts) {
    report.removed.push_back({std::string(names.first), std::string(names.second), count});
  }
  const auto written = write_fixed(model, drops, source, copy);
  if (!written) return written.error();
  report.left_variables = written->left_variables;
  return report;
}

}  // namespace
}  // namespace detail

Result<FixReport> fix_model(const Model& model, const Store& releases, const FixRequest& request) {
  return detail::guarded(
      [&] { return detail::fix(detail::ModelData::of(model), releases, request); });
}

}  // namespace ophist
