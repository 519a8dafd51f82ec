#include "cli/commands.hpp"
#include "cli/database.hpp"
#include "cli/help.hpp"
#include "cli/remedy.hpp"
#include "ophist/version.hpp"

namespace ophist::cli {
namespace {

template <Outcome (*Run)(const Arguments&, const Store&, Output&)>
Outcome with_database(const Arguments& arguments, Output& out) {
  const Result<Store> store = open_database(arguments);
  if (!store) return store.error();
  return Run(arguments, *store, out);
}

struct Handler {
  std::string_view name;
  Outcome (*run)(const Arguments&, Output&);
};

constexpr std::array<Handler, kCommands.size()> kHandlers = {{
    {"dtypes", with_database<run_dtypes>},
    {"show", with_database<run_show>},
    {"log", with_database<run_log>},
    {"since", with_database<run_since>},
    {"diff", with_database<run_diff>},
    {"find", with_database<run_find>},
    {"export", with_database<run_export>},
    {"fmt", run_fmt},
    {"validate", run_validate},
    {"compat", run_compat},
    {"update", run_update},
    {"pack", with_database<run_pack>},
    {"releases", with_database<run_releases>},
    {"check", with_database<run_check>},
    {"fix", with_database<run_fix>},
    {"inspect", run_inspect},
    {"explain", with_database<run_explain>},
    {"text check", run_text_check},
    {"text format", run_text_format},
    {"text get", run_text_get},
    {"text set", run_text_set},
}};

constexpr bool handlers_match_commands() {
  for (std::size_t i = 0; i < kCommands.size(); ++i) {
    if (kHandlers[i].name != kCommands[i].name) return false;
  }
  return true;
}
static_assert(handlers_match_commands());

Outcome dispatch(std::vector<std::string> words, Output& out) {
  if (words.empty()) {
    out.diagnostic(general_help());
    return Exit::kTrouble;
  }
  if (words[0] == "--version") {
    out.line("ophist " + std::string(kVersion));
    return Exit::kSuccess;
  }
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    if (words.size() == 1) {
      out.verbatim(general_help());
      return Exit::kSuccess;
    }
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  const Result<Arguments> arguments = Arguments::parse(words);
  if (!arguments) return arguments.error();
  if (arguments->has(Option::kHelp)) {
    out.verbatim(command_help(arguments->command()));
    return Exit::kSuccess;
  }
  return kHandlers[static_cast<std::size_t>(&arguments->command() - kCommands.data())].run(
      *arguments, out);
}

}  // namespace

Exit report_error(const Error& error, Output& out) {
  out.diagnostic((error.location.file.empty() ? "ophist: " : "") + error.to_string());
  if (error.remedy != Remedy::kNone)
    out.diagnostic("  hint: " + std::string(advice(error.remedy)) + '\n');
  return error.code == ErrorCode::kNotFound ? Exit::kNegative : Exit::kTrouble;
}

Exit run(const std::vector<std::string>& words, Output& out) {
  const Outcome outcome = dispatch(words, out);
  return outcome ? *outcome : report_error(outcome.error(), out);
}

}  // namespace ophist::cli
