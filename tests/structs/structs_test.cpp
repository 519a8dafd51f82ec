#include <deque>
#include <limits>

#include "structs/everything.hpp"
#include "structs/random_everything.hpp"
#include "support/support.hpp"

namespace ophist::test {
namespace {

struct Limits {
  std::int8_t low = 0;
  std::uint16_t high = 0;
};

struct Base {
  std::string host = "localhost";
};

// Most of its members start as something other than zero.
struct Server : Base {
  std::uint16_t port = 80;
  double weight = 0;
  Limits limits = {1, 9};
  std::deque<std::string> tags = {"default"};
  std::optional<bool> secure = true;
  std::variant<std::int32_t, std::string> owner;
  std::map<bool, std::unique_ptr<Limits>> overrides;
};

struct Empty {};

}  // namespace
}  // namespace ophist::test

template <>
struct ophist::pbtxt::Mapping<ophist::test::Limits> {
  using T = test::Limits;
  static constexpr std::tuple fields{field("low", &T::low), field("high", &T::high)};
  static std::string check(const T& limits) {
    return limits.low > limits.high ? "low is above high" : "";
  }
};

template <>
struct ophist::pbtxt::Mapping<ophist::test::Server> {
  using T = test::Server;
  static constexpr std::tuple fields{
      field("host", &T::host),         field("port", &T::port),         field("weight", &T::weight),
      field("limits", &T::limits),     field("tag", &T::tags),          field("secure", &T::secure),
      oneof(&T::owner, "uid", "user"), field("override", &T::overrides)};
};

template <>
struct ophist::pbtxt::Mapping<ophist::test::Empty> {
  static constexpr std::tuple<> fields{};
};

