// A file that is read a window at a time means what it does whole.
#include "history/load/large_text.hpp"

#include "support/support.hpp"

namespace ophist::test {
namespace {

// Over 4 MiB. The arguments have one size, so a span that outlived its window could be mistaken.
std::string many_ops() {
  std::string text;
  for (int i = 0; i < 9000; ++i) {
    text += "op {\n  name: \"Op" + std::to_string(10000 + i / 2) +
            "\"\n  input_arg {\n    name: \"x" + std::to_string(i % 7) + "\"\n  }\n  # " +
            std::string(430, '-') + "\n}\n";
  }
  return text;
}

TEST_CASE("a large text file loads in windows") {
  const TempDir dir;
  const std::string text = many_ops();
  const std::string path = dir.write("ops.pbtxt", text);
  REQUIRE(detail::load_large_text(path).has_value());
  const Store store = must(load(path));
  CHECK(store.sources() == Strings{path});
  CHECK(must(to_snapshot(store)) == must(to_snapshot(must(parse(text)))));
}

TEST_CASE("a large text file that cannot be cut is read whole") {
  const TempDir dir;
  const std::string heredoc =
      "op { name: 'A' summary: <<END" + repeated("\nop { name: 'B' }", 20000) + "\nEND\n}\n";
  const std::string path = dir.write("ops.pbtxt", heredoc + many_ops());
  CHECK_FALSE(detail::load_large_text(path).has_value());
  const Store store = must(load(path));
  CHECK(store.history("A").size() == 1);
  CHECK(store.history("B").size() == 0);
}

TEST_CASE("an error in a large text file has its line") {
  const TempDir dir;
  const Error error = must_fail(load(dir.write("ops.pbtxt", many_ops() + "op {\n  name: 1\n}\n")));
  CHECK(error.location.line == 9000 * 7 + 2);
}

}  // namespace
}  // namespace ophist::test
