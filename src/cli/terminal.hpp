// The process's arguments and streams, where operating systems differ.
#pragma once

#include <string>
#include <vector>

namespace ophist::cli {

/// Makes the standard streams pass bytes unchanged, and returns the arguments after the program's
/// name as UTF-8. Only Windows needs either.
std::vector<std::string> start_terminal(int argc, const char* const* argv);

/// Whether standard output is a terminal that shows ANSI colours.
bool output_is_terminal();

}  // namespace ophist::cli
