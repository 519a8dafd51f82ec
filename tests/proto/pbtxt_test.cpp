// The reader, document and writer that need no schema.
#include "support/support.hpp"

namespace ophist::test {
namespace {

using pbtxt::Event;

std::string events(std::string_view text) {
  pbtxt::Reader reader(text);
  std::string log;
  for (Event event{}; (event = reader.next()) < Event::kDone;) {
    log += std::string(reader.name()) + (event == Event::kBegin ? "{"
                                         : event == Event::kEnd ? "}"
                                                                : "=");
    log += (reader.value().negative ? "-" : "") + std::string(reader.value().without_sign()) + ' ';
  }
  return log + reader.error().message;
}

TEST_CASE("events") {
  CHECK(events("").empty());
  CHECK(events("a: -1, b < c: 'x' 'y' >; d: [] e: [E, 2.5] f [{}, {g: 0}]") ==
        "a=-1 b{ c=xy b} e=E e=2.5 f{ f} f{ g=0 f} ");
  CHECK(events("[ a . b ]: 1 [type.example.com/p.M] {}") ==
        "[a.b]=1 [type.example.com/p.M]{ [type.example.com/p.M]} ");
  CHECK(events("a 1") == "expected ':' or '{', saw '1'");
  CHECK(events("a { b: 1 >") == "a{ b=1 expected a field name or '}', saw '>'");
  CHECK(events("a: [1 2]") == "a=1 expected ',' or ']', saw '2'");
}

TEST_CASE("names in brackets are read as libprotobuf reads them") {
  CHECK(events("[a.b/c-d_0/~!$&()*+,;=//%2f/p.M]: 1") == "[a.b/c-d_0/~!$&()*+,;=//%2f/p.M]=1 ");
  CHECK(events("[ty pe. # note\n com/%2 F/p.M es sage]: 1") == "[type.com/%2F/p.Message]=1 ");
  CHECK(events("[1.2/p.M]: 1") == "[1.2/p.M]=1 ");
  CHECK(contains(events("[a/%ZZ/p.M] {}"), "'%ZZ' is not a percent escape"));
  CHECK(contains(events("[a/%2/p.M] {}"), "'%2/' is not a percent escape"));
  CHECK(contains(events("[/p.M] {}"), "cannot start with '/'"));
  CHECK(events("[http://a/p.M] {}") == "expected ']', saw ':'");
  for (const std::string name : {"", "a..b", ".a", "a.", "1a", "a-b", "a/", "a/p.1M", "a/p%20"}) {
    CHECK(contains(events('[' + name + "]: 1"), "not the name of an extension or a type"));
  }
}

TEST_CASE("heredocs") {
  CHECK(events("a: <<END\n \"\\n\" # }\n\n END\nEND\nb: 1") == "a= \"\\n\" # }\n\n END b=1 ");
  CHECK(events("a:<<END0\nEND\nEND0 # note\n") == "a=END ");
  CHECK(events("m { a:  <<X \r\n1\r\n2\r\nX 'more', }") == "m{ a=1\n2more m} ");
  CHECK(events("a: <<END\nEND") == "a= ");
  CHECK(events("a: <<END\n\n\nEND") == "a=\n ");
  CHECK(events("a: <b: 1>") == "a{ b=1 a} ");
  CHECK(events("a: <<END\ntext\n END") == "this string is never closed");
  CHECK(events("a: <<\ntext\n") == "'<<' needs a marker after it");
  CHECK(contains(events("a <<END\nEND"), "expected a field name"));
  CHECK(formatted("op { summary: <<END\n\"A\"\nEND\n}") == "op {\n  summary: \"\\\"A\\\"\"\n}\n");
  CHECK(contains(formatted("op { summary: <<END\n\xFF\nEND\n}"), "UTF-8"));
}

TEST_CASE("a field with no value is blamed, and not what follows it") {
  for (const std::string rest : {":\n  summary: 'x'\n}", ": # later\n\n  attr {}\n}", ":\n}", ": }",
                                 "\n  summary: 'x'\n}", "\n}", ":, attr {} }"}) {
    const std::string text = "op {\n  name" + rest;
    for (const Error& error : {must_fail(parse(text)), must_fail(pbtxt::Document::parse(text))}) {
      CAPTURE(text);
      CHECK(error.message == "'name' has no value");
      CHECK(error.location.offset == 7);
    }
  }
  CHECK(contains(events("a: 1\nb:\n"), "'b' has no value"));
  CHECK(contains(events("host: localhost:80"), "expected a field name, saw ':'"));
}

TEST_CASE("positions, depth and skipping") {
  pbtxt::Reader reader("a { b { c: 'long' } }\nd: [\n 7]", "f");
  REQUIRE(reader.next_field());
  CHECK(reader.depth() == 1);
  reader.skip();
  CHECK(reader.depth() == 0);
  CHECK(reader.value_offset() == 20);
  REQUIRE(reader.next_field());
  reader.skip();
  CHECK(reader.in_list());
  CHECK(reader.locate(reader.name_offset()).line == 2);

  reader.fail("seven is unlucky");
  CHECK(reader.next() == Event::kError);
  CHECK(reader.error().to_string() == "f:3:2: error: seven is unlucky\n   7]\n   ^\n");
}

TEST_CASE("skipping still finds errors") {
  pbtxt::Reader reader(R"(a { b: "\q" })");
  reader.next();
  reader.skip();
  CHECK(reader.failed());
}

TEST_CASE("typed accessors") {
  const auto doc = must(pbtxt::Document::parse(R"(big: 0x80000000 minus: -1 raw: "\377" word: t)"));
  CHECK_FALSE(doc["big"].value().as_int32());
  CHECK(doc["big"].value().as_uint32() == 0x80000000U);
  CHECK_FALSE(doc["minus"].value().as_uint64());
  CHECK(doc["minus"].value().as_double() == -1.0);
  CHECK_FALSE(doc["raw"].value().as_string());
  CHECK(doc["raw"].value().as_bytes() == "\xFF");
  CHECK(doc["word"].value().as_bool() == true);
  CHECK(doc["word"].value().as_enum() == "t");
  CHECK_FALSE(doc["missing"].value().as_int64());
}

TEST_CASE("a document in another schema") {
  const auto doc = must(pbtxt::Document::parse(read_file(fixture("server.pbtxt"))));
  CHECK(doc["name"].value().as_string() == "edge");
  CHECK(doc["listener"].size() == 2);
  CHECK(doc["listener"][0]["port"].value().as_int32() == 8080);
  CHECK(doc["listener"][1]["tls"]["min_version"].value().as_enum() == "TLS_1_3");
  CHECK(doc["allowed_methods"][1].value().text == "HEAD");
  CHECK(doc["[acme.tracing]"].is_message());
  CHECK_FALSE(doc["listener"][2]["tls"]["x"]);
  CHECK(doc.root().children()[3].name() == "timeout_seconds");
  CHECK(must_fail(pbtxt::Document::parse("a {")).location.column == 4);
}

TEST_CASE("the writer") {
  pbtxt::Writer writer;
  writer.begin("[a.b]");
  writer.write_string("s", "\"\xFF");
  writer.write_int("i", INT64_MIN);
  writer.write_uint("u", UINT64_MAX);
  writer.write_float("f", 0.1F);
  writer.write_double("d", 1.0 / 3);
  writer.write_bool("b", true);
  writer.write_enum("e", "RED");
  writer.end();
  CHECK(must(writer.finish()) == R"([a.b] {
  s: "\"\377"
  i: -9223372036854775808
  u: 18446744073709551615
  f: 0.1
  d: 0.33333333333333331
  b: true
  e: RED
}
)");
}

TEST_CASE("the writer refuses what could not be read back") {
  pbtxt::Writer writer;
  writer.write_int("a: 1 b", 2);
  CHECK(contains(must_fail(writer.finish()).message, "not a field name"));
  writer.write_enum("e", "A } B");
  CHECK(contains(must_fail(writer.finish()).message, "not a value"));
  writer.end();
  CHECK(contains(must_fail(writer.finish()).message, "no begin()"));
  writer.begin("a");
  CHECK(contains(must_fail(writer.finish()).message, "no end()"));
  CHECK(must(writer.finish()).empty());
}

}  // namespace
}  // namespace ophist::test
