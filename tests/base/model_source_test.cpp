#include <random>

#include "model/io/copy.hpp"
#include "model/io/find.hpp"
#include "model/io/source.hpp"
#include "proto/wire.hpp"
#include "support/encode.hpp"
#include "support/support.hpp"

namespace ophist::test {
namespace {

using detail::ModelSource;

constexpr std::size_t kLarge = 300'000;  // A file with this many bytes is thinned.

// The numbers here are TensorFlow's, written out so that they test the schema's too.
std::string tensor_of(std::size_t size, char fill = 'w') {
  const std::string shape = bytes_field(2, varint_field(1, size));
  return varint_field(1, 4) + bytes_field(2, shape) + bytes_field(4, std::string(size, fill));
}

std::string constant_node(const std::string& name, const std::string& value) {
  return bytes_field(1, name) + bytes_field(2, "Const") +
         bytes_field(5, bytes_field(1, "value") + bytes_field(2, value));
}

std::string weights_node(const std::string& name, std::size_t size, char fill = 'w') {
  return constant_node(name, bytes_field(8, tensor_of(size, fill)));
}

std::string saved_model_of(const std::string& graph) {
  return varint_field(1, 1) + bytes_field(2, bytes_field(2, graph));
}

struct Loaded {
  TempDir dir;
  ModelSource source;

  explicit Loaded(const std::string& bytes) { must(source.load(dir.write("model.pb", bytes))); }
  [[nodiscard]] std::string copied() const { return must(copy_bytes(source, {source.bytes()})); }
};

TEST_CASE("weights are left in the file, wherever a model of any form has them") {
  const std::string listed = bytes_field(1, bytes_field(8, tensor_of(kLarge, 'l')));
  const std::string function = bytes_field(3, weights_node("inner", kLarge, 'i')) +
                               bytes_field(3, constant_node("list", listed));
  const std::string graph = bytes_field(1, weights_node("top", kLarge)) +
                            bytes_field(1, weights_node("small", 10, 's')) +
                            bytes_field(2, bytes_field(1, function));
  for (const std::string& model : {graph, bytes_field(2, graph), saved_model_of(graph)}) {
    const Loaded loaded(model);
    CHECK(loaded.source.cuts().size() == 3);
    CHECK(loaded.source.bytes().size() < 300);
    CHECK(contains(loaded.source.bytes(), "ssssssssss"));
    CHECK(contains(loaded.source.bytes(), tensor_of(kLarge).substr(0, 10)));  // Dtype and shape.
    CHECK(must(Model::parse(loaded.source.bytes())).node_count() == 4);
    CHECK((loaded.copied() == model));
  }
}

TEST_CASE("an edit of the thinned model is the same edit of the whole") {
  const std::string first = bytes_field(1, weights_node("first", kLarge, '1'));
  const std::string second = bytes_field(1, weights_node("second", 2000, '2'));
  const std::string added = bytes_field(1, weights_node("added", 5000, 'a'));
  const Loaded loaded(first + second);
  detail::WireReader reader(loaded.source.bytes());
  detail::WireField one;
  detail::WireField two;
  REQUIRE((reader.next(one) && reader.next(two)));
  const std::string edited =
      saved_model_of(bytes_field(1, two.bytes) + added + bytes_field(1, one.bytes));
  const std::string_view pieces = edited;
  CHECK((must(copy_bytes(loaded.source, {pieces.substr(0, 30), pieces.substr(30)})) ==
         saved_model_of(second + added + first)));
}

TEST_CASE("thinning loses nothing of a random model, even a damaged one") {
  std::mt19937 random(11);  // NOLINT(cert-msc*): the test must be repeatable.
  for (int round = 0; round < 40; ++round) {
    std::string graph;
    std::vector<std::size_t> starts;
    while (graph.size() < kLarge) {
      starts.push_back(graph.size());
      const std::size_t size = random() % (std::size_t{1} << (8 + random() % 10));
      graph += bytes_field(1, weights_node("n", size, static_cast<char>(random())));
    }
    for (int damage = 0; damage < round % 4; ++damage) {
      graph[starts[1 + random() % (starts.size() - 2)] + random() % 32] =
          static_cast<char>(random());
    }
    const std::string model = round % 3 == 0 ? graph : saved_model_of(graph);
    CHECK((Loaded(model).copied() == model));
  }
}

TEST_CASE("an error after weights has its offset in the file") {
  const std::string good = bytes_field(1, weights_node("a", kLarge));
  const std::string bad = bytes_field(1, bytes_field(1, "\xFF") + weights_node("b", kLarge));
  const std::string models[] = {good + good + bad, good + good.substr(0, 5000),
                                saved_model_of(good + good).substr(0, kLarge)};
  for (const std::string& model : models) {
    const Loaded loaded(model);
    const Error wanted = must_fail(Model::parse(model));
    const Error got =
        loaded.source.with_file_offset(must_fail(Model::parse(loaded.source.bytes())));
    CHECK(loaded.source.bytes().size() < 10'000);
    CHECK(got.message == wanted.message);
    CHECK(got.location.offset == wanted.location.offset);
  }
}

TEST_CASE("a large text model is read whole") {
  const std::string text = "\nnode { name: '" + std::string(kLarge, 'n') + "' }";
  for (const std::string& model : {text, "\n# \x01" + text}) {
    CHECK((Loaded(model).source.bytes() == model));
  }
}

TEST_CASE("a Serving directory stands for its versions, in the order of their numbers") {
  const TempDir dir;
  for (const std::string name : {"10", "9", "007", "tmp-11"}) {
    dir.write("base/" + name + "/saved_model.pb", name);
  }
  dir.write("base/12", "a file is no version");
  const std::string base = dir.path("base");
  CHECK(must(detail::serving_versions(base)) == Strings{base + "/007", base + "/9", base + "/10"});
  ModelSource source;
  must(source.load(base));
  CHECK(source.bytes() == "10");

  dir.write("base/saved_model.pbtxt", "");
  CHECK(must(detail::serving_versions(base)) == Strings{base});
}

TEST_CASE("another format is named, with what to do") {
  const struct {
    const char* name;
    std::string start;
    const char* cause;
  } files[] = {
      {"m.keras", "PK\x03\x04", "Keras"},
      {"m.h5", "\x89HDF\r\n", "HDF5"},
      {"m.tflite", std::string("\x1C\0\0\0TFL3", 8), "Lite"},
      {"saved_model.cpb", "", "saved_model.cpb"},
  };
  for (const auto& file : files) {
    for (const std::size_t padding : {std::size_t{0}, kLarge}) {
      const TempDir dir;
      const std::string path = dir.write(file.name, file.start + std::string(padding, '\0'));
      for (const std::string& given : {path, dir.path()}) {
        const Error error = must_fail(ModelSource().load(given));
        CHECK(contains(error.message, file.cause));
        CHECK_FALSE(error.hint.empty());
      }
    }
  }
  const std::string graph = bytes_field(1, weights_node("TFL3", 1));
  must(ModelSource().borrow(graph, "graph"));
}

}  // namespace
}  // namespace ophist::test
