// What each edit writes, byte for byte.
#include <functional>
#include <type_traits>

#include "support/support.hpp"

namespace ophist::test {
namespace {

using pbtxt::Document;
using pbtxt::Editor;
using pbtxt::Literal;

static_assert(!std::is_constructible_v<Editor, Document>);

// The text after `edit`, or its error's message.
std::string edited(std::string_view text,
                   const std::function<Status(Editor&, const Document&)>& edit) {
  const Document document = must(Document::parse(text));
  Editor editor(document);
  const Status status = edit(editor, document);
  if (status) return must(editor.text());
  CHECK(must(editor.text()) == text);
  return status.error().message;
}

std::string with(std::string_view text, std::string_view path, const Literal& value) {
  return edited(text, [&](Editor& editor, const Document&) { return editor.set(path, value); });
}

std::string removing(std::string_view text, const Strings& paths) {
  return edited(text, [&](Editor& editor, const Document& document) {
    for (const std::string& path : paths) {
      for (const auto field : must(document.find(path))) must(editor.remove(field));
    }
    return Done{};
  });
}

TEST_CASE("set replaces only the value") {
  CHECK(with("a :\t1 , # c\r\nb: 2", "a", 30) == "a :\t30 , # c\r\nb: 2");
  CHECK(with("a: - 1 b: 2", "a", 0.5) == "a: 0.5 b: 2");
  CHECK(with("a: 'x'\n 'y' # c\n", "a", true) == "a: true # c\n");
  CHECK(with("a: <<END\nx\nEND\n", "a", 0.1F) == "a: 0.1\n");
  CHECK(with("a:'x'b:2", "a", 1) == "a:1 b:2");
  CHECK(with("a { b: 1 }", "a", Literal::identifier("RED")) == "a: RED");
  CHECK(with("a: [ 1, 2 ]", "a[1]", 7) == "a: [ 1, 7 ]");
  CHECK(with("a: [ 1 ]", "a", 7) == "a: [ 7 ]");
  CHECK(with("a: [1, 2] # c", "a", Literal::text("[3]")) == "a: [3] # c");
  CHECK(with("m { a: [] }", "m.a", 7) == "m { a: [7] }");
}

TEST_CASE("a value stays a value") {
  CHECK(with("a: 1", "a", "\" } b {\n\xC3\xA9") == "a: \"\\\" } b {\\n\xC3\xA9\"");
  CHECK(with("a: 1", "a", "\xC3\xA9\xFF") == R"(a: "\303\251\377")");
  CHECK(contains(with("a: 1", "a", Literal::identifier("A b: 2")), "not an identifier"));
  for (const char* const text :
       {"", "1 } b {", "1 b: 2", "1,", "1 # c", "#1", "{", "two words", "a.txt", "a-b"}) {
    CHECK(contains(with("a: 1", "a", Literal::text(text)), "not one value"));
  }
  CHECK(contains(with("a: 1", "a", Literal::message("} b {")), "not one value"));
  CHECK(contains(with("a: [1, 2]", "a[0]", Literal::text("[3]")), "cannot be an item"));
  const Literal deep =
      Literal::message(repeated("a{", kMaxNesting - 1) + repeated("}", kMaxNesting - 1));
  CHECK(pbtxt::check(with("a: 1", "a", deep)));
  CHECK(contains(with("m {}", "m.a", deep), "limit"));
}

TEST_CASE("set needs one place, and adds only the last field") {
  const std::string text = "m { a: 1 } m { a: 2 } s: [1, 2]";
  CHECK(contains(with(text, "m.a", 3), "matches 2 places"));
  CHECK(contains(with(text, "m.new", 3), "matches 2 places"));
  CHECK(contains(with(text, "s", 3), "matches 2 places"));
  CHECK(with(text, "n.a", 3) == "nothing matches 'n'");
  CHECK(with(text, "s[2]", 3) == "nothing matches 's[2]'");
  CHECK(with(text, "s[0].a", 3) == "nothing matches 's[0].a'");
  CHECK(with(text, "m[a=2].b", 3) == "m { a: 1 } m { a: 2 b: 3 } s: [1, 2]");
}

TEST_CASE("new text is laid out as its neighbours are") {
  const Literal message = Literal::message("x: 1\ny {\n  z: 2\n}\n");
  CHECK(
      with("m {\r\n\ta: 1, # c\r\n}\r\n", "m.b", message) ==
      "m {\r\n\ta: 1, # c\r\n\tb {\r\n\t\tx: 1\r\n\t\ty {\r\n\t\t\tz: 2\r\n\t\t}\r\n\t},\r\n}\r\n");
  CHECK(with("m { a: 1 }", "m.b", message) == "m { a: 1 b { x: 1 y { z: 2 } } }");
  CHECK(with("m {}", "m.b", 1) == "m { b: 1 }");
  CHECK(with("m {}", "m.b", Literal::message("x: 1")) == "m {\n  b {\n    x: 1\n  }\n}");
  CHECK(with("m {\n    n {\n    }\n}", "m.n.b", 1) == "m {\n    n {\n        b: 1\n    }\n}");
  CHECK(with("", "a", 1) == "a: 1\n");
  CHECK(with("\xEF\xBB\xBF# only", "a", 1) == "\xEF\xBB\xBF# only\na: 1\n");
  CHECK(with("a: [1]", "b", 2) == "a: [1]\nb: 2\n");
}

TEST_CASE("add and insert keep a repeated field together, in a list if it is one") {
  const auto add = [](Editor& editor, const Document& d) { return editor.add(d.root(), "a", 9); };
  CHECK(edited("a: 1\nb: 2\n", add) == "a: 1\na: 9\nb: 2\n");
  CHECK(edited("a: [1, 2]\n", add) == "a: [1, 2, 9]\n");
  CHECK(edited("a: [\n  1  # one\n]\n", add) == "a: [\n  1,  # one\n  9\n]\n");

  const auto before = [](Editor& editor, const Document& d) {
    return editor.insert_before(d["a"], "a", 9, {"new", ""});
  };
  CHECK(edited("# file\na: 1\n", before) == "# file\n# new\na: 9\na: 1\n");
  CHECK(edited("b: 2\n# about a\na: 1\n", before) == "b: 2\n# new\na: 9\n# about a\na: 1\n");
}

TEST_CASE("remove takes a field's lines, comments and comma") {
  CHECK(removing("a: 1\n\n# on b\nb {\n} # end\nc: 3\n", {"b"}) == "a: 1\n\nc: 3\n");
  CHECK(removing("# licence\na: 1\nb: 2\n", {"a"}) == "# licence\nb: 2\n");
  CHECK(removing("m { a: 1, b: 2 }", {"m.a"}) == "m { b: 2 }");
  CHECK(removing("m {\n  a: 1 b: 2\n}", {"m.b", "m.a"}) == "m {\n}");
  CHECK(removing("a: [1, 2, 3]", {"a[0]"}) == "a: [2, 3]");
  CHECK(removing("a: [1, 2, 3]", {"a[1]", "a[2]"}) == "a: [1]");
  CHECK(removing("a [\n  {},\n  {}\n]", {"a[1]"}) == "a [\n  {}\n]");
  CHECK(removing("a: [1, 2]\nb: 3", {"a"}) == "b: 3");
}

TEST_CASE("comments are read and written") {
  const std::string text = "# apart\n\n# one\n#\n#two\r\na: [1, 2], # beside\r\nm { b: 1 }\n";
  const Document document = must(Document::parse(text));
  CHECK(document["a"].comments().above == "one\n\ntwo");
  CHECK(document["a"].comments().beside == "beside");
  CHECK(document["a"][1].comments().beside.empty());

  Editor editor(document);
  must(editor.set_comments(document["a"], {"", "now"}));
  must(editor.set_comments(document["m"], {"x: 1\r\ny: 2", ""}));
  CHECK(must(editor.text()) == "# apart\n\na: [1, 2],  # now\r\n# x: 1\n# y: 2\nm { b: 1 }\n");
  CHECK(
      contains(must_fail(editor.set_comments(document["m"], {"", "\nx: 1"})).message, "one line"));
}

TEST_CASE("a later edit replaces an earlier one") {
  const Document document = must(Document::parse("m { a: 1 }\nn { b: 1 }\n"));
  Editor editor(document);
  for (const int value : {2, 3}) {
    must(editor.set("m.a", value));
    must(editor.set("m.new", value));
    must(editor.set("n.b", value));
  }
  must(editor.remove(document["n"]));
  CHECK(contains(must_fail(editor.set("n.b", 4)).message, "removed or replaced"));
  CHECK(must(editor.text()) == "m { a: 3 new: 3 }\n");

  const Document other = must(Document::parse("m {}"));
  CHECK(contains(must_fail(editor.remove(other["m"])).message, "another document"));
  CHECK(must_fail(editor.remove(document["x"])).code == ErrorCode::kNotFound);
  CHECK(contains(must_fail(editor.remove(document.root())).message, "root"));
}

TEST_CASE("many edits by key") {
  std::string text;
  std::string expected;
  for (int i = 0; i < 100; ++i) {
    text += "l { id: " + std::to_string(i) + " v: 0 }\n";
    expected += "l { id: " + std::to_string(i) + " v: " + std::to_string(-i) + " }\n";
  }
  CHECK(edited(text, [](Editor& editor, const Document&) {
          for (int i = 0; i < 100; ++i) must(editor.set("l[id=" + std::to_string(i) + "].v", -i));
          return Done{};
        }) == expected);
}

TEST_CASE("a key picks the same messages however often it has been used") {
  const Document document = must(Document::parse(
      repeated("l { id: 0 }\n", 40) + "l { id: [7, 8, 7] }\nl { id: 9 }\nl { id: 0x9 }\n"));
  Editor editor(document);
  for (int round = 0; round < 3; ++round) {
    must(editor.set("l[id=7].v", round));
    must(editor.set("l[id=8.0].w", round));
    CHECK(contains(must_fail(editor.set("l[id=9].v", 1)).message, "matches 2 places"));
    CHECK(must_fail(editor.set("l[id=5].v", 1)).code == ErrorCode::kNotFound);
  }
  CHECK(contains(must(editor.text()), "l { id: [7, 8, 7] v: 2 w: 2 }\nl { id: 9 }\n"));
}

TEST_CASE("saving replaces the file, unless someone else has changed it") {
  const TempDir directory;
  const Document document = must(Document::load(directory.write("c.pbtxt", "a: 1\n")));
  Editor editor(document);
  for (const int value : {2, 3}) {
    must(editor.set("a", value));
    must(editor.save());
  }
  CHECK(directory.read("c.pbtxt") == "a: 3\n");
  directory.write("c.pbtxt", "a: 4\n");
  CHECK(contains(must_fail(editor.save()).message, "changed"));
  CHECK(directory.read("c.pbtxt") == "a: 4\n");

  const Document parsed = must(Document::parse("a: 4\n", directory.path("c.pbtxt")));
  CHECK(contains(must_fail(Editor(parsed).save()).message, "not from a file"));
}

}  // namespace
}  // namespace ophist::test
