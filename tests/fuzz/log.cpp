// Any text can be explained, and each error in it comes with something to do.
#include "fuzz.hpp"
#include "ophist/catalog.hpp"
#include "ophist/explain.hpp"

namespace ophist::test {

void fuzz(std::string_view input) {
  const Store releases = catalog();
  const auto explanation = explain_log(input, releases);
  insist(static_cast<bool>(explanation), "it can be explained");
  for (const ExplainedError& error : explanation->errors) {
    insist(!error.message.empty() && !error.advice.empty(), "it says what is wrong and what to do");
    insist(error.line >= 1 && error.line <= input.size(), "its line is in the log");
  }
}

}  // namespace ophist::test
