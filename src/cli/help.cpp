#include "cli/help.hpp"

#include <algorithm>

namespace ophist::cli {
namespace {

std::string row(std::string left, std::size_t width, std::string_view right) {
  left.resize(std::max(left.size() + 1, width), ' ');
  return "  " + left + std::string(right) + '\n';
}

std::string example_line(const CommandInfo& command) {
  return "  ophist " + std::string(command.name) + ' ' + std::string(command.example) + '\n';
}

}  // namespace

std::vector<OptionInfo> options_of(const CommandInfo& command) {
  std::vector<OptionInfo> options;
  for (std::size_t i = 0; i < kOptions.size(); ++i) {
    if (command.takes(static_cast<Option>(i))) options.push_back(kOptions[i]);
  }
  return options;
}

std::string option_synopsis(const OptionInfo& option) {
  std::string text(option.name);
  if (!option.letter.empty()) text = std::string(option.letter) + ", " + text;
  return option.value.empty() ? text : text + ' ' + std::string(option.value);
}

std::string usage_line(const CommandInfo& command) {
  std::string text = "ophist " + std::string(command.name);
  if (!command.operands.empty()) text += ' ' + std::string(command.operands);
  for (std::size_t i = 0; i < kOptions.size(); ++i) {
    if (!command.required.has(static_cast<Option>(i))) continue;
    const OptionInfo& option = kOptions[i];
    text += ' ' + std::string(option.letter.empty() ? option.name : option.letter) + ' ' +
            std::string(option.value);
  }
  return text + " [OPTION...]";
}

std::string general_help() {
  std::string text = "ophist: " + std::string(kPurpose) +
                     "\n\nusage: ophist COMMAND [ARGUMENT...] [OPTION...]\n"
                     "       ophist COMMAND --help\n       ophist --version\n\ncommands:\n";
  for (const CommandInfo& command : kCommands) {
    text += row(std::string(command.name), 13, command.summary);
  }
  text += "\nexamples:\n";
  for (std::size_t i = 0; i < 6; ++i) text += example_line(kCommands[i]);
  return text + '\n' + std::string(kNotes);
}

std::string command_help(const CommandInfo& command) {
  std::string text =
      "usage: " + usage_line(command) + "\n\n  " + std::string(command.summary) + "\n\noptions:\n";
  for (const OptionInfo& option : options_of(command)) {
    text += row(option_synopsis(option), 21, option.help);
  }
  return text + "\nexample:\n" + example_line(command);
}

}  // namespace ophist::cli
