#include "cli/terminal.hpp"

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <filesystem>
#else
#include <unistd.h>
#endif

namespace ophist::cli {

#if defined(_WIN32)

std::vector<std::string> start_terminal(int /*argc*/, const char* const* /*argv*/) {
  ::_setmode(::_fileno(stdout), _O_BINARY);
  ::_setmode(::_fileno(stderr), _O_BINARY);
  ::SetConsoleOutputCP(CP_UTF8);
  int count = 0;
  wchar_t** const wide = ::CommandLineToArgvW(::GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (int i = 1; i < count; ++i) words.push_back(std::filesystem::path(wide[i]).u8string());
  ::LocalFree(wide);
  return words;
}

bool output_is_terminal() {
  DWORD mode = 0;
  const HANDLE console = ::GetStdHandle(STD_OUTPUT_HANDLE);
  return ::GetConsoleMode(console, &mode) != 0 &&
         ::SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

#else

std::vector<std::string> start_terminal(int argc, const char* const* argv) {
  return {argv + (argc > 0 ? 1 : 0), argv + argc};
}

bool output_is_terminal() { return ::isatty(STDOUT_FILENO) != 0; }

#endif

}  // namespace ophist::cli
