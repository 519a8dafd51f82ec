#pragma once

#include <string>
#include <vector>

#include "cli/options.hpp"

namespace ophist::cli {

/// The options that a command takes, in the order of the table.
std::vector<OptionInfo> options_of(const CommandInfo& command);

/// `-o, --output PATH`.
std::string option_synopsis(const OptionInfo& option);

/// `ophist diff [OP] --from V --to V [OPTION...]`.
std::string usage_line(const CommandInfo& command);

std::string general_help();
std::string command_help(const CommandInfo& command);

}  // namespace ophist::cli
