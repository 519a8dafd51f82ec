// Limits on high ranks, through the whole check, which passes over most nodes without a look.
#include "check/checking.hpp"
#include "limits/graphs.hpp"

namespace ophist::test::limits {
namespace {

std::string fed(const std::string& name, const Numbers& dims, const std::string& dtype = "FLOAT") {
  return node(name, "Placeholder", type_attr("dtype", dtype) + attr("shape", shape_text(dims)));
}

std::string gives(const Numbers& dims) {
  return attr("_output_shapes", "list { " + shape_text(dims) + "}");
}

std::string add(const std::string& name, const Strings& inputs, const std::string& more = "") {
  return node(name, "AddV2", reads(inputs) + type_attr("T", "FLOAT") + more);
}

std::string operands(const std::string& dtype) {
  return fed("a", {2, 1, 2, 1, 2, 1}, dtype) + fed("b", {1, 2, 1, 2, 1, 2}, dtype);
}

TEST_CASE_FIXTURE(CatalogChecker, "one wide broadcast is found among nodes of its kind") {
  const std::string narrow = operands("FLOAT") + fed("v", {2}) +
                             add("first", {"v", "v"}, gives({2})) + add("second", {"a", "a"});
  CHECK(check(narrow) == "ok yes");
  CHECK(check(narrow + add("y", {"second", "b"})) == "ok no, kernel-limit");
  CHECK(check(narrow + add("y", {"a", "b"}, gives(Numbers(6, 2)))) == "ok no, kernel-limit");
}

TEST_CASE_FIXTURE(CatalogChecker, "a slice of high rank is found though its output's is low") {
  const auto slice = [](const std::string& name, const std::string& input, std::int64_t shrunk) {
    return node(name, "StridedSlice",
                reads({input, "i", "i", "i"}) + type_attr("T", "FLOAT") +
                    type_attr("Index", "INT32") + int_attr("shrink_axis_mask", shrunk) +
                    gives({2}));
  };
  const std::string low = fed("i", {-1}, "INT32") + fed("v", {2}) + slice("first", "v", 0);
  CHECK(check(low + fed("x", Numbers(8, 2)) + slice("y", "x", 0x7f)) == "ok yes");
  CHECK(check(low + fed("x", Numbers(9, 2)) + slice("y", "x", 0xff)) == "ok unknown, kernel-limit");
}

TEST_CASE_FIXTURE(CatalogChecker, "no adapter is taken to mend a high rank") {
  const std::string product = node("y", "Mul", reads({"a", "b"}) + type_attr("T", "INT8"));
  CHECK(report(operands("INT8") + product).in(at("2.15")).stops_fix);
  const std::string open = node("x", "Placeholder", type_attr("dtype", "FLOAT"));
  const ReleaseOutcome doubted =
      report(open + add("y", {"x", "x"}, gives(Numbers(6, -1)))).in(at("2.15"));
  CHECK(doubted.runs == Runs::kUnknown);
  CHECK_FALSE(doubted.fix_helps);
}

}  // namespace
}  // namespace ophist::test::limits
