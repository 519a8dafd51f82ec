// The schema-less reader, document and writer agree with each other.
#include "fuzz.hpp"
#include "ophist/pbtxt.hpp"

namespace ophist::test {
namespace {

Result<std::string> reformat(std::string_view text) {
  pbtxt::Reader reader(text);
  pbtxt::Writer writer;
  for (pbtxt::Event event{}; (event = reader.next()) < pbtxt::Event::kDone;) {
    const pbtxt::Scalar& value = reader.value();
    insist(!value.as_int32() || value.as_int64() == *value.as_int32(), "an int32 is an int64");
    insist(value.as_float().has_value() == value.as_double().has_value(), "a float is a double");
    if (event == pbtxt::Event::kScalar) writer.write(reader.name(), value);
    if (event == pbtxt::Event::kBegin) writer.begin(reader.name());
    if (event == pbtxt::Event::kEnd) writer.end();
  }
  if (reader.failed()) return reader.error();
  return writer.finish();
}

}  // namespace

void fuzz(std::string_view input) {
  const auto text = reformat(input);
  pbtxt::Reader skipper(input);
  while (skipper.next_field()) skipper.skip();
  insist(skipper.failed() == !text, "skipping judges as reading does");
  insist(!pbtxt::Document::parse(input) == !text, "the document judges as the reader does");
  if (!text) return check_error(text.error(), input);
  const auto again = reformat(*text);
  insist(again && *again == *text, "what was written reads back the same");
}

}  // namespace ophist::test
