// The formatter's layout, and the `text` commands.
#include "support/command.hpp"

namespace ophist::test {
namespace {

std::string laid_out(std::string_view text) { return must(pbtxt::format(text)); }

TEST_CASE("the formatter evens out space and punctuation") {
  CHECK(laid_out("\n\na :1,b:{c:[ 1,2 ];d<>}\n\n\n\nm {\n\n\tx:-1 y:E#c \n\n  # end\n\n}") ==
        "a: 1\nb { c: [1, 2] d <> }\n\nm {\n  x: -1\n  y: E  #c\n\n  # end\n}\n");
  CHECK(laid_out("l [{\na: 1}, {b: 2}]") == "l [\n  {\n    a: 1\n  },\n  { b: 2 }\n]\n");
  CHECK(laid_out("l: [1, 0,\n0, 1 # c\n, 2]") == "l: [\n  1, 0,\n  0, 1,  # c\n  2\n]\n");
  CHECK(laid_out("s:\n'a'\n'b' 'c'") == "s:\n  'a'\n  'b' 'c'\n");
  CHECK(laid_out("").empty());
}

TEST_CASE("the formatter keeps line ends, a preamble and heredocs") {
  CHECK(laid_out("\xEF\xBB\xBFm {\r\ns:<<END\r\n x \r\nEND }") ==
        "\xEF\xBB\xBFm {\r\n  s: <<END\r\n x \r\nEND\r\n}\r\n");
  CHECK(laid_out("goo.gle/debugonly a:1") == "goo.gle/debugonly\na: 1\n");
  const std::string canonical = read_file(fixture("every_field.pbtxt"));
  CHECK(laid_out(canonical) == canonical);
}

TEST_CASE("the formatter breaks what is past 100 characters") {
  const std::string fits = "m { s: '" + repeated("\xC3\xA9", 89) + "' }\n";
  CHECK(laid_out(fits) == fits);
  CHECK(laid_out('m' + fits) == "mm {\n  s: '" + repeated("\xC3\xA9", 89) + "'\n}\n");
  CHECK(laid_out("l: [" + repeated("12345678,", 11) + "0]") ==
        "l: [\n " + repeated(" 12345678,", 10) + "\n  12345678, 0\n]\n");
}

TEST_CASE("text check and text format take files and directories") {
  const TempDir directory;
  const std::string messy = directory.write("sub/messy.textproto", "a:1");
  directory.write("tidy.pbtxt", "a: 1\n");
  directory.write("notes.txt", "Not text format.");
  directory.write(".hidden/bad.pbtxt", "{");
  CHECK(run({"text", "check", directory.path()}).out == "2 files checked: valid\n");
  CHECK(run({"text", "format", messy}).out == "a: 1\n");
  CHECK(run({"text", "format", directory.path()}).status == 2);
  const Run unformatted = run({"text", "format", "--check", directory.path()});
  CHECK(unformatted.status == 1);
  CHECK(contains(unformatted.out, "messy.textproto\n"));
  CHECK_FALSE(contains(unformatted.out, "tidy"));
  CHECK(read_file(messy) == "a:1");

  const std::string bad = directory.write("bad.pbtxt", "a {");
  CHECK(run({"text", "check", directory.path()}).status == 1);
  CHECK(contains(run({"text", "check", bad, "--json"}).out, R"("line": 1, "column": 4)"));
  CHECK(run({"text", "check", directory.path("absent.pbtxt")}).status == 2);
  CHECK(run({"text", "format", "-i", directory.path()}).status == 2);
  CHECK(read_file(messy) == "a: 1\n");
  CHECK(read_file(bad) == "a {");

  const TempDir empty;
  CHECK(contains(run({"text", "check", empty.path()}).err, "no text format files"));
}

TEST_CASE("text get and text set") {
  const TempDir directory;
  const std::string text = "l { s: 'a\\n' n: 0x1 }\nl {\n  s: 'b' # c\n}\n";
  const std::string file = directory.write("c.pbtxt", text);
  CHECK(run({"text", "get", file, "l.s"}).out == "'a\\n'\n'b'\n");
  CHECK(run({"text", "get", file, "l[1]"}).out == "{ s: 'b' }\n");
  CHECK(contains(run({"text", "get", file, "l.n", "--json"}).out, R"("values": ["0x1"])"));
  CHECK(contains(run({"text", "get", file, "l[1].s", "--json"}).out, R"("values": ["b"])"));
  CHECK(run({"text", "get", file, "l.missing"}).status == 1);
  CHECK(run({"text", "get", file, "l["}).status == 2);

  CHECK(run({"text", "set", file, "l.s", "1", "-i"}).status == 2);
  CHECK(run({"text", "set", file, "l.n", "1 }", "-i"}).status == 2);
  CHECK(run({"text", "set", file, "l.n", "-1"}).out == replaced(text, "0x1", "-1"));
  CHECK(contains(run({"text", "set", file, "l[0].nn", "1"}).err, "did you mean 'n'?"));
  CHECK(read_file(file) == text);
  CHECK(run({"text", "set", file, "l.n", "2", "-i"}).out.empty());
  CHECK(read_file(file) == replaced(text, "0x1", "2"));
}

TEST_CASE("text set warns when a string loses its quotes, as it does in a shell") {
  const TempDir directory;
  const std::string file = directory.write("c.pbtxt", "s: 'a' mode: FAST\n");
  CHECK(contains(run({"text", "set", file, "s", "b"}).err, "'s' was a string"));
  CHECK(contains(run({"text", "set", file, "s", "2"}).err, "'s' was a string"));
  CHECK(run({"text", "set", file, "s", " \"b\""}).err.empty());
  CHECK(run({"text", "set", file, "s", "['b', 'c']"}).err.empty());
  CHECK(run({"text", "set", file, "mode", "SLOW"}).err.empty());
}

TEST_CASE("a file's control characters reach a pipe as they are, and a terminal escaped") {
  const std::string text = "a:\t1  # \x1b[2J\r\nb: 2\r";
  cli::Output pipe;
  cli::Output terminal(cli::Screen::kPlain);
  pipe.file_text(text);
  terminal.file_text(text);
  CHECK(pipe.results() == text);
  CHECK(terminal.results() == "a:\t1  # \\x1b[2J\nb: 2\\x0d");
}

}  // namespace
}  // namespace ophist::test
