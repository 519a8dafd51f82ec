// A tool that loads a history and asks it for dtypes.
#include <cstdio>
#include <ophist/load.hpp>

int main(int argc, char** argv) {
  const auto store = ophist::load(argv[argc - 1]);
  if (!store) return 1;
  std::printf("%zu\n", store->allowed_dtypes("Inv", "T", 2).listed().size());
}
