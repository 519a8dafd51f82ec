// Files as people really have them, and the errors for those that cannot be read.
#include "support/support.hpp"

namespace ophist::test {
namespace {

using namespace std::string_literals;

std::string clean() { return formatted(read_file(fixture("history/Inv.pbtxt"))); }

TEST_CASE("these read as the clean file does") {
  const std::string text = clean();
  for (const std::string& variant : {
           replaced(text, "\n", "\r\n"),
           replaced(text, "\n", "\r"),
           replaced(text, "  ", "\t"),
           replaced(text, "  ", ""),
           replaced(text, "\n", " "),
           replaced(text, "\n", "  \n\n"),
           text.substr(0, text.size() - 1),
           "\xEF\xBB\xBF" + text,
           "\xEF\xBB\xBF"
           "C:\\My Ops\\Inv.pbtxt \r\n" +
               text,
           "ops/Inv.pbtxt\n" + text,
           replaced("Inv.pbtxt\n" + text, "\n", "\r"),
           "goo.gle/debugproto  \n" + text,
           "goo.gle/debugonly " + replaced(text, "\n", " "),
           "\n# a control character, \x01, in a comment\n" + text,
       }) {
    CHECK(formatted(variant) == text);
  }
}

TEST_CASE("a first line with fields on it is never taken for a title") {
  CHECK(formatted("op { name: 'A' } # from a.pbtxt\n") == "op {\n  name: \"A\"\n}\n");
  CHECK(contains(formatted("file: a.pbtxt\n"), "error"));
}

TEST_CASE("fields and dtypes from a newer TensorFlow are kept, after the known ones") {
  const std::string text = R"(op {
  name: "A"
  input_arg {
    type: DT_FLOAT4
    layout {
      order: -1.5
      order: "a\n"
      [x.y] {
      }
    }
  }
  is_brand_new: true
}
)";
  CHECK(formatted(text) == text);
  CHECK(formatted("op { is_brand_new: true name: 'A' input_arg { layout < order: [-1.5, 'a' "
                  "'\\12'] [x . y] {} > type: DT_FLOAT4 } }") == text);
  const OpList list = must(OpList::parse(text));
  CHECK(unknown_fields(list.ops()[0]) ==
        Strings{"is_brand_new: true",
                R"(input_arg[0].layout { order: -1.5 order: "a\n" [x.y] { } })"});
}

TEST_CASE("a near miss of a known field is a typo") {
  CHECK(must_fail(parse(op_with("inputarg {}"))).hint == "did you mean 'input_arg'?");
  CHECK(must_fail(parse(op_with("is_statful1: true"))).hint == "did you mean 'is_stateful'?");
  CHECK(must_fail(parse(op_with("attr { tpye: 'int' }"))).hint == "did you mean 'type'?");
  CHECK(must_fail(parse("ops {}")).hint == "did you mean 'op'?");
  CHECK(contains(formatted(op_with("attr { tile: 1 kind: 2 }")), "tile: 1\n    kind: 2"));
}

TEST_CASE("an error names its cause") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"\xFF\xFEo\0p\0"s, "UTF-16"},
      {"o\0p\0 \0{\0"s, "UTF-16"},
      {"\n\0o\0p\0"s, "UTF-16"},
      {"op { name: \xE2\x80\x9C"
       "A\xE2\x80\x9D }",
       "curly quote"},
      {"op {\xC2\xA0}", "no-break"},
      {"op {}\n\xEF\xBB\xBFop {}", "byte-order mark"},
      {"op { // a note\n}", "comments"},
      {op_with(R"(summary: "C:\Users")"), "backslash"},
      {"op {\n  name: 'A'\n=======\n}", "merge conflict"},
      {"op {\n  attr\n<<<<<<< HEAD\n}", "merge conflict"},
      {"\n<!DOCTYPE html><html>", "HTML"},
      {"version https://git-lfs.example/spec/v1\noid sha256:0\n", "Git LFS"},
      {R"({"op": []})", "JSON"},
      {"\x1F\x8B\x08", "compressed"},
      {"```\nop {}\n```", "Markdown"},
      {"\x1B[1mop {}", "colour code"},
      {"# ops\rop {}\r", "lone CR"},
      {"node { name: 'x' }", "GraphDef"},
      {"saved_model_schema_version: 1", "SavedModel"},
      {"name: 'A'", "inside op {"},
      {"op {\n  attr {\n    name: 'a", "the '{' at line 2, column 8 is never closed"},
      {op_with("attr { default_value { i: 1 f: 2 } }"), "'f' cannot be given as well as 'i'"},
  };
  for (const auto& known : cases) {
    const Error error = must_fail(parse(known.first));
    CHECK_MESSAGE(contains(error.message + error.hint, known.second), error.to_string());
  }
}

TEST_CASE("an error shows the line and a caret") {
  CHECK(
      must_fail(parse("op {\r\n\tname: '\xC3\xA9' is_stateful: yes\r\n}", "a.pbtxt")).to_string() ==
      "a.pbtxt:2:26: error: expected true or false, saw 'yes'\n"
      "   name: '\xC3\xA9' is_stateful: yes\n"
      "                          ^\n");
}

TEST_CASE("an error on a long line shows a short window, with control bytes escaped") {
  const std::string filler(1'000'000, ' ');
  const Error error = must_fail(parse("op {" + filler + "\x1B[2J" + filler + '}'));
  CHECK(error.location.column == filler.size() + 5);
  CHECK(error.to_string().size() < 300);
  CHECK(contains(error.location.excerpt, "\\x1b[2J"));
  CHECK_FALSE(contains(error.to_string(), "\x1B"));
}

TEST_CASE("text from a file stays text on a terminal and in JSON") {
  CHECK(printable("a\x07\xC2\x9B\xFF\xC3\xA9") == "a\\x07\\xc2\\x9b\\xff\xC3\xA9");
  CHECK(json_string("\"\\\n\xFF\xC3\xA9") == "\"\\\"\\\\\\u000a\\ufffd\xC3\xA9\"");
}

}  // namespace
}  // namespace ophist::test
