// Runs a program, and writes to a file the most bytes of memory that it ever had resident.
// Linux starts a child's count at its parent's, so the parent has to be a small program like this.
#include <sys/resource.h>

#include <exception>

#include "system.hpp"

// usage: peak-memory OUTPUT PROGRAM [ARGUMENT...]
int main(int argc, char** argv) {
  if (argc < 3) return 2;
  try {
    ophist::bench::run_process({argv + 2, argv + argc});
    rusage usage{};
    ::getrusage(RUSAGE_CHILDREN, &usage);
    ophist::bench::write_file(argv[1], std::to_string(usage.ru_maxrss * 1024));
    return 0;
  } catch (const std::exception&) {
    return 2;
  }
}
