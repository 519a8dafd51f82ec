// Adds a release to the catalog's source, or makes the embedded form of it.
#include <algorithm>
#include <charconv>
#include <cstdio>
#include <utility>

#include "base/errors.hpp"
#include "base/replace_file.hpp"
#include "ophist/op_list.hpp"
#include "ophist/print.hpp"
#include "ops/access.hpp"
#include "query/labels.hpp"
#include "source.hpp"

namespace ophist::catalog_tool {
namespace {

Error usage() {
  return Error(ErrorCode::kBadRequest, "bad usage",
               "ophist-catalog-tool add DIRECTORY LABEL OP_LIST GRAPHDEF_VERSION "
               "LAST_DTYPE fatal|ignored, or "
               "ophist-catalog-tool embed DIRECTORY OUTPUT");
}

Result<ReleaseText> read_release(const std::vector<std::string>& words) {
  ReleaseText release{words[2], {}, {}};
  const std::string& number = words[4];
  const auto read = std::from_chars(number.data(), number.data() + number.size(),
                                    release.traits.graphdef_version);
  const auto last_dtype = parse_dtype(words[5]);
  if (!detail::minor_release(release.label) || read.ec != std::errc() || !last_dtype ||
      (words[6] != "fatal" && words[6] != "ignored")) {
    return usage();
  }
  release.traits.last_dtype = *last_dtype;
  release.traits.ignores_unknown_attrs = words[6] == "ignored";

  const auto list = OpList::load(words[3]);
  if (!list) return list.error();
  auto text = to_text(list->ops(), Docs::kDeprecationOnly);
  if (!text) return text.error();
  release.ops = std::move(*text);
  return release;
}

// It goes in by its number, and replaces another patch of the same minor release.
Status add(const std::vector<std::string>& words) {
  auto release = read_release(words);
  if (!release) return release.error();
  auto releases = read_source(words[1]);
  if (!releases) return releases.error();
  const auto number = detail::minor_release(release->label);
  auto place = std::find_if(releases->begin(), releases->end(), [&](const ReleaseText& other) {
    return detail::minor_release(other.label) >= number;
  });
  if (place != releases->end() && detail::minor_release(place->label) == number) {
    place = releases->erase(place);
  }
  releases->insert(place, std::move(*release));

  const auto store = build_store(*releases);
  if (!store) return store.error();
  return write_source(*store, words[1]);
}

// Writes the words of the frozen block, for catalog.cpp to include in an array.
Status embed(const std::string& directory, const std::string& output) {
  const auto releases = read_source(directory);
  if (!releases) return releases.error();
  if (releases->empty()) {
    return detail::file_error(ErrorCode::kFile, directory, "it has no catalog");
  }
  const auto store = build_store(*releases);
  if (!store) return store.error();
  const std::string_view block = detail::Access::bytes(*store);
  std::string text;
  for (std::size_t at = 0; at < block.size(); at += sizeof(detail::Cell)) {
    text += std::to_string(detail::load32(&block[at])) + (at % 64 == 60 ? ",\n" : ",");
  }
  return detail::replace_file(output, {text, "\n"});
}

Status run(const std::vector<std::string>& words) {
  if (words.size() == 7 && words[0] == "add") return add(words);
  if (words.size() == 3 && words[0] == "embed") return embed(words[1], words[2]);
  return usage();
}

}  // namespace
}  // namespace ophist::catalog_tool

int main(int argc, char** argv) {
  const ophist::Status status = ophist::catalog_tool::run({argv + 1, argv + argc});
  if (!status) static_cast<void>(std::fputs(status.error().to_string().c_str(), stderr));
  return status ? 0 : 2;
}
