#include <filesystem>

#include "support/encode.hpp"
#include "support/models.hpp"
#include "support/support.hpp"

namespace ophist::test {
namespace {

struct Fixer {
  Store releases = three_releases();
  TempDir dir;
  std::string drop = attr("fast", "b: false");

  Result<FixReport> fix(const std::string& input, const std::string& output, bool overwrite = false,
                        std::size_t release = 0) const {
    return fix_model(must(Model::load(dir.path(input))), releases,
                     {releases.releases()[release], dir.path(output), overwrite});
  }

  [[nodiscard]] std::string fixed(const std::string& bytes) const {
    dir.write("in", bytes);
    CHECK(must(fix("in", "out", true)).obstacles.empty());
    CHECK(dir.read("in") == bytes);
    return dir.read("out");
  }
};

TEST_CASE_FIXTURE(Fixer, "text keeps its comments, layout and other fields") {
  const std::string front = "# top\r\nversion: 1\r\nnode {\r\n  name: 'a' op: 'Work'\r\n";
  const std::string back = "  # why\r\n  device: ''\r\n}\r\n";
  CHECK(fixed(front + "  attr {\r\n    value { b: false } key: 'fast'\r\n  },\r\n" + back) ==
        front + back);
}

TEST_CASE_FIXTURE(Fixer, "an attr goes from anywhere in a list") {
  const auto with = [](const std::string& items) {
    return node("a", "Work", "attr: [" + items + "] ");
  };
  const std::string d = "{key:'fast' value{b:false}}";
  const std::string k = "{key:'_k'}";
  CHECK(fixed(with(d)) == node("a", "Work"));
  CHECK(fixed(with(d + ',' + k)) == with(k));
  CHECK(fixed(with(k + ',' + d + ',' + k)) == with(k + ',' + k));
  CHECK(fixed(with(k + " ," + d + ',' + d)) == with(k + ' '));
}

TEST_CASE_FIXTURE(Fixer, "binary loses the attrs, in every graph and function, and nothing else") {
  const auto model = [](const std::string& attrs) {
    const std::string weights =
        attr("_w", "tensor { tensor_content: '" + std::string(300'000, 'w') + "' }");
    const std::string graph = source() + node("a", "Work", attrs + weights) + "library { " +
                              function("f", node("m", "Work")) +
                              function("g", node("m", "Work") + node("n", "Work", attrs)) + '}';
    const std::string meta_graph =
        bytes_field(2, encode(detail::schema::kGraph, graph) + varint_field(77, 1)) +
        bytes_field(6, "an asset");
    return varint_field(1, 1) + bytes_field(2, meta_graph) + bytes_field(2, meta_graph);
  };
  CHECK((fixed(model(drop)) == model("")));
  const FixReport report = must(fix("in", "again"));
  REQUIRE(report.removed.size() == 1);
  CHECK(report.removed[0].op + '.' + report.removed[0].attr == "Work.fast");
  CHECK(report.removed[0].count == 4);
}

TEST_CASE_FIXTURE(Fixer, "a SavedModel keeps its variables and assets") {
  const auto model = [](const std::string& attrs) {
    return "meta_graphs { graph_def { " + node("a", "Work", attrs) + "} }";
  };
  dir.write("in/saved_model.pbtxt", model(drop));
  dir.write("in/variables/variables.index", "index");
  dir.write("in/assets/words.txt", "words");
  must(fix("in", "out/"));
  CHECK(dir.read("out/saved_model.pbtxt") == model(""));
  CHECK(dir.read("out/variables/variables.index") == "index");

  CHECK(must(fix("in/saved_model.pbtxt", "out/stale")).left_variables);
  must(fix("in", "out", true));
  CHECK(dir.files() == Strings{"in/assets/words.txt", "in/saved_model.pbtxt",
                               "in/variables/variables.index", "out/assets/words.txt",
                               "out/saved_model.pbtxt", "out/stale",
                               "out/variables/variables.index"});
  dir.write("precious/thesis.txt", "");
  for (const char* output : {"in", "in/sub", ".", "precious"}) {
    CHECK(must_fail(fix("in", output, true)).code == ErrorCode::kBadRequest);
  }
}

TEST_CASE_FIXTURE(Fixer, "nothing is written for a model that would fail or be risky") {
  dir.write("in", node("a", "Work", drop) + node("b", "Work", attr("fast", "b: true")));
  for (const std::size_t release : {0U, 1U}) {
    const FixReport report = must(fix("in", "out", false, release));
    REQUIRE(report.obstacles.size() == 1);
    CHECK(report.obstacles[0].node == "b");
  }
  CHECK(dir.files() == Strings{"in"});
}

TEST_CASE_FIXTURE(Fixer, "neither the input nor an existing output is overwritten") {
  dir.write("in", node("a", "Work", drop));
  dir.write("out", "mine");
  CHECK(contains(must_fail(fix("in", "out")).message, "already exists"));
  CHECK(contains(must_fail(fix("in", "./in", true)).message, "the model itself"));
  CHECK(dir.read("out") == "mine");
}

#if !defined(_WIN32)
TEST_CASE_FIXTURE(Fixer, "a copy that fails leaves nothing, and a private model stays private") {
  namespace fs = std::filesystem;
  const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(
      dir.write("in/saved_model.pbtxt", "meta_graphs { graph_def { " + source() + "} }"), mode);
  must(fix("in/saved_model.pbtxt", "file"));
  CHECK(fs::status(dir.path("file")).permissions() == mode);

  fs::create_symlink("nowhere", dir.path("in/broken"));
  CHECK(must_fail(fix("in", "out")).code == ErrorCode::kFile);
  CHECK(std::distance(fs::directory_iterator(dir.path()), {}) == 2);
}

TEST_CASE_FIXTURE(Fixer, "an output that the model links into is not replaced") {
  dir.write("in/saved_model.pbtxt", "meta_graphs { graph_def { " + source() + "} }");
  must(fix("in", "out"));
  std::filesystem::create_symlink(dir.write("out/weights", "w"), dir.path("in/variables"));
  CHECK(contains(must_fail(fix("in", "out", true)).message, "link to the output"));
  CHECK(dir.read("in/variables") == "w");
}
#endif

}  // namespace
}  // namespace ophist::test
