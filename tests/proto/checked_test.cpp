// Paths, and the accessors of Document and Reader that report a mistake in the file.
#include <type_traits>

#include "support/support.hpp"

namespace ophist::test {
namespace {

using pbtxt::Document;
using pbtxt::Reader;

constexpr auto kBorrow =
    [](auto&& text) -> decltype(Document::borrow(std::forward<decltype(text)>(text))) {
  return Document::borrow(std::forward<decltype(text)>(text));
};
constexpr auto kFind = [](auto&& doc) -> decltype(std::forward<decltype(doc)>(doc).find("")) {
  return doc.find("");
};
static_assert(std::is_invocable_v<decltype(kBorrow), std::string&>);
static_assert(!std::is_invocable_v<decltype(kBorrow), std::string>);
static_assert(std::is_invocable_v<decltype(kFind), Document&>);
static_assert(!std::is_invocable_v<decltype(kFind), Document>);
static_assert(std::is_constructible_v<Reader, const std::string&, std::string>);
static_assert(!std::is_constructible_v<Reader, std::string>);

// The values at a path, or else the error and its hint.
std::string found(std::string_view text, std::string_view path) {
  const Document document = must(Document::parse(text));
  const auto fields = document.find(path);
  if (!fields) return fields.error().message + "; " + fields.error().hint;
  std::string values;
  for (const auto field : *fields) values += std::string(field.written()) + ' ';
  return values;
}

TEST_CASE("paths") {
  const std::string text =
      "layer { name: 'one]' size: 1 } other: 0 layer [{ name: 'two' size: [2, 3] id: 0x10 }] "
      "[a.b/c.D] { e: -inf }";
  CHECK(found(text, "layer.size") == "1 2 3 ");
  CHECK(found(text, "layer.size[0]") == "1 2 ");
  CHECK(found(text, "layer[1].size[1]") == "3 ");
  CHECK(found(text, "layer[name=\"one]\"].size") == "1 ");
  CHECK(found(text, "layer[name = two].size[0]") == "2 ");
  CHECK(found(text, "layer[id=16.0][size=3][0].name") == "'two' ");
  CHECK(found(text, "[a.b/c.D][e=-inf]") == "{ e: -inf } ");

  CHECK(found(text, "layer.sise") == "nothing matches 'layer.sise'; did you mean 'size'?");
  CHECK(contains(found(text, "layer[name='twp'].size"), "did you mean 'two'?"));
  CHECK(contains(found(text, "layer[nmae='two']"), "did you mean 'name'?"));
  CHECK(contains(found(text, "layer[99999999999999999999]"), "the last is 1"));
  CHECK(contains(found(text, "other.x"), "'other' is not a message"));
  for (const char* const path :
       {"", "a.", ".a", "a[", "a[-1]", "a[b]", "a[b=]", "a[b='c]", "a b"}) {
    CHECK(contains(found(text, path), "is not a path"));
  }
}

TEST_CASE("fields are found by name in a message of any width") {
  const std::string long_name(300, 'n');
  for (const std::size_t count : {1U, 3U, 10U, 11U, 100U}) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) {
      text += "z: " + std::to_string(i) + " f" + std::to_string(i) + ": 1 " + long_name + " {} ";
    }
    const Document document = must(Document::parse(text));
    CHECK(document[long_name].size() == count);
    REQUIRE(document["z"].size() == count);
    CHECK_FALSE((document["a"] || document["g"] || document["zz"]));
    for (std::size_t i = 0; i < count; ++i) {
      CHECK(must(document["z"][i].as<std::size_t>()) == i);
      CHECK(document['f' + std::to_string(i)].size() == 1);
    }
  }
}

std::string port_in_document(std::string_view text) {
  const Document document = must(Document::parse(text, "f"));
  const auto listener = document["listener"].expect({"port", "tls"});
  const auto port = listener ? listener->get_or<std::uint16_t>("port", 80) : listener.error();
  return port ? std::to_string(*port) : port.error().to_string();
}

