// Prints the man page or the bash completion, from the command's table of options.
//
// usage: make_manual man|bash
#include <cstdio>
#include <string>
#include <string_view>

#include "cli/help.hpp"
#include "ophist/version.hpp"

namespace {

using namespace ophist::cli;

std::string roff(std::string_view text) {
  std::string escaped;
  for (const char c : text) escaped += c == '-' ? "\\-" : c == '\'' ? "\\(aq" : std::string(1, c);
  return escaped;
}

std::string man_page() {
  std::string page = R"(.TH OPHIST 1 "" "ophist )" + std::string(ophist::kVersion) + "\"\n";
  page += ".SH NAME\nophist \\- " + roff(kPurpose) + '\n';
  page += ".SH SYNOPSIS\n.B ophist\nCOMMAND [ARGUMENT...] [OPTION...]\n";
  page += ".SH DESCRIPTION\n" + roff(kNotes) + ".SH COMMANDS\n";
  for (const CommandInfo& command : kCommands) {
    page +=
        ".TP\n.B " + roff(usage_line(command)) + '\n' + roff(command.summary) + "\n.br\nOptions:";
    for (const OptionInfo& option : options_of(command)) page += ' ' + roff(option.name);
    page += "\n.br\nExample: ophist " + roff(command.name) + ' ' + roff(command.example) + '\n';
  }
  page += ".SH OPTIONS\n";
  for (const OptionInfo& option : kOptions) {
    page += ".TP\n.B " + roff(option_synopsis(option)) + '\n' + roff(option.help) +
            (option.repeats ? "; may be repeated\n" : "\n");
  }
  return page + ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nIf not empty, output has no colour.\n" +
         ".TP\n.B OPHIST_DB\nThe database to use where no \\-\\-db is given.\n";
}

// Where it offers nothing, `-o default` completes file names.
std::string bash_completion() {
  std::string commands;
  std::string text_commands;
  std::string cases;
  for (const CommandInfo& command : kCommands) {
    const std::size_t space = command.name.find(' ');
    if (space == std::string_view::npos) {
      commands += std::string(command.name) + ' ';
    } else {
      text_commands += std::string(command.name.substr(space + 1)) + ' ';
    }
    cases += "    '" + std::string(command.name) + "')\n      options='";
    for (const OptionInfo& option : options_of(command)) cases += std::string(option.name) + ' ';
    cases +=
        command.operands.find("OP") == std::string_view::npos ? "' ;;\n" : "'; takes_op=1 ;;\n";
  }
  return R"(# bash completion for ophist
_ophist() {
  local word=${COMP_WORDS[COMP_CWORD]} options='' takes_op='' choices=''
  local command=${COMP_WORDS[1]}
  [[ $command != text ]] || command+=" ${COMP_WORDS[2]}"
  case $command in
)" + cases +
         R"(  esac
  if ((COMP_CWORD == 1)); then
    choices=')" +
         commands + R"(text --help --version'
  elif [[ $command == text* ]] && ((COMP_CWORD == 2)); then
    choices=')" +
         text_commands + R"('
  elif [[ $word == -* ]]; then
    choices=$options
  elif [[ $takes_op ]] && ((COMP_CWORD == 2)); then
    choices=$("${COMP_WORDS[0]}" find 2>/dev/null)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _ophist ophist
)";
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view kind = argc == 2 ? argv[1] : "";
  if (kind != "man" && kind != "bash") return 2;
  return std::fputs((kind == "man" ? man_page() : bash_completion()).c_str(), stdout) < 0 ? 2 : 0;
}
