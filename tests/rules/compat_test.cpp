// The compatibility rules, through both check_compat() and diff().
#include "support/support.hpp"

namespace ophist::test {
namespace {

CompatReport compare(const std::string& history, const std::string& current) {
  std::vector<OpList> lists;
  lists.push_back(must(OpList::parse(current)));
  return must(check_compat(lists, must(parse(history)), {"", /*allow_unknown=*/true}));
}

std::string attr(const std::string& name, const std::string& type, const std::string& more = "") {
  return "attr { name: '" + name + "' type: '" + type + "' " + more + " } ";
}
std::string in(const std::string& name, const std::string& type) {
  return "input_arg { name: '" + name + "' " + type + " } ";
}
std::string out(const std::string& name, const std::string& type) {
  return "output_arg { name: '" + name + "' " + type + " } ";
}
std::string allowing(const std::string& values) {
  return "allowed_values { list { " + values + " } }";
}
std::string by_default(const std::string& value) { return "default_value { " + value + " }"; }

// One step must break just `rules`, and be described as `changes`, where "!" marks an incompatible
// one.
void check_step(const std::string& before, const std::string& after, const Strings& rules,
                const Strings& changes) {
  CAPTURE(after);
  CHECK(rules_of(compare(op_with(before), op_with(after)).problems) == rules);
  const Store store = must(parse(op_with(before) + op_with(after)));
  Strings found;
  for (const Change& change : must(diff(store.history("A").at(1), store.history("A").at(2)))) {
    found.push_back((change.compatible ? "" : "!") + to_string(change));
  }
  CHECK(found == changes);
}

TEST_CASE("attrs come and go") {
  const std::string k = attr("k", "int");
  check_step("", attr("k", "int", by_default("i: 1")), {}, {"new attr k: int = 1"});
  check_step("", k, {"attr-without-default"}, {"!new attr k: int"});
  check_step(k, "", {"attr-removed"}, {"!attr k is removed"});
  check_step(k, attr("j", "int"), {"attr-removed", "attr-without-default"},
             {"!attr k is renamed j"});
  check_step(k, attr("k", "float"), {"attr-retyped"}, {"!attr k goes from int to float"});
  check_step(k + attr("b", "bool"), attr("b", "bool") + k, {}, {"attrs are reordered"});
}

TEST_CASE("allowed values") {
  const auto types = [](const std::string& list) {
    return attr("T", "type", allowing("type: [" + list + ']'));
  };
  const auto strings = [](const std::string& list) {
    return attr("s", "string", allowing("s: [" + list + ']'));
  };
  check_step(types("1"), types("DT_HALF, 1, DT_NEW"), {}, {"T gains half, DT_NEW"});
  check_step(types("1, 2"), types("2, 3"), {"attr-narrowed"}, {"T gains int32", "!T loses float"});
  check_step(types("1, 2"), types("2, 1"), {}, {"T's allowed values are reordered"});
  check_step(types("1, 1"), types("1"), {}, {"a change in attr T's repeats of allowed values"});
  check_step(types("1"), attr("T", "type"), {}, {"T now allows any value"});
  check_step(attr("T", "type"), types("1"), {"attr-narrowed"}, {"!T is restricted to [float]"});
  check_step(strings("'a'"), strings("'b'"), {"attr-narrowed"},
             {"s gains \"b\"", "!s loses \"a\""});
}

TEST_CASE("minimums") {
  const auto at_least = [](const std::string& n) {
    return attr("l", "list(int)", "has_minimum: true minimum: " + n);
  };
  check_step(at_least("2"), at_least("1"), {}, {"l's minimum goes from 2 to 1"});
  check_step(at_least("2"), attr("l", "list(int)"), {}, {"l loses its minimum 2"});
  check_step(at_least("1"), at_least("2"), {"minimum-raised"}, {"!l's minimum goes from 1 to 2"});
  check_step(attr("l", "list(int)"), at_least("0"), {"minimum-raised"}, {"!l gets the minimum 0"});
}

TEST_CASE("defaults") {
  const auto f = [](const std::string& value) {
    return attr("f", "float", by_default("f: " + value));
  };
  check_step(attr("f", "float"), f("1"), {}, {"f gets the default 1"});
  check_step(f("1"), attr("f", "float"), {"default-changed"}, {"!f loses its default 1"});
  check_step(f("0"), f("-0"), {"default-changed"}, {"!f's default goes from 0 to -0"});
}

TEST_CASE("tensor defaults are equal by value") {
  const auto same = [](const std::string& a, const std::string& b) {
    const auto text = [](const std::string& tensor) {
      return op_with(attr(
          "t", "tensor", by_default("tensor { tensor_shape { dim { size: 2 } } " + tensor + " }")));
    };
    return compare(text(a), text(b)).problems.empty();
  };
  CHECK(same("dtype: DT_INT16 int_val: 7", "dtype: DT_INT16 int_val: [7, 7]"));
  CHECK(same("dtype: DT_INT16 int_val: [1, 2]", R"(dtype: DT_INT16 tensor_content: '\1\0\2\0')"));
  CHECK(same("dtype: DT_FLOAT", "dtype: DT_FLOAT float_val: 0"));
  CHECK(same("dtype: DT_STRING string_val: ['a', 'bc']",
             R"(dtype: DT_STRING tensor_content: '\1\2abc')"));
  CHECK_FALSE(same("dtype: DT_INT16 int_val: 7", "dtype: DT_INT16 int_val: [7, 8]"));
  CHECK_FALSE(same("dtype: DT_INT16", "dtype: DT_UINT16"));
}

TEST_CASE("inputs") {
  const std::string x = in("x", "type: DT_FLOAT");
  const std::string y = in("y", "type: DT_INT32");
  const std::string ref = in("x", "type: DT_FLOAT is_ref: true");
  check_step(x, in("z", "type: DT_FLOAT"), {}, {"input x is renamed z"});
  check_step(x + y, in("y", "type: DT_FLOAT") + in("z", "type: DT_INT32"), {},
             {"input x is renamed y", "input y is renamed z"});
  check_step(x, x + y, {"inputs-changed"}, {"!new input y: int32"});
  check_step(x + y, y, {"inputs-changed"}, {"!input x is removed"});
  check_step(x + y, y + x, {"inputs-changed"}, {"!inputs are reordered"});
  check_step(ref, x, {}, {"input x goes from Ref(float) to float"});
  check_step(x, ref, {"input-became-ref"}, {"!input x goes from float to Ref(float)"});
}

TEST_CASE("inputs that new attrs expand to what they were") {
  const std::string x = in("x", "type: DT_FLOAT");
  const std::string generic = in("x", "type_attr: 'T'");
  const std::string t = attr("T", "type", by_default("type: DT_FLOAT"));
  const auto n = [](const std::string& count) {
    return attr("N", "int", "has_minimum: true " + by_default("i: " + count));
  };
  const std::string counted = in("x", "type: DT_FLOAT number_attr: 'N'");
  check_step(x, generic + t, {}, {"input x goes from float to T", "new attr T: type = float"});
  check_step(x + t, generic + t, {"inputs-changed"}, {"!input x goes from float to T"});
  check_step("", counted + n("0"), {}, {"new input x: N * float", "new attr N: int >= 0 = 0"});
  check_step(
      x + in("y", "type: DT_FLOAT"), counted + n("2"), {},
      {"input x goes from float to N * float", "input y is removed", "new attr N: int >= 0 = 2"});
  check_step(x, counted + n("9000000000000"), {"inputs-changed"},
             {"!input x goes from float to N * float", "new attr N: int >= 0 = 9000000000000"});
  check_step(x,
             in("x", "type_list_attr: 'L'") +
                 attr("L", "list(type)", by_default("list { type: DT_FLOAT }")),
             {}, {"input x goes from float to L", "new attr L: list(type) = [float]"});
}

TEST_CASE("outputs") {
  const std::string y = out("y", "type: DT_FLOAT");
  const std::string ref = out("y", "type: DT_FLOAT is_ref: true");
  check_step(y, out("z", "type: DT_FLOAT"), {"outputs-changed"}, {"!output y is renamed z"});
  check_step(y, ref, {}, {"output y goes from float to Ref(float)"});
  check_step(ref, y, {"output-lost-ref"}, {"!output y goes from Ref(float) to float"});
}

TEST_CASE("changes that never matter") {
  check_step(
      "is_aggregate: true",
      "is_stateful: true deprecation { version: 9 } summary: 's' control_output: 'c' brand_new: 1",
      {},
      {"is_stateful is set", "is_aggregate is cleared", "deprecated from GraphDef version 9",
       "a change in control_output", "a change in unknown fields", "documentation changes"});
}

TEST_CASE("every version of a chain counts") {
  const std::string bare = attr("k", "int");
  const std::string with_default = attr("k", "int", by_default("i: 1"));
  const auto broken = [](const Strings& chain, const std::string& current) {
    std::string history;
    for (const std::string& fields : chain) history += op_with(fields);
    return rules_of(compare(history, op_with(current + "is_stateful: true")).problems);
  };
  CHECK(broken({bare, ""}, "") == Strings{"attr-removed"});
  CHECK(broken({bare, bare, bare}, "") == Strings{"attr-removed"});
  CHECK(broken({"", with_default}, bare) == Strings{"attr-without-default", "default-changed"});
  CHECK(broken({"", bare}, with_default) == Strings{"added-attr-default"});
  CHECK(broken({attr("k", "int", by_default("i: 2")), with_default}, with_default).empty());
}

TEST_CASE("what is added, changed and removed") {
  const std::string history =
      "op { name: 'Same' attr { name: 'k' type: 'int' } } op { name: 'Same' deprecation {} }"
      "op { name: 'Changed' } op { name: 'Gone' }";
  const CompatReport report = compare(
      history,
      "op { name: 'Same' summary: 'docs' deprecation { explanation: 'x' } } op { name: 'New' } op "
      "{ name: 'New' }"
      "op { name: '_Internal' } op { name: 'Changed' is_stateful: true } op { name: 'bad' }");
  CHECK(report.added == Strings{"New", "bad"});
  CHECK(report.changed == Strings{"Changed"});
  CHECK(rules_of(report.problems) == Strings{"op-name", "op-removed"});
  CHECK(rules_of(compare(op_with(""), op_with("") + op_with("is_stateful: true")).problems) ==
        Strings{"duplicate-op"});
}

TEST_CASE("a removed op is shown in its history") {
  const CompatReport report = must(check_compat({}, must(load(fixture("history")))));
  REQUIRE(report.problems.size() == 5);
  CHECK(report.problems[2].location.file == fixture("history/Inv.pbtxt"));
  CHECK(report.problems[2].location.excerpt == "  name: \"Inv\"");
}

TEST_CASE("two releases") {
  const Store store =
      releases_of({{"a", op_with("") + "op { name: 'Old' } op { name: 'Same' }"},
                   {"b", op_with("is_stateful: true") + "op { name: 'New' } op { name: 'Same' }"}});
  const ReleaseDiff result = must(diff(store, store.releases()[0], store.releases()[1]));
  CHECK(result.added == Strings{"New"});
  CHECK(result.removed == Strings{"Old"});
  REQUIRE(result.changed.size() == 1);
  CHECK(result.changed[0].changes[0].kind == Change::Kind::kFlag);
}

}  // namespace
}  // namespace ophist::test
