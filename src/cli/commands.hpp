// The commands. Each returns its exit status, or an error.
#pragma once

#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/output.hpp"
#include "ophist/store.hpp"

namespace ophist::cli {

enum class Exit { kSuccess = 0, kNegative = 1, kTrouble = 2 };

using Outcome = Result<Exit>;

// In describe.cpp.
Outcome run_dtypes(const Arguments& arguments, const Store& store, Output& out);
Outcome run_show(const Arguments& arguments, const Store& store, Output& out);
// In changes.cpp.
Outcome run_log(const Arguments& arguments, const Store& store, Output& out);
Outcome run_diff(const Arguments& arguments, const Store& store, Output& out);
// In search.cpp.
Outcome run_since(const Arguments& arguments, const Store& store, Output& out);
Outcome run_find(const Arguments& arguments, const Store& store, Output& out);
Outcome run_releases(const Arguments& arguments, const Store& store, Output& out);
// In convert.cpp.
Outcome run_export(const Arguments& arguments, const Store& store, Output& out);
Outcome run_pack(const Arguments& arguments, const Store& store, Output& out);
// In rules.cpp.
Outcome run_fmt(const Arguments& arguments, Output& out);
Outcome run_validate(const Arguments& arguments, Output& out);
Outcome run_compat(const Arguments& arguments, Output& out);
Outcome run_update(const Arguments& arguments, Output& out);
// In check.cpp, fix.cpp, inspect.cpp and explain.cpp.
Outcome run_check(const Arguments& arguments, const Store& store, Output& out);
Outcome run_fix(const Arguments& arguments, const Store& store, Output& out);
Outcome run_inspect(const Arguments& arguments, Output& out);
Outcome run_explain(const Arguments& arguments, const Store& store, Output& out);
// In text.cpp.
Outcome run_text_check(const Arguments& arguments, Output& out);
Outcome run_text_format(const Arguments& arguments, Output& out);
Outcome run_text_get(const Arguments& arguments, Output& out);
Outcome run_text_set(const Arguments& arguments, Output& out);

/// Prints the error as a diagnostic, with its remedy. Returns the exit status that it calls for.
Exit report_error(const Error& error, Output& out);

/// The whole program but for its streams. `words` are the arguments after its name.
Exit run(const std::vector<std::string>& words, Output& out);

}  // namespace ophist::cli