std::string port_in_reader(std::string_view text) {
  Reader reader(text, "f");
  std::optional<std::uint16_t> port;
  for ([[maybe_unused]] const std::string_view listener : reader.fields()) {
    for (const std::string_view name : reader.fields()) {
      if (name == "port") {
        reader.read(port);
      } else if (name != "tls") {
        reader.reject({"port", "tls"});
      }
    }
  }
  const Status status = reader.finish();
  return status ? std::to_string(port.value_or(80)) : status.error().to_string();
}

TEST_CASE("a mistake in the file is a located error, and never the default") {
  for (const auto port_in : {port_in_document, port_in_reader}) {
    CHECK(port_in("listener { port: 8443 }") == "8443");
    CHECK(port_in("listener { tls { port: 1 } }") == "80");
    CHECK(
        contains(port_in("listener { port: \"8443\" }"),
                 "f:1:18: error: expected an integer from 0 to 65535 for 'port', saw the string"));
    CHECK(contains(port_in("listener { port: 8443.0 }"), "saw '8443.0'"));
    CHECK(contains(port_in("listener { port: 65536 }"), "saw '65536'"));
    CHECK(contains(port_in("listener { port {} }"), "saw a message"));
    CHECK(contains(port_in("listener { prot: 8443 }"), "f:1:12: error: unknown field 'prot'"));
    CHECK(contains(port_in("listener { prot: 8443 }"), "did you mean 'port'?"));
    CHECK(contains(port_in("listener { port: 1 port: 2 }"), "f:1:26: error: 'port' is given more"));
    CHECK(contains(port_in("listener: 1 port: 2"), "expected a message for 'listener'"));
  }
}

TEST_CASE("get converts to each type") {
  const Document doc = must(Document::load(fixture("server.pbtxt")));
  CHECK(must(doc.get<std::string>("name")) == "edge");
  CHECK(must(doc.get<long long>("listener[1].port")) == 8443);
  CHECK(must(doc.get<double>("listener[0].port")) == 8080);
  CHECK(must(doc.get<pbtxt::Identifier>("listener.tls.min_version")).name == "TLS_1_3");
  CHECK(must(doc.get<pbtxt::Bytes>("name")).bytes == "edge");
  CHECK(contains(must_fail(doc.get<bool>("name")).message, "true or false"));
  CHECK(contains(must_fail(doc.get<std::int8_t>("listener[0].port")).message, "-128 to 127"));
  CHECK(contains(must_fail(doc.get<int>("listener.port")).message, "more than once"));
  CHECK(must_fail(doc["listener"][1].get<int>("prot")).hint == "did you mean 'port'?");
  CHECK(must_fail(doc["listener"][1]["prot"].as<int>()).location.offset ==
        doc["listener"][1].offset());
  CHECK(must_fail(pbtxt::Fields().get<int>("a")).code == ErrorCode::kNotFound);
}

TEST_CASE("a loop over fields() stays in its message") {
  Reader reader("a { b { c: 1 } d: 2 } e { f { g: 3 } h: 4 } i: 5");
  std::string names;
  for (const std::string_view name : reader.fields()) {
    names += name;
    if (name == "e") names += *reader.fields().begin();
  }
  CHECK(names == "aefi");
  CHECK(reader.finish());
}

TEST_CASE("finish() notices a forgotten skip()") {
  Reader reader("a { b: 1 } c: 2");
  while (reader.next_field()) {
  }
  CHECK(contains(must_fail(reader.finish()).message, "before the end"));
}

TEST_CASE("a missing file is an error") {
  CHECK(must_fail(Document::load(fixture("absent"))).code == ErrorCode::kFile);
  CHECK(must_fail(Reader::load(fixture("absent"))).code == ErrorCode::kFile);
  Reader reader = must(Reader::load(fixture("server.pbtxt")));
  REQUIRE(reader.next_field());
  CHECK(must(reader.as<std::string_view>()) == "edge");
  CHECK(must_fail(reader.as<int>()).location.file == fixture("server.pbtxt"));
}

}  // namespace
}  // namespace ophist::test
