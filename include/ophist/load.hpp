// Building a Store. A failed load returns only its error.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ophist/result.hpp"
#include "ophist/store.hpp"

namespace ophist {

/// Reads a text or binary OpList, a snapshot, a directory of `*.pbtxt`, or standard input for "-".
/// A TensorFlow checkout, its `core/ops` or its `compat` means the highest `ops_history_vN` there.
/// Definitions with one name form a chain, in the order of the input. Paths are UTF-8.
Result<Store> load(std::string_view path);

/// The same for the contents of a file, which errors call `name`. The bytes are not kept.
Result<Store> parse(std::string_view bytes, std::string_view name = "<input>");

struct Source {
  std::string path;
  /// If not empty, the source is the whole op list of the release with this label. A checkout then
  /// means its `ops.pbtxt`, and a dump brings its kernels.
  std::string label = {};
  /// If none is set, they are what a dump or a checkout says, or else release_traits() of the
  /// label.
  ReleaseTraits traits = {};
  /// If set, these are read instead of the file, and `path` only names them.
  std::optional<std::string_view> bytes = {};
};

/// Reads several sources into one store. Either they are all releases, oldest first, or none is;
/// then an op may be in only one of them, because no order between them is known.
/// It also reads C++ source with `REGISTER_OP`s. load() and parse() refuse that, which spares a
/// program that calls only them about 60 KB.
Result<Store> load_all(const std::vector<Source>& sources);

/// A copy of `base` with more releases, each put among the others by its number, or last if its
/// label is no number. It replaces a release with the same label, and `2.15` replaces any patch.
/// A dump, a checkout and a snapshot of releases need no label. Where the ops of `base` have no
/// summaries or descriptions, as in the catalog, those of the new releases are left out too.
Result<Store> with_releases(const Store& base, const std::vector<Source>& sources);

/// The traits of one of TensorFlow's releases, such as "2.15". They need no catalog. For a release
/// between builds it has what is sure from its neighbours, and no GraphDef version.
Result<ReleaseTraits> release_traits(std::string_view version);

}  // namespace ophist
