// Binary op lists.
#include "support/encode.hpp"
#include "support/support.hpp"

namespace ophist::test {
namespace {

std::string op(const std::string& fields) { return bytes_field(1, bytes_field(1, "A") + fields); }
std::string attr_default(const std::string& value) { return bytes_field(3, value); }

TEST_CASE("what libprotobuf encoded reads as its text does") {
  CHECK(formatted(read_file(fixture("every_field.pb"))) == read_file(fixture("every_field.pbtxt")));
}

TEST_CASE("packed and unpacked values join") {
  const std::string list = varint_field(3, 1) + bytes_field(3, "\x02\x83\x01") + varint_field(3, 4);
  CHECK(formatted(op(bytes_field(4, attr_default(bytes_field(1, list))))) ==
        formatted(op_with("attr { default_value { list { i: [1, 2, 131, 4] } } }")));
}

TEST_CASE("a message that is given twice is merged, and the last scalar or oneof member wins") {
  const auto list_of = [](std::uint64_t n) { return bytes_field(1, varint_field(3, n)); };
  const std::string merged =
      attr_default(list_of(1)) + varint_field(6, 5) + attr_default(list_of(2)) + varint_field(6, 0);
  const std::string replaced = attr_default(list_of(1) + varint_field(5, 1) + list_of(3));
  CHECK(formatted(op(bytes_field(4, merged) + bytes_field(4, replaced))) ==
        formatted(op_with("attr { default_value { list { i: [1, 2] } } } attr { default_value { "
                          "list { i: 3 } } }")));
}

TEST_CASE("unknown fields are kept under names that text can carry") {
  const std::string group = "\x9B\x06" + varint_field(1, 1) + "\x9C\x06";
  const std::string text = formatted(op(varint_field(50, 7) + bytes_field(17, "x") + group));
  CHECK(text ==
        "op {\n  name: \"A\"\n  unknown_field_50: 7\n  unknown_field_17: \"x\"\n"
        "  unknown_field_99: \"\\010\\001\"\n}\n");
  CHECK(formatted(text) == text);
}

TEST_CASE("bad bytes give their offset") {
  const std::string good = op("");
  for (const std::string& bad :
       {op("").substr(0, 4), std::string("\x0F"), varint_field(2, 1), std::string("\x0A\xFF")}) {
    const Error error = must_fail(parse(good + bad));
    CHECK(error.location.offset == good.size());
    CHECK(contains(error.message, "at byte offset 5"));
  }
  CHECK(contains(must_fail(parse(op(bytes_field(5, "\xFF")))).message, "UTF-8"));
}

TEST_CASE("binary that is all printable is still binary") {
  CHECK(formatted(bytes_field(1, bytes_field(1, "NineBytes"))) ==
        "op {\n  name: \"NineBytes\"\n}\n");
}

TEST_CASE("a binary graph is not taken for ops") {
  const std::string graph = encode(detail::schema::kGraph, "node { name: 'x' op: 'NoOp' }");
  CHECK(contains(must_fail(parse(graph)).message, "graph"));
}

}  // namespace
}  // namespace ophist::test
