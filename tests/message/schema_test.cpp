// The message layer on a schema that has nothing to do with TensorFlow.
#include <random>
#include <string>

#include "message/compare.hpp"
#include "message/decode.hpp"
#include "message/printer.hpp"
#include "message/record_copier.hpp"
#include "message/text_decoder.hpp"
#include "message/verify.hpp"
#include "ops/schema.hpp"
#include "support/encode.hpp"
#include "support/random_text.hpp"
#include "support/support.hpp"

namespace ophist::detail {
namespace recipes {

inline constexpr FieldTraits kPrivate = kFirstClientTrait;

// A step is remembered by its bytes, though it occurs at any depth.
extern const Message kStep;
inline constexpr auto kStepFields = with_slots({
    {"minutes", 2, Type::kInt64},
    {"verb", 1, Type::kString},
    {"step", 3, kStep, Label::kRepeated, kOftenSame},
    {"note", 4, Type::kString, Label::kSingle, kPrivate},
    ignored("photo", 5),
    kUnknownFields,
});
inline constexpr Message kStep =
    describe("Step", kFirstMessageTag, kStepFields, kGenerated | kLikeThePrevious);

}  // namespace recipes

namespace {

using recipes::kStep;
using test::must;

std::string printed(const Message& message, Blob record, FieldTraits omitted = 0) {
  Printer printer(omitted);
  printer.fields(message, record);
  return printer.take();
}

Blob decoded(Builder& builder, std::string_view text) {
  return builder.blob(must(decode_text(kStep, text, "recipe", builder)));
}

TEST_CASE("any schema is decoded from text or binary, and printed in the order of its numbers") {
  Builder builder;
  const std::string text = "minutes: 5 photo: 'x' verb: 'stir' step { verb: 'add' }";
  const Ref record = decoded(builder, text).ref;
  CHECK(printed(kStep, builder.blob(record)) ==
        "verb: \"stir\"\nminutes: 5\nstep {\n  verb: \"add\"\n}\n");
  const std::string binary = test::encode(kStep, "minutes: 5 verb: 'stir' step { verb: 'add' }");
  CHECK(must(decode_wire(kStep, binary, "recipe", builder)) == record);
  CHECK(test::must_fail(decode_text(kStep, "minuts: 5", "recipe", builder)).hint ==
        "did you mean 'minutes'?");
}

TEST_CASE("a record that is printed at two depths is indented for each") {
  Builder builder;
  CHECK(printed(kStep, decoded(builder, "step { minutes: 1 } step { step { minutes: 1 } }")) ==
        "step {\n  minutes: 1\n}\nstep {\n  step {\n    minutes: 1\n  }\n}\n");
}

TEST_CASE("a copy is the record that decoding gives, less the fields that are left out") {
  Builder source;
  const Blob original = decoded(source, "verb: 'a' step { note: 'b' minutes: -1 } oven: HOT");
  Builder target;
  const Ref whole = RecordCopier(target).copy(kStep, original);
  const Ref part = RecordCopier(target, recipes::kPrivate).copy(kStep, original);
  CHECK(whole == decoded(target, printed(kStep, original)).ref);
  CHECK(part == decoded(target, "verb: 'a' step { minutes: -1 } oven: HOT").ref);
  CHECK_FALSE(same_value(kStep, original, target.blob(part)));
  CHECK(same_value(kStep, original, target.blob(part), recipes::kPrivate));
}

TEST_CASE("a block is sound only by the schema that it was built with") {
  Builder builder;
  const Ref root = decoded(builder, "verb: 'a' step { minutes: 1 }").ref;
  const std::size_t size = builder.size_in_cells();
  const Allocation<Cell> block = builder.release(root);
  CHECK(is_sound_block(block.get(), size, kStep, kStep));
  CHECK_FALSE(is_sound_block(block.get(), size, schema::kOpList, schema::kOp));
}

template <const Message& M>
void check_decoders_agree(const std::string& text) {
  Builder builder(text.size());
  SpanCache cache(text.size());
  TextDecoder decoder(text, builder, cache);
  const Ref generated = decoder.whole(Generated<M>());
  CHECK_FALSE(decoder.scanner().failed());
  CHECK(generated == must(decode_text(M, text, "text", builder)));
  CHECK(generated == must(decode_wire(M, test::encode(M, text), "binary", builder)));
}

TEST_CASE("generated and interpreted decoders give the same records") {
  const std::string steps = "step { verb: 'a' step { verb: 'a' minutes: 2 } minutes: 1 }\n";
  check_decoders_agree<kStep>(test::repeated(steps + "step { verb: 'a' }\n", 100));
  for (unsigned seed = 0; seed < 10; ++seed) {
    std::mt19937 random(seed);
    check_decoders_agree<schema::kOpList>(test::random_op_list(random, 20));
  }
}

TEST_CASE("a checked value is the value, or throws the error") {
  CHECK(Result<int>(7).value() == 7);
  const Result<int> failed = Error(ErrorCode::kNotFound, "no such number");
  CHECK_THROWS_WITH_AS(static_cast<void>(failed.value()), "no such number", BadResultAccess);
}

}  // namespace
}  // namespace ophist::detail
