// Any C++ source gives a located error, or ops that print as text that reads back the same.
#include <string>

#include "fuzz.hpp"
#include "ophist/print.hpp"
#include "ophist/validate.hpp"

namespace ophist::test {
namespace {

void read_source(const std::string& source) {
  const auto list = OpList::parse(source, "ops.cc");
  if (!list) return check_error(list.error(), source);
  const auto text = to_text(list->ops());
  if (!list->is_source()) return;
  const auto again = OpList::parse(*text);
  insist(again && *to_text(again->ops()) == *text, "printed ops read back the same");
  const auto problems = validate(*list);
  insist(static_cast<bool>(problems), "they can be validated");
  for (const Problem& problem : *problems)
    insist(problem.location.line != 0, "a problem has a line");
}

}  // namespace

// The input is also tried as each kind of spec, which random source would seldom reach.
void fuzz(std::string_view input) {
  const std::string text(input);
  const std::string start = R"(REGISTER_OP("A").Attr("T: type").Attr("N: int").Input("x: T"))";
  read_source(text);
  read_source(start + text + ';');
  for (const char* call : {".Attr(R\"fuzz(a:", ".Output(R\"fuzz(y:", ".Doc(R\"fuzz("}) {
    read_source((start + call).append(text).append(")fuzz\");"));
  }
}

}  // namespace ophist::test
