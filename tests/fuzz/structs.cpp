// A struct with every kind of member is read from valid text only, and reads back as it is written.
#include "../structs/everything.hpp"
#include "fuzz.hpp"
#include "ophist/pbtxt/format.hpp"

namespace ophist::test {

void fuzz(std::string_view input) {
  const auto lenient = pbtxt::parse<Everything>(input, pbtxt::UnknownFields::kSkip);
  const auto strict = pbtxt::parse<Everything>(input);
  insist(lenient || !strict, "skipping unknown fields refuses nothing more");
  if (!strict) check_error(strict.error(), input);
  if (!lenient) return check_error(lenient.error(), input);
  insist(static_cast<bool>(pbtxt::check(input)), "what fills a struct is valid text format");

  const auto text = pbtxt::to_text(*lenient);
  insist(static_cast<bool>(text), "what was read can be written");
  const auto again = pbtxt::parse<Everything>(*text);
  insist(static_cast<bool>(again), "what was written can be read");
  const auto text_again = pbtxt::to_text(*again);
  insist(text_again && *text_again == *text, "what was written reads back the same");
}

}  // namespace ophist::test
