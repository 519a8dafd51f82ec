// The `fix` command, on a SavedModel that TensorFlow 2.18 wrote.
#include "support/command.hpp"

#include "fix/converting.hpp"

namespace ophist::test::converting {
namespace {

struct FixCommand {
  TempDir dir;
  std::string model = fixture("models/dense_loop");

  [[nodiscard]] Run fix(const std::string& input, Strings options) const {
    options.insert(options.begin(), {"fix", input, "-o", dir.path("out")});
    return run(options);
  }
};

TEST_CASE_FIXTURE(FixCommand, "fix converts a SavedModel, and leaves its fingerprint out") {
  const Run result = fix(model, {"--at", "2.4"});
  CHECK(result.status == 0);
  CHECK(contains(result.out, "rewrote 1 DisableCopyOnRead node [copy-on-read]"));
  CHECK(contains(result.out, "removed VarHandleOp.debug_name from 1 node: it is only a label"));
  CHECK(contains(result.out, "left out fingerprint.pb"));
  CHECK(dir.files() == Strings{"out/saved_model.pb", "out/variables/variables.data-00000-of-00001",
                               "out/variables/variables.index"});
  CHECK(run({"check", dir.path("out"), "--at", "2.4"}).status == 0);

  const Converter converter;
  const auto in_memory =
      fix_model_in_memory(must(Model::load(model)), converter.store, converter.request_for("2.4"));
  CHECK((must(in_memory).bytes == dir.read("out/saved_model.pb")));
}

TEST_CASE_FIXTURE(FixCommand, "fix copies a model that needs no change whole") {
  CHECK(contains(fix(model, {"--at", "2.18"}).out, "it needed no change"));
  for (const std::string name : {"/fingerprint.pb", "/saved_model.pb"}) {
    CHECK((dir.read("out" + name) == read_file(model + name)));
  }
}

TEST_CASE_FIXTURE(FixCommand,
                  "a refusal names the node and a release, and the user may overrule it") {
  const std::string graph = dir.write(
      "graph.pbtxt", given("x", "FLOAT") + node("same", "Equal",
                                                inputs("x x") + typed("T", "FLOAT") +
                                                    attr("incompatible_shape_error", "b: false")));
  const Run refusal = fix(graph, {"--at", "1.14"});
  CHECK(refusal.status == 1);
  CHECK(contains(refusal.out, "same"));
  CHECK(contains(refusal.out, "The oldest release that would do is 2.4.3."));
  CHECK(contains(refusal.out, "--drop-attr Equal.incompatible_shape_error"));
  CHECK(contains(fix(graph, {"--at", "1.14", "--json"}).out, R"("file": null, "runs": "no")"));
  CHECK(dir.files() == Strings{"graph.pbtxt"});

  const Run forced =
      fix(graph, {"--at", "1.14", "--drop-attr", "Equal.incompatible_shape_error", "--json"});
  CHECK(forced.status == 0);
  CHECK(contains(forced.out, R"("removed": [{"op": "Equal", "attr": "incompatible_shape_error")"));
}

TEST_CASE_FIXTURE(FixCommand,
                  "a misspelt attr to drop is refused, and one that is not needed is not") {
  const auto dropping = [&](const std::string& input, const std::string& name) {
    return fix(input, {"--at", "2.4", "--force", "--drop-attr", name});
  };
  const Run no_op = dropping(model, "Matmul.grad_a");
  CHECK(no_op.status == 2);
  CHECK(contains(no_op.err, "did you mean 'MatMul'?"));
  CHECK(contains(dropping(model, "MatMul.grada").err, "did you mean 'grad_a'?"));
  CHECK(dir.files().empty());

  CHECK(dropping(model, "Equal.incompatible_shape_error").status == 0);
  const std::string newer = dir.write("newer.pbtxt", node("n", "NoOp", attr("novel", "i: 1")));
  const Run novel = run(
      {"fix", newer, "--at", "2.4", "--drop-attr", "NoOp.novel", "-o", dir.path("older.pbtxt")});
  CHECK(contains(novel.out, "removed NoOp.novel"));
}

TEST_CASE_FIXTURE(FixCommand, "fix says that a release is inferred") {
  const Run result = fix(model, {"--at", "2.5"});
  CHECK(result.status == 0);
  CHECK(contains(result.out, "for 2.5 (inferred from 2.4.3 and 2.6.0)"));
  CHECK(contains(result.out, "No build of 2.5 is known"));
}

TEST_CASE_FIXTURE(FixCommand, "fix needs a database that has releases") {
  const Run result = fix(model, {"--at", "2.4", "--db", fixture("history")});
  CHECK(result.status == 2);
  CHECK(contains(result.err, "a release of the database"));
}

template <class Releases, class = void>
constexpr bool kFixes = false;
template <class Releases>
constexpr bool
    kFixes<Releases,
           std::void_t<decltype(fix_model(std::declval<Model>(), std::declval<Releases>(), {}))>> =
        true;
static_assert(kFixes<const Store&> && !kFixes<Store>, "a report has views of the store");

}  // namespace
}  // namespace ophist::test::converting
