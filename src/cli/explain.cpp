#include "cli/commands.hpp"

namespace ophist::cli {

Outcome run_explain(const Arguments& arguments, const Store& /*store*/, Output& /*out*/) {
  return arguments.misuse("this command is not built yet");
}

}  // namespace ophist::cli
