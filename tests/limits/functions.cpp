// Limits that are about functions: recursion, lowering, and what XLA cannot compile.
#include "check/checking.hpp"

namespace ophist::test {
namespace {

std::string func(const std::string& key, const std::string& name) {
  return attr(key, "func { name: '" + name + "' }");
}

// A graph that calls `f`, whose node `n` gives its result.
std::string starting(const std::string& nodes, const std::string& others = "",
                     const std::string& attrs = "") {
  return constant("x") + call("y", "f", "x") +
         library(unary("f", nodes, "n:output:0", attrs) + others);
}

std::string branch(const std::string& op, const std::string& dtype, const std::string& more) {
  const std::string floats = "list { type: DT_FLOAT }";
  return constant("c", dtype) +
         node("n", op,
              "input: ['c:output:0', 'a'] " + typed(dtype, "Tcond") + attr("Tin", floats) +
                  attr("Tout", floats) + func("then_branch", "g") + func("else_branch", "other") +
                  more);
}

std::string negating(const std::string& name) { return unary(name, negation("n", "a")); }
std::string lowered() { return attr("_lower_using_switch_merge", "b: true"); }
std::string direct_call_of_f() { return unary("g", node("n", "f", "input: 'a'"), "n:r:0"); }
std::string partitioned_call_of_f() { return unary("g", call("n", "f", "a"), "n:output:0"); }

TEST_CASE_FIXTURE(CatalogChecker, "a function that always calls itself does not run") {
  const std::string itself = starting(call("n", "f", "a"));
  CHECK(check(itself) == "ok no, cycle");
  CHECK(check(itself, "1.14") == "ok no, cycle");
  CHECK(contains(report(itself).problems.back().message, "with no condition"));
  CHECK(report(itself).problems.back().function == "f");
  CHECK(check(starting(call("n", "g", "a"), direct_call_of_f(), attr("_noinline", "b: true"))) ==
        "ok no, cycle");
  CHECK(check(replaced(itself, call("y", "f", "x"), "")) == "ok yes");
  // Two calls of one function make no cycle.
  CHECK(check(starting(call("m", "other", "a") + call("n", "other", "m:output:0"),
                       negating("other"))) == "ok yes");
}

TEST_CASE_FIXTURE(CatalogChecker, "recursion behind a condition runs only if it is not inlined") {
  const std::string plain = branch("If", "DT_BOOL", "");
  CHECK(check(starting(plain, negating("other") + direct_call_of_f())) == "ok yes");
  CHECK(check(starting(plain, negating("other") + partitioned_call_of_f())) == "ok no, cycle");
  CHECK(check(starting(plain, negating("other") + partitioned_call_of_f()), "1.14") ==
        "ok unknown, cycle");

  const std::string inlined = branch("If", "DT_BOOL", lowered());
  CHECK(check(starting(inlined, negating("other") + direct_call_of_f())) == "ok no, cycle");
  CHECK(check(starting(inlined, negating("other") + direct_call_of_f(),
                       attr("_noinline", "b: true"))) == "ok unknown, cycle");
  // A call is inlined even if nothing reads it.
  CHECK(check(starting(call("unread", "f", "a") + call("n", "other", "a"), negating("other"))) ==
        "ok no, cycle");
}

TEST_CASE_FIXTURE(CatalogChecker, "control flow that a release cannot lower can do without") {
  const auto graph = [](const std::string& op, const std::string& dtype, const std::string& more) {
    return starting(branch(op, dtype, more), negating("other") + negating("g"));
  };
  const std::string stateless = graph("StatelessIf", "DT_BOOL", lowered());
  CHECK(check(stateless, "1.14") == "ok unknown, kernel-limit");
  CHECK(report(stateless).in(at("1.14")).fix_helps);
  CHECK(check(stateless, "2.4") == "ok yes");
  CHECK(check(graph("If", "DT_BOOL", lowered()), "1.14") == "ok yes");
  CHECK(check(graph("If", "DT_FLOAT", lowered())) == "ok no, kernel-limit");
  CHECK(check(graph("If", "DT_FLOAT", "")) == "ok yes");
}

TEST_CASE_FIXTURE(CatalogChecker,
                  "XLA has no strings or tables, but for those that are worked out before") {
  const auto spelling = [](const std::string& input) {
    return starting(
        node("size", "Size", "input: 'a' " + typed("DT_FLOAT")) +
            node("whole", "Cast",
                 "input: 'a' " + typed("DT_FLOAT", "SrcT") + typed("DT_INT32", "DstT")) +
            node("text", "AsString", "input: '" + input + "' " + typed("DT_INT32")) +
            node("n", "StringToNumber", "input: 'text:output:0'"),
        "", attr("_XlaMustCompile", "b: true"));
  };
  CHECK(check(spelling("whole:y:0")) == "ok no, no-kernel, kernel-limit");
  CHECK(check(spelling("whole:y:0"), "2.4") == "ok unknown, no-kernel");  // A fix uncompiles it.
  CHECK(check(spelling("size:output:0")) == "ok unknown, no-kernel");

  const std::string find = node("table", "HashTableV2",
                                typed("DT_INT32", "key_dtype") + typed("DT_FLOAT", "value_dtype")) +
                           constant("key", "DT_INT32") +
                           node("found", "LookupTableFindV2",
                                "input: ['table:table_handle:0', 'key:output:0', 'a'] " +
                                    typed("DT_INT32", "Tin") + typed("DT_FLOAT", "Tout")) +
                           node("n", "Identity", "input: 'found:values:0' " + typed("DT_FLOAT"));
  CHECK(check(starting(find, "", attr("_XlaMustCompile", "b: true"))) ==
        "ok no, no-kernel, kernel-limit");
}

}  // namespace
}  // namespace ophist::test
