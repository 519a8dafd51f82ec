// The command: its options, exit codes, streams and JSON. The manual's examples check its words.
#include <tuple>

#include "support/command.hpp"

namespace ophist::test {
namespace {

Run on_history(Strings words) {
  words.push_back("--db=" + fixture("history"));
  return run(words);
}

TEST_CASE("help and version") {
  CHECK(run({"--version"}).out == "ophist " OPHIST_PROJECT_VERSION "\n");
  CHECK(run({}).status == 2);
  for (const cli::CommandInfo& command : cli::kCommands) {
    const std::string name(command.name);
    CHECK(contains(run({"--help"}).out, "\n  " + name + ' '));
    const std::size_t space = name.find(' ');
    Strings words = {name.substr(0, space), "-h"};
    if (space != std::string::npos) words.insert(words.begin() + 1, name.substr(space + 1));
    CHECK(contains(run(words).out, "example:\n  ophist " + name));
  }
}

TEST_CASE("bad usage and unreadable input exit with 2, and no such thing with 1") {
  const std::vector<std::tuple<Strings, int, std::string>> cases = {
      {{"dtype", "Abs"}, 2, "did you mean 'dtypes'?"},
      {{"dtypes"}, 2, "needs OP"},
      {{"dtypes", "Abs", "T", "U"}, 2, "one argument too many"},
      {{"dtypes", "Abs", "--jsno"}, 2, "did you mean '--json'?"},
      {{"dtypes", "Abs", "--at"}, 2, "needs a value"},
      {{"dtypes", "Abs", "--at=1", "--at=2"}, 2, "given twice"},
      {{"fmt", "x", "--json"}, 2, "no option --json"},
      {{"diff", "--from", "2.4"}, 2, "needs --to"},
      {{"fmt", "--", "--missing"}, 2, "--missing: error: cannot read it"},
      {{"dtypes", "Conv2d"}, 1, "did you mean 'Conv2D'?"},
      {{"dtypes", "Conv2D", "paddnig"}, 1, "did you mean 'padding'?"},
      {{"dtypes", "Conv2D", "padding"}, 1, "its type is 'string'"},
      {{"show", "Conv2D", "--at", "1.16"}, 1, "TensorFlow 1 ended with 1.15"},
      {{"show", "ApproxTopK", "--at", "2.4"}, 1, "is not in 2.4.3"},
      {{"find", "--dtype", "flaot"}, 1, "did you mean 'float'?"},
  };
  for (const auto& known : cases) {
    const Run result = run(std::get<Strings>(known));
    CHECK(result.status == std::get<int>(known));
    CHECK(result.out.empty());
    CHECK_MESSAGE(contains(result.err, std::get<std::string>(known)), result.err);
  }
}

TEST_CASE("JSON answers") {
  CHECK(contains(on_history({"dtypes", "Conv3DBackpropInput", "filter", "--at", "1", "--json"}).out,
                 R"("dtypes": {"filter": ["DT_FLOAT", "DT_DOUBLE"]})"));
  CHECK(contains(run({"dtypes", "Identity", "--json"}).out, R"("dtypes": {"T": null})"));
  CHECK(contains(run({"dtypes", "NoOp", "--json"}).out, R"("dtypes": {})"));
  CHECK(contains(on_history({"since", "Inv", "T", "bfloat16", "--json"}).out,
                 R"({"op": "Inv", "versions": [2, 3, 4, 5, 6], "releases": [])"));
  CHECK(contains(on_history({"find", "--deprecated", "--json"}).out,
                 R"({"ops": ["Conv3DBackpropInput"])"));
  CHECK(contains(on_history({"show", "Inv", "--at", "1", "--json"}).out,
                 R"("deprecation": {"version": 17)"));
  CHECK(contains(on_history({"log", "Inv", "--json"}).out,
                 R"("kind": "dtypes-gained", "name": "T")"));
  CHECK(contains(run({"diff", "Atan", "--from", "2.11", "--to", "2.12", "--json"}).out,
                 R"("compatible": false)"));
  CHECK(contains(run({"diff", "--from", "2.11", "--to", "2.12", "--json"}).out, R"("SyncDevice")"));
  CHECK(contains(run({"releases", "--json"}).out,
                 R"({"release": "2.4.3", "ops": 1552, "graphdef_version": 561)"));
}

TEST_CASE("colour adds nothing but colour") {
  std::string coloured = run({"log", "Atan"}, true).out;
  REQUIRE(contains(coloured, "\x1B[31m-\x1B[0m"));
  for (std::size_t at = 0; (at = coloured.find('\x1B')) != std::string::npos;) {
    coloured.erase(at, coloured.find('m', at) - at + 1);
  }
  CHECK(coloured == run({"log", "Atan"}).out);
}

TEST_CASE("a long history's grid stays in 80 columns") {
  const TempDir dir;
  std::string text;
  for (int i = 0; i < 60; ++i) {
    text += op_with("attr { name: 'T' type: 'type' allowed_values { list { type: " +
                    std::to_string(1 + i % 30) + " } } }");
  }
  const std::string out = run({"log", "A", "--db", dir.write("h", text)}).out;
  CHECK(contains(out, "  60\n"));
  for (std::size_t start = out.find("\n\n"); start + 1 < out.size();
       start = out.find('\n', start + 1)) {
    CHECK(out.find('\n', start + 1) - start <= 81);
  }
}

TEST_CASE("names from a file cannot drive the terminal") {
  const TempDir dir;
  const std::string path =
      dir.write("ops", R"(op { name: "\033[2J" attr { name: "\007" type: "type" } })");
  for (const Run& result : {run({"find", "--db", path}), run({"show", "\x1B[2J", "--db", path}),
                            run({"validate", path}), run({"validate", path, "--json"})}) {
    CHECK((result.out + result.err).find_first_of("\x1B\a") == std::string::npos);
    CHECK(contains(result.out + result.err, "1b[2J"));
  }
}

TEST_CASE("export says which history of a checkout it used") {
  const TempDir dir;
  dir.write("compat/ops_history_v2/A.pbtxt", op_with(""));
  const Run result = run({"export", "--db", dir.path()});
  CHECK(result.out == formatted(op_with("")));
  CHECK(contains(result.err, "ops_history_v2"));
  CHECK(on_history({"export", "Inv", "--at", "2"}).err.empty());
}

TEST_CASE("check and fix take --at and --ops") {
  const TempDir dir;
  const std::string model =
      dir.write("m.pbtxt", read_file(fixture("graph.pbtxt")) + "node { name: 'z' op: 'Mine' }");
  const std::string ops = dir.write("ops.pbtxt", "op { name: 'Mine' }");
  CHECK(run({"check", model}).status == 1);
  CHECK(run({"check", model, "--ops", ops}).status == 0);
  const Run old = run({"check", model, "--ops", ops, "--at", "2.4", "--json"});
  CHECK(old.status == 1);
  CHECK(contains(
      old.out,
      R"({"releases": {"2.4.3": {"status": "fixable", "problems": [{"rule": "unknown-attr", "op": "MatMul", "attr": "grad_a", "node": "y")"));

  CHECK(run({"fix", model, "--at", "2.4", "-o", dir.path("out")}).status == 1);
  CHECK(run({"fix", model, "--at", "2.4", "-o", dir.path("out"), "--ops", ops}).status == 0);
  CHECK(run({"check", dir.path("out"), "--at", "2.4", "--ops", ops}).status == 0);
}

TEST_CASE("a vendor's release takes its traits from --like, through a snapshot") {
  const TempDir dir;
  const std::string db = "acme=" + dir.write("a=b.pbtxt", run({"export", "--at", "2.15"}).out);
  CHECK(run({"check", fixture("graph.pbtxt"), "--db", db}).status == 1);
  CHECK(run({"pack", "--db", db, "--like", "acme=2.15", "-o", dir.path("s")}).status == 0);
  CHECK(contains(run({"releases", "--db", dir.path("s"), "--json"}).out,
                 R"("graphdef_version": 1645)"));
  CHECK(run({"dtypes", "Abs", "--db", dir.path("a=b.pbtxt")}).status == 0);
  CHECK(run({"releases", "--db", db, "--like", "other=2.15"}).status == 2);
}

}  // namespace
}  // namespace ophist::test