namespace ophist::test {
namespace {

using pbtxt::UnknownFields;

// "LINE:COLUMN MESSAGE", and then any hint in brackets.
template <class T>
std::string complaint(std::string_view text, UnknownFields unknown = UnknownFields::kRefuse) {
  const Error error = must_fail(pbtxt::parse<T>(text, unknown));
  return std::to_string(error.location.line) + ':' + std::to_string(error.location.column) + ' ' +
         error.message + (error.hint.empty() ? "" : " (" + error.hint + ')');
}

template <class T>
std::string refusal(const T& object) {
  return must_fail(pbtxt::to_text(object)).message;
}

TEST_CASE("every kind of member is read") {
  const auto all = must(pbtxt::parse<Everything>(R"(
    flag: true  i32: -2147483648  u64: 0xFFFFFFFFFFFFFFFF  f: 0.1  d: -inf
    text: "caf\303\251"  blob: "\377\0"  colour: SCARLET  leaf < id: 1 >
    inner { inner { i64: 5 } }  flags: [true, false]  numbers: 1  floats: []  numbers: [2, 3]
    colours: [-3, RED_BUT_A_GOOD_DEAL_DARKER]  children [{ texts: "a" 'b' }, {}]
    leaves { key: "k" value { id: 1 note: "first" } }  leaves { value { id: 2 } key: "k" }
    blobs { key: 4 value: "\200" }  one_blob: "\201"  [ structs.extension ]: 6
    a_name_of_more_than_sixteen_or_thirty_two: 7)"));
  CHECK(all.flag == true);
  CHECK(all.i32 == std::numeric_limits<std::int32_t>::min());
  CHECK_FALSE(all.i64.has_value());
  CHECK(all.u64 == std::numeric_limits<std::uint64_t>::max());
  CHECK(all.f == 0.1F);
  CHECK(all.d == -std::numeric_limits<double>::infinity());
  CHECK(all.text == "caf\303\251");
  CHECK(all.blob == std::string("\377\0", 2));
  CHECK(all.colour == Colour::kRed);
  CHECK_EQ(all.leaf.value().id, 1);
  CHECK(all.inner->inner->i64 == 5);
  CHECK(all.flags == std::vector{true, false});
  CHECK(all.numbers == std::vector<std::int64_t>{1, 2, 3});
  CHECK(all.colours == std::vector{Colour::kUnder, Colour::kDarkRed});
  CHECK_EQ(all.children.size(), 2);
  CHECK_EQ(all.children.at(0).texts, Strings{"ab"});
  CHECK_EQ(all.leaves.at("k").id, 2);
  CHECK_FALSE(all.leaves.at("k").note.has_value());
  CHECK_EQ(all.blobs.at(4), "\200");
  CHECK_EQ(std::get<3>(all.choice), "\201");
  CHECK(all.extension == 6);
  CHECK(all.longer_name == 7);
  CHECK_FALSE(all.long_name.has_value());
}

TEST_CASE("a member keeps its default until its field is given") {
  const auto untouched = must(pbtxt::parse<Server>(""));
  CHECK_EQ(untouched.port, 80);
  CHECK_EQ(untouched.tags.at(0), "default");

  const auto server =
      must(pbtxt::parse<Server>("host: '' limits { high: 5 } tag: 'a' tag: 'b' override {}"));
  CHECK_EQ(server.host, "");
  CHECK_EQ(server.limits.low, 1);
  CHECK_EQ(server.limits.high, 5);
  CHECK(server.tags == std::deque<std::string>{"a", "b"});
  CHECK_EQ(server.overrides.at(false)->high, 0);
  CHECK(must(pbtxt::parse<Server>("tag: []")).tags.empty());
}

TEST_CASE("a value that does not fit its member is a located error") {
  const std::string port = "1:7 expected an integer from 0 to 65535 for 'port', saw ";
  CHECK_EQ(complaint<Server>("port: \"8443\""), port + "a string (write the value without quotes)");
  CHECK_EQ(complaint<Server>("port: 8443.0"), port + "'8443.0'");
  CHECK_EQ(complaint<Server>("port: 65536"), port + "'65536'");
  CHECK_EQ(complaint<Server>("port: -1"), port + "'-1'");
  CHECK_EQ(complaint<Server>("port  {}"), port + "'{'");
  CHECK_EQ(complaint<Server>("port: [1]"),
           port + "'[' ('port' is not a repeated field, so it takes no list)");
  CHECK_EQ(must(pbtxt::parse<Limits>("low: -128")).low, -128);
  CHECK_EQ(complaint<Limits>("\nlow: -129"),
           "2:6 expected an integer from -128 to 127 for 'low', saw '-129'");
  CHECK_EQ(complaint<Server>("host: a"), "1:7 expected a string in quotes for 'host', saw 'a'");
  CHECK_EQ(complaint<Server>("limits: 1"), "1:9 expected '{' for 'limits', saw '1'");
  CHECK_EQ(complaint<Server>("secure: 2"), "1:9 expected true or false for 'secure', saw '2'");
  CHECK_EQ(complaint<Server>("weight: 0x1"),
           "1:9 expected a decimal number for 'weight', saw '0x1'");
  CHECK(contains(complaint<Server>("host: '\\377'"), "1:7 this string is not valid UTF-8"));
  CHECK_EQ(complaint<Everything>("colour: REDD"),
           "1:9 expected a known enum value for 'colour', saw 'REDD' (did you mean 'RED'?)");
  CHECK(contains(complaint<Everything>("colour: 257"), "(expected 'NONE', 'RED', "));
}

TEST_CASE("a field that is repeated, missing or unknown is a located error") {
  CHECK_EQ(complaint<Server>("port: 0\nport: 0"),
           "2:1 'port' is given more than once, where one value is wanted");
  CHECK_EQ(complaint<Server>("uid: 1 user: 'a'"), "1:8 only one of 'uid' or 'user' may be given");
  CHECK_EQ(complaint<Leaf>("note: 'a'"), "1:1 the top level lacks the required field 'id'");
  CHECK_EQ(complaint<Everything>("\nleaf {\n}"), "2:6 'leaf' lacks the required field 'id'");
  CHECK_EQ(complaint<Everything>("leaves { key: 'a' }"),
           "1:8 'leaves' lacks the required field 'value'");
  CHECK_EQ(complaint<Server>("prot: 8443"),
           "1:1 the top level has no field 'prot' (did you mean 'port'?)");
  CHECK_EQ(complaint<Server>("limits { port: 1 }"),
           "1:10 'limits' has no field 'port' (expected 'low' or 'high')");
  CHECK_EQ(complaint<Empty>("a: 1"), "1:1 the top level has no field 'a'");
  CHECK(must_fail(pbtxt::parse<Empty>("a: 1")).remedy == Remedy::kAllowUnknown);
  CHECK_EQ(complaint<Server>("limits { low: 10 }"), "1:8 low is above high");
}

TEST_CASE("unknown fields are skipped on request, with all that is inside them") {
  const auto server = must(pbtxt::parse<Server>(
      "proxy { port: 1 } [a.b]: [1, 2], ports: 3 port: 4 limits { x: 'y' }", UnknownFields::kSkip));
  CHECK_EQ(server.port, 4);
  CHECK(contains(complaint<Server>("proxy { a: }", UnknownFields::kSkip), "1:"));
  CHECK(contains(complaint<Server>("port: 'a'", UnknownFields::kSkip), "for 'port'"));
}

TEST_CASE("a long list at the top is given about the room that it needs") {
  const std::string children = repeated("children { i32: 1 }\n", 1100);
  const auto alone = must(pbtxt::parse<Everything>(children));
  CHECK_EQ(alone.children.size(), 1100);
  CHECK_LT(alone.children.capacity(), 1400);

  const auto early = must(pbtxt::parse<Everything>(children + repeated("numbers: 1\n", 100'000)));
  CHECK_EQ(early.children.size(), 1100);
  CHECK_LT(early.children.capacity(), 8 * 1100);
}

TEST_CASE("nesting has one limit for reading and writing structs") {
  const auto nested = [](std::size_t depth) {
    return repeated("inner {", depth) + repeated("}", depth);
  };
  CHECK(must_fail(pbtxt::parse<Everything>(nested(1'000'000))).code == ErrorCode::kLimit);
  Everything outer;
  outer.inner = std::make_unique<Everything>(must(pbtxt::parse<Everything>(nested(kMaxNesting))));
  CHECK(static_cast<bool>(pbtxt::to_text(*outer.inner)));
  CHECK(must_fail(pbtxt::to_text(outer)).code == ErrorCode::kLimit);
}

TEST_CASE("a member is left out of the text only if it is zero and starts as zero") {
  Server server;
  server.host = "";
  server.port = 0;
  server.limits = {};
  server.tags.clear();
  CHECK_EQ(
      must(pbtxt::to_text(server)),
      "host: \"\"\nport: 0\nlimits {\n  low: 0\n  high: 0\n}\ntag: []\nsecure: true\nuid: 0\n");
  server.weight = -0.0;
  CHECK(contains(must(pbtxt::to_text(server)), "weight: -0\n"));
  CHECK_EQ(must(pbtxt::to_text(Limits())), "");
  CHECK_EQ(must(pbtxt::to_text(Leaf())), "id: 0\n");
  CHECK_EQ(must(pbtxt::to_text(Empty())), "");
}

TEST_CASE("a struct that would not read back the same is not written") {
  Everything all;
  all.leaf = Leaf{1, "\377"};
  CHECK_EQ(refusal(all),
           "'leaf.note' cannot be written: it is not valid UTF-8, and is not mapped as bytes");
  all.leaf.reset();
  all.choice = std::unique_ptr<Everything>();
  CHECK_EQ(refusal(all), "'one_inner' cannot be written: it is a null pointer");
  all.colour = static_cast<Colour>(5);
  CHECK_EQ(refusal(all), "'colour' cannot be written: its enum has no name for the value 5");

  Server server;
  server.secure.reset();
  CHECK_EQ(refusal(server),
           "'secure' cannot be written: it has no value, and would read back as its default");
  server.limits.low = 10;
  CHECK_EQ(refusal(server), "'limits' cannot be written: low is above high");
}

TEST_CASE("what is written from a struct reads back, and is then written the same") {
  std::mt19937 random(3);
  int accepted = 0;
  for (int i = 0; i < 2000; ++i) {
    const auto value = pbtxt::parse<Everything>(random_everything(random));
    if (!value) continue;
    ++accepted;
    const std::string text = must(pbtxt::to_text(*value));
    REQUIRE_EQ(must(pbtxt::to_text(must(pbtxt::parse<Everything>(text)))), text);
  }
  CHECK_GT(accepted, 500);
}

TEST_CASE("structs are loaded from files and saved to them") {
  const TempDir directory;
  const std::string path = directory.write("server.pbtxt", "\xEF\xBB\xBFport: 1\r\nuid: 2\r\n");
  auto server = must(pbtxt::load<Server>(path));
  CHECK_EQ(server.port, 1);
  server.port = 2;
  must(pbtxt::save(path, server));
  CHECK_EQ(must(pbtxt::load<Server>(path)).port, 2);

  server.host = "\377";
  CHECK_FALSE(static_cast<bool>(pbtxt::save(path, server)));
  CHECK_EQ(must(pbtxt::load<Server>(path)).host, "localhost");
  CHECK_EQ(directory.files(), Strings{"server.pbtxt"});

  CHECK_EQ(must_fail(pbtxt::load<Empty>(path)).location.file, path);
  CHECK(must_fail(pbtxt::load<Server>(directory.path("absent"))).code == ErrorCode::kFile);
  CHECK(must_fail(pbtxt::save(directory.path(), Server())).code == ErrorCode::kFile);
}

using detail::structs::are_good_names;
static_assert(are_good_names<3>({"a", "_b1", "[c.d]"}, true));
static_assert(!are_good_names<1>({"[c.d]"}, false));
static_assert(!are_good_names<3>({"a", "b", "a"}, true));
static_assert(!are_good_names<1>({""}, true));
static_assert(!are_good_names<1>({"1a"}, true));
static_assert(!are_good_names<1>({"a b"}, true));
static_assert(!are_good_names<1>({"a.b"}, true));

}  // namespace
}  // namespace ophist::test
