// Random graphs of ops that adapters take, in dtypes that they may or may not mend.
#include <random>

#include "fix/converting.hpp"

namespace ophist::test::converting {
namespace {

class RandomGraph {
 public:
  explicit RandomGraph(unsigned seed) : random_(seed) {}

  // A chain of nodes of one dtype, at the top level or in a function that is called.
  std::string text() {
    const std::string dtype =
        pick({"INT8", "UINT16", "UINT32", "UINT64", "HALF", "BFLOAT16", "FLOAT"});
    const bool in_function = random_() % 2 == 0;
    Strings tensors = {"x"};
    std::string nodes;
    for (int i = 0; i < 3; ++i) {
      const std::string name = 'n' + std::to_string(i);
      const bool is_binary = random_() % 2 == 0;
      const std::string op = is_binary ? pick({"AddV2", "Mul", "Maximum", "FloorDiv"})
                                       : pick({"Square", "OnesLike", "Sign", "Atan"});
      std::string names = tensors.back() + ' ' + (is_binary ? pick(tensors) : "");
      if (i > 0 && random_() % 2 == 0) names += " ^n0";
      nodes += node(name, op, inputs(names) + typed("T", dtype));
      tensors.push_back(in_function ? name + (is_binary ? ":z:0" : ":y:0") : name);
    }
    if (!in_function) return given("x", dtype) + nodes;
    const std::string type = "type: DT_" + dtype;
    std::string callee = function(
        "f", nodes, "input_arg { name: 'x' " + type + " } output_arg { name: 'y' " + type + " }");
    callee.insert(callee.rfind('}'), "ret { key: 'y' value: '" + tensors.back() + "' }");
    return given("x", dtype) + node("call", "f", inputs("x")) + "library { " + callee + '}';
  }

 private:
  std::string pick(const Strings& items) { return items[random_() % items.size()]; }

  std::mt19937 random_;
};

TEST_CASE_FIXTURE(Converter, "the check foretells each fix, and a copy needs no second one") {
  std::size_t changed = 0;
  std::size_t refused = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    const std::string graph = RandomGraph(seed).text();
    const Model model = must(Model::parse(graph));
    const CheckReport checked = must(check_model(model, store));
    for (const char* release : {"1.5", "1.14", "2.2", "2.4", "2.8"}) {
      CAPTURE(graph);
      CAPTURE(release);
      const FixRequest request = request_for(release);
      const FixedModel once = fix(graph, request);
      const ReleaseOutcome foretold = checked.in(must(infer_release(store.releases(), release)));
      const bool is_refused = !once.report.obstacles.empty();
      REQUIRE(foretold.stops_fix == is_refused);
      refused += is_refused ? 1 : 0;
      if (is_refused) continue;
      changed += once.bytes != graph ? 1 : 0;
      CHECK(once.report.changes_anything() == (once.bytes != graph));
      CHECK(fix(once.bytes, request).bytes == once.bytes);
    }
  }
  CHECK(changed > 50);
  CHECK(refused > 50);
}

}  // namespace
}  // namespace ophist::test::converting
