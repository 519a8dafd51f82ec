// Text format in any schema: documents, edits, the formatter and structs.
#include "features/column.hpp"
#include "graph_structs.hpp"
#include "inputs/generate.hpp"
#include "ophist/pbtxt.hpp"

namespace ophist::bench {
namespace {

using pbtxt::Document;
using pbtxt::Editor;
using pbtxt::Fields;

std::size_t sum_of_sizes(const std::string& path) {
  pbtxt::Reader reader = must(pbtxt::Reader::load(path));
  std::size_t sum = 0;
  for (pbtxt::Event event{}; (event = reader.next()) < pbtxt::Event::kDone;) {
    if (event == pbtxt::Event::kScalar && reader.name() == "size") {
      sum += must(reader.as<std::size_t>());
    }
  }
  require(!reader.failed(), "the layers parse");
  return sum;
}

void whole_files(Column& column, const std::string& text, const std::string& path) {
  column.time("text check",
              [&] {
                must(pbtxt::check(text));
                return text.size();
              },
              {"text", "check", path});
  column.time("text format", [&] { return must(pbtxt::format(text)).size(); },
              {"text", "format", path});
  column.time("Reader::load, with checked values", [&] { return sum_of_sizes(path); });
  column.time("Document::load", [&] {
    const Document document = must(Document::load(path));
    return document["layer"].size();
  });
}

void paths(Column& column, const Document& document, const std::string& path) {
  const std::string last = "layer[name=\"" + layer_name(column.items - 1) + "\"].size";
  column.time("text get, every layer", [&] { return must(document.find("layer.size")).size(); },
              {"text", "get", path, "layer.size"});
  column.time("text set, one value",
              [&] {
                Editor editor(document);
                must(editor.set(last, 2));
                return must(editor.text()).size();
              },
              {"text", "set", path, last, "2"});
}

// One edit for each layer, and then the text.
void many_edits(Column& column, const Document& document) {
  using Edit = Status (*)(Editor&, Fields, std::size_t);
  const std::pair<std::string, Edit> edits[] = {
      {"set",
       [](Editor& editor, Fields layer, std::size_t) { return editor.set(layer["size"], 2); }},
      {"set by path",
       [](Editor& editor, Fields, std::size_t index) {
         return editor.set("layer[name=\"" + layer_name(index) + "\"].size", 2);
       }},
      {"add",
       [](Editor& editor, Fields layer, std::size_t) { return editor.add(layer, "tag", "a"); }},
      {"insert", [](Editor& editor, Fields layer,
                    std::size_t) { return editor.insert_after(layer, "gap", 1); }},
      {"remove", [](Editor& editor, Fields layer, std::size_t) { return editor.remove(layer); }},
      {"comment",
       [](Editor& editor, Fields layer, std::size_t) {
         return editor.set_comments(layer, {"Above it.", "Beside it."});
       }},
  };
  for (const auto& edit : edits) {
    column.time("Editor: " + edit.first + ", every layer", [&] {
      Editor editor(document);
      std::size_t index = 0;
      for (const Fields layer : document["layer"]) must(edit.second(editor, layer, index++));
      return must(editor.text()).size();
    });
  }
}

void structs(Column& column) {
  const std::string graph = generate_graph(column.items, 1);
  column.time("structs: parse", [&] { return read_structs(graph); });
  column.time("structs: parse and to_text", [&] { return through_structs(graph).size(); });
}

}  // namespace

void add_text_features(Column& column) {
  const std::string text = generate_layers(column.items);
  const std::string path = column.scratch.save("layers.pbtxt", text);
  whole_files(column, text, path);
  const Document document = must(Document::borrow(text));
  paths(column, document, path);
  many_edits(column, document);
  structs(column);
}

}  // namespace ophist::bench
