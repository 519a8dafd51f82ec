#include "support/support.hpp"

namespace ophist::test {
namespace {

Strings broken(const std::string& text) {
  return rules_of(must(validate(must(OpList::parse(text)))));
}
Strings broken_attr(const std::string& fields) {
  return broken(op_with("attr { name: 'a' " + fields + " }"));
}

Strings broken_arg(const std::string& fields) {
  return broken(op_with("output_arg { name: 'y' " + fields + R"( }
      attr { name: 'T' type: 'type' } attr { name: 'L' type: 'list(type)' }
      attr { name: 'N' type: 'int' has_minimum: true } attr { name: 'free' type: 'int' })"));
}

void check_each(Strings (*check)(const std::string&), const Strings& cases, const Strings& rules) {
  for (const std::string& text : cases) {
    CAPTURE(text);
    CHECK(check(text) == rules);
  }
}

TEST_CASE("names") {
  const auto named = [](const std::string& name) { return broken("op { name: '" + name + "' }"); };
  check_each(named, {"A", "Ab_1", "Ns>Op", "_any thing"}, {});
  check_each(named, {"", "a", "A-b", "A>", "A>b", ">A", "1A"}, {"op-name"});

  const auto attr_named = [](const std::string& name) {
    return broken(op_with("attr { type: 'int' name: '" + name + "' }"));
  };
  check_each(attr_named, {"Half", "dt_half", "invalid", "half_"}, {});
  check_each(attr_named, {"half", "float64", "bool_ref"}, {"attr-name"});
  CHECK(broken(op_with("input_arg { name: 'x' type: 1 } attr { name: 'x' type: 'int' }")) ==
        Strings{"duplicate-name"});
}

TEST_CASE("attr types and minimums") {
  check_each(broken_attr,
             {"type: 'list(func)'", "type: 'int' has_minimum: true minimum: -4",
              "type: 'list(int)' has_minimum: true"},
             {});
  check_each(
      broken_attr,
      {"", "type: 'list'", "type: 'list(list(int))'", "type: 'placeholder'", "type: 'int\\0'"},
      {"attr-type"});
  check_each(broken_attr,
             {"type: 'int' minimum: 1", "type: 'float' has_minimum: true",
              "type: 'list(int)' has_minimum: true minimum: -1"},
             {"attr-minimum"});
}

TEST_CASE("allowed values and defaults") {
  check_each(broken_attr,
             {"type: 'list(int)' default_value {}", "type: 'int' allowed_values { list { i: 1 } }",
              "type: 'list(type)' allowed_values { list {} } default_value { list {} }",
              "type: 'list(string)' allowed_values { list { s: 'x' } } default_value { list { s: "
              "['x', 'x'] } }"},
             {});
  check_each(
      broken_attr,
      {"type: 'type' allowed_values { type: 1 }", "type: 'type' allowed_values { list { s: 'x' } }",
       "type: 'type' allowed_values { list { type: DT_FLOAT_REF } }"},
      {"allowed-values"});
  check_each(broken_attr,
             {"type: 'float' default_value { i: 1 }", "type: 'int' default_value {}",
              "type: 'int' default_value { list {} }", "type: 'list(int)' default_value { i: 1 }",
              "type: 'int' default_value { placeholder: 'p' }",
              "type: 'type' default_value { type: DT_INVALID }",
              "type: 'int' has_minimum: true default_value { i: -1 }",
              "type: 'list(int)' has_minimum: true minimum: 2 default_value { list { i: 9 } }",
              "type: 'type' allowed_values { list { type: 2 } } default_value { type: 1 }",
              "type: 'string' allowed_values { list { s: 'x' } } default_value { s: '' }",
              "type: 'int' allowed_values { list { i: 1 } } default_value { i: 1 }"},
             {"default-value"});
  CHECK(broken_attr("type: 'type' allowed_values { list { type: DT_FLAOT } }") ==
        Strings{"unknown-dtype"});
}

TEST_CASE("args") {
  check_each(broken_arg,
             {"type: 1 is_ref: true", "type_attr: 'T' number_attr: 'N'", "type_list_attr: 'L'"},
             {});
  check_each(
      broken_arg,
      {"", "type: 1 type_attr: 'T'", "type: DT_FLOAT_REF", "type_list_attr: 'L' number_attr: 'N'"},
      {"arg-type"});
  check_each(broken_arg,
             {"type_attr: 'U'", "type_attr: 'L'", "type_list_attr: 'T'", "type: 1 number_attr: 'T'",
              "type: 1 number_attr: 'free'", "type_attr: 'y'"},
             {"arg-attr"});
}

TEST_CASE("unknown fields and dtypes are found at any depth, with what was meant") {
  const std::pair<const char*, const char*> cases[] = {
      {"inputs { name: 'x' }", "did you mean 'input_arg'?"},
      {"stateful: true", "did you mean 'is_stateful'?"},
      {"attr { name: 'k' type: 'int' default { i: 1 } }", "did you mean 'default_value'?"},
      {"deprecation { reason: 'old' }", "its deprecation has the unknown field 'reason'"},
      {"input_arg { name: 'x' type: DT_FLOAT32 }", "did you mean 'DT_FLOAT'?"},
      {"input_arg { name: 'x' type: 77 }", "unknown dtype '77'"},
      {"attr { name: 't' type: 'tensor' default_value { tensor { dtype: DT_HAFL } } }",
       "did you mean 'DT_HALF'?"},
      {"input_arg { name: 'x' type: 1 experimental_full_type { type_id: TFT_NEW } }", "TFT_NEW"},
  };
  for (const auto& [fields, message] : cases) {
    // The second op shares its records with the first.
    const OpList list = must(OpList::parse(op_with(fields) + op_with(fields)));
    const std::vector<Problem> problems = must(validate(list));
    REQUIRE(problems.size() == 2);
    CHECK_MESSAGE(contains(problems[1].message, message), problems[1].message);
    CHECK(must(validate(list, {/*allow_unknown=*/true})).empty());
  }
  CHECK(must(validate(must(OpList::parse(op_with("\n xx: 1\n yy {}"))))).at(1).location.line == 3);
}

TEST_CASE("a long name with many problems meets a limit") {
  const auto named = [](std::size_t problems) {
    return validate(must(OpList::parse("op { name: '" + std::string(1 << 20, 'A') + "' " +
                                       repeated("xx: 1 ", problems) + "}")));
  };
  CHECK(must(named(2)).size() == 2);
  CHECK(must_fail(named(33)).code == ErrorCode::kLimit);
}

TEST_CASE("every problem is reported where it stands") {
  const OpList list = must(
      OpList::parse("op {\n  input_arg { name: 'x' }\n  name: 'bad'\n  attr: [{ type: 'int' },\n"
                    "   { name: 'k' }]\n}\nop {}",
                    "ops"));
  Strings places;
  for (const Problem& problem : must(validate(list))) {
    places.push_back(problem.op + ' ' + std::to_string(problem.location.line) + ':' +
                     std::to_string(problem.location.column));
  }
  CHECK(places == Strings{"bad 3:3", "bad 5:4", "bad 2:3", " 7:4"});
  CHECK(contains(must(validate(list))[0].to_string(),
                 "ops:3:3: error: bad: 'bad' is not a valid name for an op [op-name]"));
}

}  // namespace
}  // namespace ophist::test
