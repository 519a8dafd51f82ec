// Structs against libprotobuf's generated classes. This is built only where libprotobuf is found.
#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/text_format.h>

#include "everything.pb.h"
#include "structs/everything.hpp"
#include "structs/random_everything.hpp"
#include "support/support.hpp"

namespace ophist::test {
namespace {

namespace pb = google::protobuf;

// Keeps refusals out of the log.
class Quiet final : public pb::io::ErrorCollector {
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  void RecordError(int /*line*/, int /*column*/, absl::string_view /*message*/) override {}
#else
  void AddError(int /*line*/, int /*column*/, const std::string& /*message*/) override {}
#endif
};

constexpr std::string_view kRefused = "(refused)";

std::string through_protobuf(const std::string& text, pbtxt::UnknownFields unknown) {
  Quiet quiet;
  pb::TextFormat::Parser parser;
  parser.RecordErrorsTo(&quiet);
  parser.AllowUnknownField(unknown == pbtxt::UnknownFields::kSkip);
  ::structs::Everything message;
  if (!parser.ParseFromString(text, &message)) return std::string(kRefused);
  // The text parser leaves a map as a list. Encoding it keeps only the last entry for each key.
  ::structs::Everything settled;
  if (!settled.ParsePartialFromString(message.SerializePartialAsString()) ||
      !settled.IsInitialized()) {
    return std::string(kRefused);
  }
  std::string printed;
  REQUIRE(pb::TextFormat::PrintToString(settled, &printed));
  return printed;
}

std::string through_structs(const std::string& text, pbtxt::UnknownFields unknown) {
  const Result<Everything> value = pbtxt::parse<Everything>(text, unknown);
  return value ? must(pbtxt::to_text(*value)) : std::string(kRefused);
}

TEST_CASE("structs accept, refuse and print what libprotobuf does, and formatting keeps that") {
  constexpr int kTexts = 20'000;
  std::mt19937 random(12);
  int refused = 0;
  for (int i = 0; i < kTexts; ++i) {
    const std::string text = random_everything(random);
    const auto unknown = i % 2 == 0 ? pbtxt::UnknownFields::kRefuse : pbtxt::UnknownFields::kSkip;
    const std::string ours = through_structs(text, unknown);
    INFO(text, "\nskipping: ", i % 2);
    CHECK_EQ(ours, through_protobuf(text, unknown));
    // Formatting may add or drop a colon, so it can mend a text that was refused.
    if (ours != kRefused) CHECK_EQ(through_protobuf(must(pbtxt::format(text)), unknown), ours);
    refused += ours == kRefused ? 1 : 0;
  }
  CHECK_GT(refused, kTexts / 10);
  CHECK_LT(refused, kTexts * 2 / 3);
}

}  // namespace
}  // namespace ophist::test
