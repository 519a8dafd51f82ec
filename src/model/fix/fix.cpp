#include <algorithm>
#include <map>
#include <utility>

#include "base/errors.hpp"
#include "base/paths.hpp"
#include "base/platform.hpp"
#include "model/check.hpp"
#include "model/fix/rewrite.hpp"
#include "ophist/fix.hpp"
#include "ops/access.hpp"

namespace ophist {
namespace detail {
namespace {

// Replacing a directory deletes what is in it, so it has to be a model's.
bool is_replaceable_directory(const std::string& path) {
  std::vector<std::string> names;
  const auto is_there = [&](std::string_view name) {
    return path_kind(join_path(path, name)) == PathKind::kFile;
  };
  return !list_directory(path, names) &&
         (names.empty() || std::any_of(kSavedModelFiles.begin(), kSavedModelFiles.end(), is_there));
}

Status check_output(const ModelData& model, const FixRequest& request) {
  const std::string& output = request.output;
  const auto refuse = [&](const std::string& message, const std::string& hint = {}) {
    return file_error(ErrorCode::kBadRequest, output, message, hint);
  };
  if (output.empty() || output == "-") return refuse("the copy needs a path");
  const std::string& input = model.directory.empty() ? model.path : model.directory;
  if (is_within(output, input) || is_within(input, output) || is_within(model.path, output)) {
    return refuse("writing here would change the model itself", "choose a path outside it");
  }
  if (path_kind(output) == PathKind::kMissing) return Done{};
  if (!request.overwrite) return refuse("it already exists", "choose another path, or use --force");
  if (!model.directory.empty() && !is_replaceable_directory(output)) {
    return refuse("it is not a SavedModel directory, so it will not be replaced");
  }
  return Done{};
}

bool leaves_variables(const ModelData& model) {
  const auto is_beside = [&](std::string_view name) {
    return path_kind(to_utf8(to_path(model.path).replace_filename(name))) == PathKind::kDirectory;
  };
  return model.root == &schema::kSavedModel && model.directory.empty() &&
         (is_beside("variables") || is_beside("assets"));
}

Status write_fixed(const ModelData& model, Drops& drops, const std::string& output) {
  Arena arena;
  const Result<Pieces> pieces = model.encoding == Encoding::kText
                                    ? rewrite_text(model, drops)
                                    : rewrite_binary(model, drops, arena);
  if (!pieces) return pieces.error();
  if (model.directory.empty()) return replace_file(output, *pieces, model.path);
  return replace_directory(output, model.directory, to_utf8(to_path(model.path).filename()),
                           *pieces);
}

Result<FixReport> fix(const ModelData& model, const Store& releases, const FixRequest& request) {
  if (Status status = check_output(model, request); !status) return status.error();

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
  report.left_variables = leaves_variables(model);
  if (Status status = write_fixed(model, drops, request.output); !status) return status.error();
  return report;
}

}  // namespace
}  // namespace detail

Result<FixReport> fix_model(const Model& model, const Store& releases, const FixRequest& request) {
  return detail::guarded(
      [&] { return detail::fix(detail::ModelData::of(model), releases, request); });
}

}  // namespace ophist
