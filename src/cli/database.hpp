// The store that --db names, and the words that say what an answer is about.
#pragma once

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

/// The built-in catalog if there is no --db.
Result<Store> open_database(const Arguments& arguments);

/// "the built-in catalog", or the paths that were read.
std::string source_text(const Store& store);

/// Says between which releases the store has none, if there are such.
void print_gaps(const Store& store, Output& out);

Json labels_json(const std::vector<Release>& releases);

/// "Atan in 2.11.1: version 3 of 5 (2.9.1 to 2.11.1), from the built-in catalog".
std::string subject_text(const Store& store, History history, const Selection& selection);
/// The same as the first members of an object.
Json subject_json(const Store& store, History history, const Selection& selection);

}  // namespace ophist::cli
