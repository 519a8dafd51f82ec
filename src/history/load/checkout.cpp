#include "history/load/checkout.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <vector>

#include "base/platform.hpp"
#include "base/strings.hpp"
#include "query/labels.hpp"

namespace ophist::detail {
namespace {

using Settings = std::map<std::string_view, std::string_view>;

// The names, numbers and versions on a line, up to any `//`.
std::vector<std::string_view> setting_tokens(std::string_view line) {
  line = line.substr(0, line.find("//"));
  const auto is_part = [](char c) { return is_name_part(c) || c == '.' || c == '#'; };
  std::vector<std::string_view> tokens;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const std::size_t start = at;
    while (at < line.size() && is_part(line[at])) ++at;
    if (at != start) tokens.push_back(line.substr(start, at - start));
  }
  return tokens;
}

// Takes the first `#define NAME 1`, `NAME = 1;` or `NAME = "1.2.3"` of each name. Those are the
// forms of C, protobuf and Starlark in the files that matter here.
void add_settings(std::string_view text, Settings& settings) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    const std::vector<std::string_view> tokens = setting_tokens(line);
    const std::size_t name = !tokens.empty() && tokens[0] == "#define" ? 1 : 0;
    if (tokens.size() > name + 1 && is_digit(tokens[name + 1][0])) {
      settings.emplace(tokens[name], tokens[name + 1]);
    }
  }
}

std::int32_t setting_number(std::string_view text) {
  std::int32_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

// From 2.20 the version is in Starlark, and the headers get it from the build.
std::string checkout_version(Settings& settings) {
  for (const std::string& version :
       {std::string(settings["TF_MAJOR_VERSION"]) + '.' +
            std::string(settings["TF_MINOR_VERSION"]) + '.' +
            std::string(settings["TF_PATCH_VERSION"]),
        std::string(settings["TF_VERSION"]), std::string(settings["VERSION"])}) {
    if (release_number(version)) return version;
  }
  return {};
}

}  // namespace

std::optional<std::string> find_ops_directory(const std::string& path) {
  const auto has = [](const std::string& directory, std::string_view name) {
    return path_kind(join_path(directory, name)) != PathKind::kMissing;
  };
  if (path == "-" || path_kind(path) != PathKind::kDirectory) return std::nullopt;
  for (const std::string_view below : {"tensorflow/core/ops", "core/ops"}) {
    if (has(join_path(path, below), "ops.pbtxt")) return join_path(path, below);
  }
  // Any directory of op lists may have an `ops.pbtxt`, so here it takes a second sign.
  for (const std::string& ops : {join_path(path, "ops"), path}) {
    if (has(ops, "ops.pbtxt") && (has(ops, "compat") || has(ops, "../public/version.h")))
      return ops;
  }
  return std::nullopt;
}

Result<Checkout> read_checkout(const std::string& ops_directory, FileReader& reader) {
  Settings settings;
  for (const std::string_view name :
       {"../public/version.h", "../public/release_version.h", "../../tf_version.bzl",
        "../../tensorflow.bzl", "../framework/types.proto"}) {
    const std::string path = join_path(ops_directory, name);
    if (path_kind(path) != PathKind::kFile) continue;
    const auto text = reader.read(path);
    if (!text) return text.error();
    add_settings(*text, settings);
  }
  Checkout checkout{join_path(ops_directory, "ops.pbtxt"),
                    checkout_version(settings),
                    setting_number(settings["TF_GRAPH_DEF_VERSION"]),
                    {}};
  for (const auto& [name, value] : settings) {
    if (!starts_with(name, "DT_")) continue;
    checkout.dtypes = checkout.dtypes | DTypeMask{static_cast<DType>(setting_number(value))};
  }
  return checkout;
}

}  // namespace ophist::detail
