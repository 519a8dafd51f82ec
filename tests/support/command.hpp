// Running the command inside the test's own process.
#pragma once

#include <string>

#include "cli/commands.hpp"
#include "support/support.hpp"

namespace ophist::test {

struct Run {
  int status;
  std::string out;
  std::string err;
};

inline Run run(const Strings& words, bool colour = false) {
  cli::Output output(colour ? cli::Screen::kColour : cli::Screen::kNone);
  const cli::Exit status = cli::run(words, output);
  return {static_cast<int>(status), output.results(), output.diagnostics()};
}

}  // namespace ophist::test
