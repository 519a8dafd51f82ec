#include "source.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/platform.hpp"
#include "base/replace_file.hpp"
#include "ophist/load.hpp"
#include "ophist/pbtxt.hpp"
#include "ophist/print.hpp"

namespace ophist::catalog_tool {
namespace {

constexpr std::string_view kOpsFile = "ops.pbtxt";
constexpr std::string_view kReleasesFile = "releases.pbtxt";

constexpr std::string_view kCredit =
    "# Op signatures from TensorFlow's releases. Copyright The TensorFlow Authors; Apache-2.0.\n"
    "# Summaries and descriptions are left out. Written by ophist-catalog-tool: see "
    "docs/releases.md.\n";
constexpr std::string_view kReleasesKey =
    "#\n# Each release lists how it differs from the one before. `has: \"Abs 2\"` means the "
    "second\n"
    "# definition of Abs in ops.pbtxt.\n";

using CurrentOps = std::map<std::string_view, Op>;

// Applies the differences that one release lists.
Status apply(pbtxt::Fields release, const Store& definitions, CurrentOps& current) {
  for (const pbtxt::Fields dropped : release["drops"]) current.erase(dropped.value().text);
  for (const pbtxt::Fields entry : release["has"]) {
    const std::string_view text = entry.value().text;
    const std::size_t space = text.rfind(' ');
    const pbtxt::Scalar number{text.substr(space + 1), pbtxt::Scalar::Kind::kInteger};
    const Op op = definitions.history(text.substr(0, space)).at(number.as_uint32().value_or(0));
    if (!op) {
      return detail::file_error(ErrorCode::kMalformed, kReleasesFile,
                                "no definition " + detail::in_quotes(text));
    }
    current[op.name()] = op;
  }
  return Done{};
}

// An op may go back to an earlier definition, so there can be fewer of these than versions.
std::vector<Op> distinct_definitions(History history) {
  std::vector<Op> distinct;
  for (const Op op : history) {
    const auto is_same = [op](Op other) { return identical(op, other); };
    if (std::none_of(distinct.begin(), distinct.end(), is_same)) distinct.push_back(op);
  }
  return distinct;
}

void write_release(const Store& store, Release release, pbtxt::Writer& writer) {
  writer.begin("release");
  writer.write_string("label", release.label());
  writer.write_int("graphdef_version", release.traits().graphdef_version);
  writer.write_enum("last_dtype", dtype_name(release.traits().last_dtype));
  writer.write_bool("ignores_unknown_attrs", release.traits().ignores_unknown_attrs);
  for (const History history : store.histories()) {
    const Op op = history.in(release);
    if (identical(op, history.in(store.releases()[release.index() - 1]))) continue;
    if (!op) writer.write_string("drops", history.name());
    const std::vector<Op> distinct = distinct_definitions(history);
    for (std::size_t i = 0; i < distinct.size(); ++i) {
      if (identical(op, distinct[i])) {
        writer.write_string("has", std::string(op.name()) + ' ' + std::to_string(i + 1));
      }
    }
  }
  writer.end();
}

}  // namespace

Result<std::vector<ReleaseText>> read_source(const std::string& directory) {
  std::vector<ReleaseText> releases;
  const std::string table_path = detail::join_path(directory, kReleasesFile);
  const std::string ops_path = detail::join_path(directory, kOpsFile);
  if (detail::path_kind(ops_path) == detail::PathKind::kMissing) return releases;

  const auto definitions = load(ops_path);
  if (!definitions) return definitions.error();
  detail::FileReader files;
  const auto table_text = files.read(table_path);
  if (!table_text) return table_text.error();
  const auto table = pbtxt::Document::parse(*table_text, table_path);
  if (!table) return table.error();

  CurrentOps current;
  for (const pbtxt::Fields release : (*table)["release"]) {
    if (Status status = apply(release, *definitions, current); !status) return status.error();
    std::vector<Op> ops;
    for (const auto& entry : current) ops.push_back(entry.second);
    auto text = to_text(ops);
    if (!text) return text.error();
    const ReleaseTraits traits{
        release["graphdef_version"].value().as_int32().value_or(0),
        parse_dtype(release["last_dtype"].value().text).value_or(DType::kInvalid),
        release["ignores_unknown_attrs"].value().as_bool().value_or(false)};
    releases.push_back({std::string(release["label"].value().text), traits, std::move(*text)});
  }
  return releases;
}

Result<Store> build_store(const std::vector<ReleaseText>& releases) {
  std::vector<Source> sources;
  sources.reserve(releases.size());
  for (const ReleaseText& release : releases) {
    sources.push_back({release.label, release.label, release.traits, release.ops});
  }
  return load_all(sources);
}

Status write_source(const Store& store, const std::string& directory) {
  std::vector<Op> definitions;
  for (const History history : store.histories()) {
    for (const Op op : distinct_definitions(history)) definitions.push_back(op);
  }
  const auto ops = to_text(definitions);
  if (!ops) return ops.error();
  pbtxt::Writer writer;
  for (const Release release : store.releases()) write_release(store, release, writer);
  const auto table = writer.finish();
  if (!table) return table.error();

  Status status = detail::replace_file(detail::join_path(directory, kOpsFile), {kCredit, *ops});
  if (!status) return status;
  return detail::replace_file(detail::join_path(directory, kReleasesFile),
                              {kCredit, kReleasesKey, *table});
}

}  // namespace ophist::catalog_tool
