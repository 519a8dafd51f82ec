// Adds releases to the catalog's source, or makes the embedded form of it.
#include <cstdio>
#include <map>
#include <utility>
#include <vector>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/replace_file.hpp"
#include "ophist/load.hpp"
#include "ops/assembler.hpp"
#include "ops/docs.hpp"
#include "query/labels.hpp"
#include "source.hpp"

namespace ophist::catalog_tool {
namespace {

using detail::Access;

// Each goes in by its number, and replaces another patch of the same minor release.
Result<Store> with_builds(const Store& catalog, const Store& builds) {
  std::map<detail::MinorRelease, Release> releases;
  for (const Store* store : {&catalog, &builds}) {
    for (const Release release : store->releases()) {
      const auto number = detail::minor_release(release.label());
      if (!number || release.traits().is_from_checkout || release.traits().dtypes.empty()) {
        return Error(ErrorCode::kBadRequest,
                     detail::in_quotes(release.label()) + " is not the dump of a numbered build");
      }
      releases[*number] = release;
    }
  }
  detail::Assembler assembler(0, detail::omitted_by(Docs::kDeprecationOnly));
  for (const auto& [number, release] : releases) {
    assembler.copy_release(Access::has(builds, release) ? builds : catalog, release,
                           std::string(release.label()), false);
  }
  return assembler.finish();
}

Status add(const std::string& checkout, const std::vector<std::string>& dumps) {
  const std::string directory = detail::join_path(checkout, "src/catalog/data");
  const auto catalog = read_source(directory);
  if (!catalog) return catalog.error();
  std::vector<Source> sources;
  sources.reserve(dumps.size());
  for (const std::string& dump : dumps) sources.push_back({dump});
  const auto builds = with_releases(Store(), sources);
  if (!builds) return builds.error();
  const auto store = with_builds(*catalog, *builds);
  if (!store) return store.error();
  if (Status status = write_source(*store, directory); !status) return status;
  return write_known_builds(*store,
                            detail::join_path(checkout, "src/history/load/known_builds.inc"));
}

// Writes the cells of the frozen block, for catalog.cpp to include in an array.
Status embed(const std::string& directory, const std::string& output) {
  const auto store = read_source(directory);
  if (!store) return store.error();
  if (store->releases().empty()) {
    return detail::file_error(ErrorCode::kFile, directory, "it has no catalog");
  }
  const std::string_view block = Access::bytes(*store);
  std::string text;
  for (std::size_t at = 0; at < block.size(); at += sizeof(detail::Cell)) {
    text += std::to_string(detail::load32(&block[at])) + (at % 64 == 60 ? ",\n" : ",");
  }
  return detail::replace_file(output, {text, "\n"});
}

Status run(const std::vector<std::string>& words) {
  if (words.size() >= 3 && words[0] == "add")
    return add(words[1], {words.begin() + 2, words.end()});
  if (words.size() == 3 && words[0] == "embed") return embed(words[1], words[2]);
  return Error(ErrorCode::kBadRequest, "bad usage",
               "ophist-catalog-tool add OPHIST_CHECKOUT DUMP..., or "
               "ophist-catalog-tool embed DIRECTORY OUTPUT");
}

}  // namespace
}  // namespace ophist::catalog_tool

int main(int argc, char** argv) {
  const ophist::Status status = ophist::catalog_tool::run({argv + 1, argv + argc});
  if (!status) static_cast<void>(std::fputs(status.error().to_string().c_str(), stderr));
  return status ? 0 : 2;
}
