#include "support/command.hpp"

#include "checking.hpp"

namespace ophist::test {
namespace {

std::string first_line(const Run& result) { return result.out.substr(0, result.out.find('\n')); }

TEST_CASE("check says where a model runs, and its exit status follows") {
  const std::string model = fixture("models/dense_loop");
  const Run several = run({"check", model, "--at", "2.18", "--at", "2.4", "--at", "2.8"});
  CHECK(first_line(several) ==
        "runs in 2.18.0; runs only under Serving's loader in 2.8.1; does not run in 2.4.3; "
        "'ophist fix' would help in 2.4.3, 2.8.1");
  CHECK(several.status == 1);
  CHECK(run({"check", model}).status == 0);
  CHECK(run({"check", model, "--at", "2.8"}).status == 1);
  CHECK(run({"check", model, "--at", "2.8", "--serving"}).status == 0);
  CHECK(run({"check", model, "--at", "2.4", "--serving"}).status == 1);
  CHECK(run({"check", model, "--at", "1.16"}).status == 1);
  CHECK(run({"check", model, "--signature", "other"}).status == 1);
  CHECK(run({"check", model, "--device", "tpu"}).status == 2);
  CHECK(contains(run({"check", model, "--at", "2.21", "--json"}).out,
                 R"("2.21": {"status": "ok", "problems": [], "runs": "yes")"));
}

TEST_CASE("a problem that stops both neighbours of an inferred release is no mere maybe") {
  const TempDir dir;
  const std::string dtypes =
      typed("DT_FLOAT", "Ta") + typed("DT_FLOAT", "Tb") + typed("DT_FLOAT", "Tout");
  const std::string graph =
      constant("x") + node("y", "BatchMatMulV3", "input: ['x', 'x'] " + dtypes);
  const Run result = run({"check", dir.write("graph.pbtxt", graph), "--at", "1.12"});
  CHECK(contains(result.out, "  fails in 1.12"));
  CHECK_FALSE(contains(result.out, "may fail"));
}

TEST_CASE("check takes several models, and every version in a Serving directory") {
  const TempDir dir;
  const std::string good = saved_model(constant("y"));
  dir.write("served/9/saved_model.pbtxt", good);
  dir.write("served/10/saved_model.pbtxt", saved_model(node("y", "Mine")));
  const Run versions = run({"check", dir.path("served"), "--at", "2.15"});
  CHECK(contains(first_line(versions), "9: runs in 2.15.0"));
  CHECK(contains(versions.out, "10: does not run in 2.15.0"));
  CHECK(contains(versions.out, "--ops"));
  CHECK(versions.status == 1);

  const Run mixed = run({"check", dir.path("missing"), dir.write("good.pbtxt", good), "--json"});
  CHECK(mixed.status == 2);
  CHECK(contains(mixed.err, "missing"));
  CHECK(contains(mixed.out, R"(good.pbtxt": {"releases")"));
}

TEST_CASE("the command and the library agree on a release that is given alone") {
  const TempDir dir;
  const std::string ops = dir.write("ops.pbtxt", "op { name: 'MatMul' }");
  const std::string text = node("y", "MatMul", attr("grad_a", "b: false"));
  const std::string other = node("y", "MatMul", attr("transpose_c", "b: false"));
  const Store store = must(load_all({{ops, "2.15"}}));
  for (const auto& [model, passes] : {std::pair(text, true), std::pair(other, false)}) {
    CHECK(must(check_model(must(Model::parse(model)), store)).passes() == passes);
    CHECK(run({"check", dir.write("m", model), "--db", "2.15=" + ops}).status == (passes ? 0 : 1));
  }
}

TEST_CASE("inspect") {
  const Run plain = run({"inspect", fixture("models/dense_loop")});
  CHECK(first_line(plain) == "a binary SavedModel from TensorFlow 2.18.0, GraphDef version 1994");
  CHECK(contains(plain.out, "input  x: float [?, 2] (serving_default_x:0)"));
  const std::string json = run({"inspect", fixture("models/dense_loop"), "--json"}).out;
  CHECK(contains(json, R"("producer": "2.18.0")"));
  CHECK(contains(json, R"("MatMul": {"count": 1, "dtypes": {"T": ["DT_FLOAT"]}})"));
  CHECK_FALSE(contains(json, "__saved_model_init_op"));
}

}  // namespace
}  // namespace ophist::test
