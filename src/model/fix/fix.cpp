#include "ophist/fix.hpp"

#include <utility>

#include "base/errors.hpp"
#include "model/fix/conversion.hpp"
#include "model/io/copy.hpp"
#include "model/model_data.hpp"

namespace ophist {
namespace detail {
namespace {

Pieces pieces_of(const Converted& converted, const Model& original) {
  return {converted.copy ? *converted.copy : ModelData::of(original).source.bytes()};
}

Result<FixReport> fix_to_file(const Model& model, const Store& releases,
                              const FixRequest& request) {
  const ModelSource& source = ModelData::of(model).source;
  CopyRequest copy{request.output, request.overwrite, true, request.is_cancelled};
  if (Status status = check_output(source, copy); !status) return status.error();
  Result<Converted> converted = convert_model(model, releases, request);
  if (!converted) return converted.error();
  FixReport& report = converted->report;
  if (!report.obstacles.empty()) return std::move(report);

  copy.keeps_fingerprint = !converted->copy;
  const Result<CopyReport> written = write_copy(source, pieces_of(*converted, model), copy);
  if (!written) return written.error();
  report.left_variables = written->left_variables;
  report.left_fingerprint = written->left_fingerprint;
  return std::move(report);
}

Result<FixedModel> fix_to_bytes(const Model& model, const Store& releases,
                                const FixRequest& request) {
  Result<Converted> converted = convert_model(model, releases, request);
  if (!converted) return converted.error();
  FixReport& report = converted->report;
  if (!report.obstacles.empty()) return FixedModel{std::move(report), {}};
  Result<std::string> bytes = copy_bytes(ModelData::of(model).source, pieces_of(*converted, model));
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
