// What every way of embedding must be able to build. It prints "yes no".
#include <cstdio>

#if defined(AMALGAMATED)
#include "ophist.hpp"
#else
#include <ophist/catalog.hpp>
#include <ophist/ophist.hpp>
#endif

int main() {
  const ophist::Store releases = ophist::catalog();
  const auto atan = ophist::select_op(releases.history("Atan"), "2.11");
  const auto own = ophist::parse("op { name: 'Mine' output_arg { name: 'y' type: DT_HALF } }");
  if (!atan || !own) return 1;
  const auto word = [](const ophist::DTypeSet& set) {
    return set.allows(ophist::DType::kInt32) == ophist::Answer::kYes ? "yes" : "no";
  };
  std::printf("%s %s\n", word(atan->op.allowed_dtypes("T")),
              word(own->allowed_dtypes("Mine", "y", 1)));
}
