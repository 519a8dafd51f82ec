#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string_view>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"

namespace {

bool write_all(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

ophist::cli::Screen screen() {
  using ophist::cli::Screen;
  if (!ophist::cli::output_is_terminal()) return Screen::kNone;
  return environment("NO_COLOR").empty() && environment("TERM") != "dumb" ? Screen::kColour
                                                                          : Screen::kPlain;
}

}  // namespace

int main(int argc, char** argv) {
  using ophist::cli::Exit;
#if !defined(_WIN32)
  // A write past `ulimit -f` then fails as one to a full disk does, and is cleaned up after.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
#endif
  try {
    const std::vector<std::string> words = ophist::cli::start_terminal(argc, argv);
    ophist::cli::Output out(screen(), [](std::string_view text) { write_all(stderr, text); });
    const Exit status = ophist::cli::run(words, out);
    write_all(stderr, out.diagnostics());
    if (write_all(stdout, out.results())) return static_cast<int>(status);
    write_all(stderr, "ophist: error: cannot write to standard output\n");
  } catch (const std::bad_alloc&) {
    write_all(stderr, "ophist: error: out of memory\n");
  }
  return static_cast<int>(Exit::kTrouble);
}
