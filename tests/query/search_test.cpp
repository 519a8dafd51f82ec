#include "ophist/catalog.hpp"
#include "support/support.hpp"

namespace ophist::test {
namespace {

using Versions = std::vector<std::size_t>;

TEST_CASE("since gives a set, because support comes and goes") {
  const auto version = [](const std::string& dtypes, const std::string& more) {
    return op_with("input_arg { name: 'x' type_attr: 'T' } attr { name: 'T' type: 'type' " +
                   dtypes + '}' + more);
  };
  const std::string mode =
      "attr { name: 'mode' type: 'string' allowed_values { list { s: 'UP' } } }";
  const Store store = must(
      parse(version("allowed_values { list { type: DT_HALF } }", "") +
            version("allowed_values { list { type: DT_NEW } }", mode) +
            version("", "attr { name: 'mode' type: 'string' } attr { name: 'n' type: 'int' }")));
  const History history = store.history("A");
  CHECK(must(since(history)).versions == Versions{1, 2, 3});
  CHECK(must(since(history, "mode")).versions == Versions{2, 3});
  CHECK(must(since(history, "x", "tf.float16")).versions == Versions{1, 3});
  CHECK(must(since(history, "T", "DT_NEW")).versions == Versions{2, 3});
  CHECK(must(since(history, "mode", "UP")).versions == Versions{2, 3});
  CHECK(must(since(history, "mode", "DOWN")).versions == Versions{3});
  CHECK(must_fail(since(history, "made")).hint == "did you mean 'mode'?");
  CHECK(must_fail(since(history, "T", "flaot")).hint == "did you mean 'float'?");
  CHECK(must_fail(since(history, "T", "DT_FLAOT")).hint == "did you mean 'DT_FLOAT'?");
  CHECK(must(since(history, "T", "float_ref")).versions.empty());
  CHECK(must_fail(since(history, "n", "1")).code == ErrorCode::kNotFound);
}

TEST_CASE("a release allows no dtype that it does not have yet") {
  const Store store = catalog();
  CHECK(must(since(store.history("Identity"), "T", "int4")).releases[0].label() == "2.15.0");
  Filter filter;
  filter.dtype = DType::kInt4;
  filter.version = "2.14";
  CHECK(must(find_ops(store, filter)).empty());
}

TEST_CASE("find") {
  const Store store = must(load(fixture("history")));
  const auto initials = [&](const Filter& filter) {
    std::string text;
    for (const Op op : must(find_ops(store, filter))) text += op.name()[0];
    return text;
  };
  CHECK(initials({}) == "CDIMR");
  for (const auto& known : {std::pair("*Input", "C"),
                            {"?nv", "I"},
                            {"In", ""},
                            {"*a*a*a*", "DM"},
                            {"[A-D]*", "CD"},
                            {"[!CD]*m", "R"},
                            {"[", ""}}) {
    CHECK(initials({known.first, {}, {}}) == known.second);
  }
  CHECK(initials({{}, DType::kResource, {}}) == "R");
  CHECK(initials({{}, DType::kBFloat16, "padding"}) == "M");
  CHECK(initials({{}, DType::kBFloat16, {}, false, false, "2"}) == "I");
  CHECK(initials({{}, {}, {}, true}) == "C");
  CHECK(initials({{}, {}, {}, true, false, "1"}) == "CI");
  CHECK(initials({{}, {}, {}, false, true}) == "DR");
}

}  // namespace
}  // namespace ophist::test
