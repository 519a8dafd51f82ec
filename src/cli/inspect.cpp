#include "cli/commands.hpp"

namespace ophist::cli {

Outcome run_inspect(const Arguments& arguments, Output& /*out*/) {
  return arguments.misuse("this command is not built yet");
}

}  // namespace ophist::cli
