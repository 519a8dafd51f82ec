// What the text format accepts, and what each spelling means.
#include <clocale>
#include <cstdlib>

#include "support/support.hpp"

namespace ophist::test {
namespace {

// The fields of an AttrValue as they print, on one line, or "error".
std::string value_of(const std::string& fields) {
  const auto list = OpList::parse(op_with("attr { default_value { " + fields + " } }"));
  if (!list) return "error";
  const std::string text = must(to_text(list->ops()));
  const std::size_t first = text.find("default_value {\n") + 16;
  std::string line;
  for (const char c : text.substr(first, text.rfind("\n    }\n") - first)) {
    const bool is_space = c == ' ' || c == '\n';
    if (!is_space || (!line.empty() && line.back() != ' ')) line += is_space ? ' ' : c;
  }
  return line;
}

void check_values(const std::string& field,
                  const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& spelling : cases) {
    CAPTURE(spelling.first);
    CHECK(value_of(field + ": " + spelling.first) == field + ": " + spelling.second);
  }
}

void check_refused(const std::string& prefix, const Strings& cases) {
  for (const std::string& spelling : cases) {
    CAPTURE(spelling);
    CHECK(value_of(prefix + spelling) == "error");
  }
}

void check_floats() {
  check_values("f", {{"2", "2"},
                     {".25", "0.25"},
                     {"3.", "3"},
                     {"2.5F", "2.5"},
                     {"1e2f", "100"},
                     {"-0", "-0"},
                     {"0.3", "0.3"},
                     {"7654321", "7654321"},
                     {"2e-7", "2e-07"},
                     {"1e-44", "9.80908925e-45"},
                     {"4e38", "inf"},
                     {"1e-999999999999999999999", "0"},
                     {"- Infinity", "-inf"},
                     {"NAN", "nan"},
                     {"0." + std::string(2000, '0') + "15e2001", "1.5"}});
  CHECK(
      value_of("tensor { double_val: [0.1, 5e-324, 1.7976931348623157e308, 9007199254740993] }") ==
      "tensor { double_val: 0.1 double_val: 4.94065645841247e-324 double_val: "
      "1.7976931348623157e+308 "
      "double_val: 9007199254740992 }");
  // Just over a tie, by a digit far past any that is kept.
  CHECK(value_of("tensor { double_val: 9007199254740993." + std::string(900, '0') + "1 }") ==
        "tensor { double_val: 9007199254740994 }");
}

TEST_CASE("integers") {
  check_values("i", {{"017", "15"},
                     {"0XfF", "255"},
                     {"- # minus\n 4", "-4"},
                     {"-0", "0"},
                     {"-0x8000000000000000", "-9223372036854775808"}});
  check_refused("i: ", {"09", "0x", "9223372036854775808", "18446744073709551617", "2.0", "1e1",
                        "+2", "3x", "'3'", "-"});
  check_refused("tensor { ",
                {"int_val: -2147483649 }", "uint32_val: 4294967296 }", "uint64_val: -0 }"});
}

TEST_CASE("floats") {
  check_floats();
  check_refused("f: ", {".", "1e", "1e+", "0x1", "01", "1.5.5", "1ff", "infinite", "'1'"});
}

TEST_CASE("floats in a locale with a decimal comma" *
          doctest::skip(std::getenv("LOCPATH") == nullptr)) {
  REQUIRE(std::setlocale(LC_ALL, "de_DE.UTF-8") != nullptr);
  REQUIRE(std::localeconv()->decimal_point[0] == ',');
  check_floats();
  CHECK(std::setlocale(LC_ALL, "C") != nullptr);
}

TEST_CASE("bools and enums") {
  check_values("b", {{"t", "true"},
                     {"True", "true"},
                     {"01", "true"},
                     {"f", "false"},
                     {"False", "false"},
                     {"0", "false"}});
  check_refused("b: ", {"T", "FALSE", "2", "-1", "truest"});
  check_values("type", {{"3", "DT_INT32"},
                        {"119", "DT_HALF_REF"},
                        {"90", "90"},
                        {"-5", "-5"},
                        {"DT_FLOAT8_E4M3B11FNUZ", "DT_FLOAT8_E4M3B11FNUZ"},
                        {"DT_FLOATY", "DT_FLOATY"}});
  check_refused("type: ", {"float", "TFT_VAR", "DT_", "-DT_HALF", "'DT_HALF'", "4294967296"});
}

TEST_CASE("strings") {
  check_values("s", {{R"('a' "b" # and)"
                      "\n'c'",
                      R"("abc")"},
                     {R"("\a\v\?\'\7\78\x7\X4a")", R"("\007\013?\'\007\0078\007J")"},
                     {R"("\u00fc\U0001F642")", R"("\303\274\360\237\231\202")"},
                     {R"("\ud83d\ude42")", R"("\360\237\231\202")"},
                     {"\"\t\xFF\"", R"("\t\377")"},
                     {R"('"{#')", R"("\"{#")"}});
  check_refused(
      "s: ", {R"("\z")", R"("\xg")", R"("\u123")", R"("\U00110000")", "\"a\nb\"", "word", "'a\""});
  check_refused("placeholder: ", {R"("\377")", R"("\ud800")", R"("\300\200")", "'\xE9'"});
}

TEST_CASE("an escape is read wherever it falls in a long string") {
  for (std::size_t size = 50; size < 140; ++size) {
    const std::string front(size, 'x');
    CHECK(value_of("s: '" + front + R"(\n\U000000e9\\')") == "s: \"" + front + R"(\n\303\251\\")");
  }
}

TEST_CASE("messages, lists and separators") {
  CHECK(value_of("list: < i: [1, 2]; i: [], i: 3 shape [{}, <unknown_rank: t>], >;") ==
        "list { i: 1 i: 2 i: 3 shape { } shape { unknown_rank: true } }");
  check_refused("", {"list { i: [1,] }", "list { i: [1; 2] }", "list { i [1] }", "i: [1]",
                     "list { >", "i 1", "; i: 1", "i: 1;;", "list: 1", "i: {}", "[a.b]: 1"});
}

TEST_CASE("a field that is not repeated is given once") {
  check_refused(
      "", {"i: 0 i: 0", "i: 1 b: true", "shape {} shape {}", "shape { dim { size: 1 size: 2 } }"});
  CHECK(value_of("shape { dim { size: 0 size: 2 } }") == "shape { dim { size: 2 } }");
}

TEST_CASE("a map is sorted, and the last entry for a key wins") {
  CHECK(value_of(
            "func { attr { key: 'b' value { i: 1 } } attr {} attr { key: 'b' value { i: 2 } } }") ==
        R"(func { attr { key: "" value { } } attr { key: "b" value { i: 2 } } })");
}

TEST_CASE("every field prints back as it was") {
  const std::string text = read_file(fixture("every_field.pbtxt"));
  CHECK(formatted(text) == text);
}

TEST_CASE("documentation can be left out") {
  const OpList list = must(OpList::load(fixture("every_field.pbtxt")));
  const std::string lean = must(to_text(list.ops(), Docs::kDeprecationOnly));
  CHECK_FALSE((contains(lean, "summary") || contains(lean, "description")));
  CHECK(contains(lean, "explanation"));
  CHECK(must(to_text(list.ops(), Docs::kNone)) ==
        replaced(lean, "    explanation: \"Use another.\"\n", ""));
}

}  // namespace
}  // namespace ophist::test
