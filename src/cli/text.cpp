#include "cli/commands.hpp"

namespace ophist::cli {

Outcome run_text_check(const Arguments& arguments, Output& /*out*/) {
  return arguments.misuse("this command is not built yet");
}

Outcome run_text_format(const Arguments& arguments, Output& /*out*/) {
  return arguments.misuse("this command is not built yet");
}

Outcome run_text_get(const Arguments& arguments, Output& /*out*/) {
  return arguments.misuse("this command is not built yet");
}

Outcome run_text_set(const Arguments& arguments, Output& /*out*/) {
  return arguments.misuse("this command is not built yet");
}

}  // namespace ophist::cli
