// The chains of the five real histories.
#include "support/support.hpp"

namespace ophist::test {
namespace {

Strings dtypes_by_version(History history, std::string_view name) {
  Strings lists;
  for (const Op op : history) lists.push_back(summarize(op.allowed_dtypes(name)));
  return lists;
}

template <class Test>
std::string marks(History history, const Test& test) {
  std::string text;
  for (const Op op : history) text += test(op) ? 'x' : '.';
  return text;
}

struct Fixtures {
  Store store = must(load(fixture("history")));

  [[nodiscard]] std::string allowing(std::string_view op, std::string_view name,
                                     DType dtype) const {
    return marks(store.history(op),
                 [&](Op o) { return o.allowed_dtypes(name).allows(dtype) == Answer::kYes; });
  }
};

TEST_CASE_FIXTURE(Fixtures, "Conv3DBackpropInput gains half, then dilations") {
  const History history = store.history("Conv3DBackpropInput");
  CHECK(dtypes_by_version(history, "filter") ==
        Strings{"float, double", "half, float, double", "half, float, double"});
  CHECK(marks(history, [](Op op) { return op.attr("dilations"); }) == "..x");
  CHECK(history.at(1).deprecation().version() == 10);
}

TEST_CASE_FIXTURE(Fixtures, "MaxPoolGradWithArgmax gains dtypes and loses a default") {
  const History history = store.history("MaxPoolGradWithArgmax");
  CHECK(allowing(history.name(), "T", DType::kDouble) == ".xxxxx");
  CHECK(allowing(history.name(), "output", DType::kBFloat16) == "...xxx");
  CHECK(dtypes_by_version(history, "argmax") == Strings(6, "int32, int64"));
  CHECK(marks(history, [](Op op) { return op.attr("T").default_value(); }) == "x.....");
}

TEST_CASE_FIXTURE(Fixtures, "ResourceSparseApplyMomentum has fixed resource inputs") {
  const History history = store.history("ResourceSparseApplyMomentum");
  CHECK(dtypes_by_version(history, "var") == Strings(4, "resource"));
  CHECK(allowing(history.name(), "T", DType::kUInt32) == ".xxx");
  CHECK(allowing(history.name(), "grad", DType::kBFloat16) == "..xx");
  CHECK(marks(history, [](Op op) { return op.is_stateful(); }) == "xxxx");
}

TEST_CASE_FIXTURE(Fixtures, "Inv's deprecation comes and goes") {
  CHECK(marks(store.history("Inv"), [](Op op) { return op.deprecation(); }) == "xx.x..");
  CHECK(allowing("Inv", "y", DType::kBFloat16) == ".xxxxx");
}

TEST_CASE_FIXTURE(Fixtures, "the unindented TPU op has one version") {
  const History history = store.history("DynamicEnqueueTPUEmbeddingArbitraryTensorBatch");
  CHECK(dtypes_by_version(history, "aggregation_weights") == Strings{"float, double"});
  CHECK(summarize(history.at(1).input("embedding_indices")) == "N * T2");
}

TEST_CASE_FIXTURE(Fixtures, "a history prints as TensorFlow wrote it") {
  const std::string file = read_file(fixture("history/Inv.pbtxt"));
  const std::string body = file.substr(file.find("op {"), file.rfind('}') - file.find("op {") + 1);
  CHECK(must(to_text(store.history("Inv"))) == body + '\n');
}

}  // namespace
}  // namespace ophist::test
