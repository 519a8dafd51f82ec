#include <charconv>
#include <map>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/platform.hpp"
#include "message/decode.hpp"
#include "ophist/load.hpp"
#include "ops/assembler.hpp"
#include "ops/build_schema.hpp"
#include "source.hpp"

namespace ophist::detail::schema {

inline constexpr auto kStepFields = with_slots({
    {"build", 1, kBuild},
    {"has", 2, Type::kString, kRepeated},
    {"drops", 3, Type::kString, kRepeated},
});
inline constexpr Message kStep = describe("Release", 54, kStepFields);

inline constexpr auto kStepsFields = with_slots({{"release", 1, kStep, kRepeated}});
inline constexpr Message kSteps = describe("Releases", 55, kStepsFields);

}  // namespace ophist::detail::schema

namespace ophist::catalog_tool {
namespace {

using detail::Access;
using detail::Blob;
using CurrentOps = std::map<std::string_view, Op>;

// Applies the differences in ops that one release lists.
Status apply(Blob step, const Store& definitions, CurrentOps& current) {
  for (const auto name : Access::list<std::string_view>(step.child(OPHIST_SLOT(kStep, drops)))) {
    current.erase(name);
  }
  for (const auto text : Access::list<std::string_view>(step.child(OPHIST_SLOT(kStep, has)))) {
    const std::size_t space = text.rfind(' ');
    std::size_t number = 0;
    std::from_chars(text.data() + (space + 1), text.data() + text.size(), number);
    const Op op = definitions.history(text.substr(0, space)).at(number);
    if (!op) {
      return detail::file_error(ErrorCode::kMalformed, kReleasesFile,
                                "no definition " + detail::in_quotes(text));
    }
    current[op.name()] = op;
  }
  return Done{};
}

}  // namespace

Result<Store> read_source(const std::string& directory) {
  const std::string ops_path = detail::join_path(directory, kOpsFile);
  if (detail::path_kind(ops_path) == detail::PathKind::kMissing) return Store();
  const auto definitions = load(ops_path);
  if (!definitions) return definitions.error();

  const std::string path = detail::join_path(directory, kReleasesFile);
  detail::FileReader files;
  const auto text = files.read(path);
  if (!text) return text.error();
  detail::Builder table(text->size());
  const auto root = decode_text(detail::schema::kSteps, *text, path, table);
  if (!root) return root.error();

  detail::Assembler assembler(4 * definitions->size_in_bytes());
  detail::BuildFacts build;
  CurrentOps current;
  const Blob steps = table.blob(*root).child(OPHIST_SLOT(kSteps, release));
  for (std::size_t i = 0; i < steps.size(); ++i) {
    Status status = apply(steps.child(i), *definitions, current);
    if (status) status = build.apply(steps.child(i).child(OPHIST_SLOT(kStep, build)), path);
    if (!status) return status.error();
    for (const auto& entry : current) assembler.copy_op(entry.second);
    assembler.end_release(path, build.release, &build);
  }
  return assembler.finish();
}

}  // namespace ophist::catalog_tool
