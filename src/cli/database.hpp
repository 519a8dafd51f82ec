// The store that --db names, and the words that say what an answer is about.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/output.hpp"
#include "ophist/load.hpp"
#include "ophist/select.hpp"
#include "ophist/store.hpp"

namespace ophist::cli {

/// `PATH` or `LABEL=PATH`.
Source parse_source(const std::string& text);

/// Each --db; or without one, what OPHIST_DB names; or else nothing.
std::vector<std::string> database_names(const Arguments& arguments);

/// Those, or else the built-in catalog, with the releases that --with adds.
Result<Store> open_database(const Arguments& arguments);

/// What --device names, if it is given.
Result<std::optional<Device>> chosen_device(const Arguments& arguments);

/// "CPU" or "GPU".
std::string device_text(Device device);

/// "the built-in catalog", or the paths that were read.
std::string source_text(const Store& store);

/// Says that the store lacks some releases, if it does.
void print_gaps(const Store& store, Output& out);

Json labels_json(const std::vector<Release>& releases);

Json dtypes_json(DTypeMask dtypes);

/// The neighbours that a release is inferred from. Empty if it is not inferred.
Json evidence_json(const ReleaseChoice& choice);

/// "Atan in 2.11.1: version 3 of 5 (2.9.1 to 2.11.1), from the built-in catalog".
std::string subject_text(const Store& store, History history, const Selection& selection);
/// The same as the first members of an object.
Json subject_json(const Store& store, History history, const Selection& selection);

}  // namespace ophist::cli
