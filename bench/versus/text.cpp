// Text that is not an op list: graphs, graphs that are mostly weights, and files in other schemas.
#include "graph_structs.hpp"
#include "inputs/generate.hpp"
#include "ophist/catalog.hpp"
#include "ophist/ophist.hpp"
#include "peer/peer.hpp"
#include "versus/contest.hpp"

namespace ophist::bench {
namespace {

// Visits every event, and counts the nodes at the top.
std::size_t read_events(const std::string& text) {
  std::size_t nodes = 0;
  pbtxt::Reader reader(text);
  for (pbtxt::Event event{}; (event = reader.next()) < pbtxt::Event::kDone;) {
    if (event == pbtxt::Event::kBegin && reader.name() == "node" && reader.depth() == 1) ++nodes;
  }
  require(!reader.failed(), "the text parses");
  return nodes;
}

std::size_t read_document(const std::string& text) {
  const auto document = must(pbtxt::Document::parse(text));
  return document["node"].size();
}

// The peer keeps no copy of the text either.
std::size_t borrow_document(const std::string& text) {
  const auto document = must(pbtxt::Document::borrow(text));
  return document["node"].size();
}

std::string edit_one_node(const std::string& graph) {
  const auto document = must(pbtxt::Document::borrow(graph));
  pbtxt::Editor editor(document);
  must(editor.set("node[" + std::to_string(document["node"].size() / 2) + "].op", "Identity"));
  return must(editor.text());
}

std::size_t read_and_check(const std::string& graph, const Store& releases) {
  const Model model = must(Model::parse(graph));
  return must(check_model(model, releases)).verdicts.size();
}

// Each way of reading one graph, against the peer's one way.
void graph_rows(Contest& contest, const std::string& title,
                const std::function<std::string()>& make) {
  const Store releases = catalog();
  const std::pair<std::string, std::function<std::size_t(const std::string&)>> ways[] = {
      {": reader", read_events},
      {": document", read_document},
      {": borrowing document", borrow_document},
      {": structs", read_structs},
      {": check", [&](const std::string& graph) { return read_and_check(graph, releases); }},
  };
  std::string graph;
  const Work theirs = if_peer([&] { return peer_count_nodes(graph); });
  for (const auto& way : ways) {
    if (!contest.wants(title + way.first)) continue;
    if (graph.empty()) {
      graph = make();
      require(!theirs || theirs() == read_events(graph), "both read the same nodes");
      require(!theirs || peer_same_graphs(graph, through_structs(graph)),
              "the structs hold every value");
    }
    contest.time(
        {title + way.first, kTextFormat, graph.size()}, [&] { return way.second(graph); }, theirs);
  }
}

// Every other row counts freeing the result. The peer's arena goes almost at once, but structs go
// a string at a time, so this row shows the reading alone on both sides.
void structs_without_freeing(const std::string& graph, Contest& contest) {
  std::vector<std::shared_ptr<void>> kept;
  const auto keeping = [&](std::shared_ptr<void> (*read)(const std::string&)) -> Work {
    return [&kept, &graph, read] {
      require(kept.emplace_back(read(graph)) != nullptr, "the graph parses");
      return kept.size();
    };
  };
  contest.time(
      {"Graph: structs, freeing not timed", kTextFormat, graph.size(), 1, [&] { kept.clear(); }},
      keeping(keep_structs), if_peer(keeping(peer_keep_graph)));
}

void one_edit(const std::string& graph, Contest& contest) {
  const Row row{"Graph: parse, edit and write", kTextFormat, graph.size()};
  if (!contest.wants(row.work)) return;
  require(
      peer_version().empty() || peer_same_graphs(edit_one_node(graph), peer_edit_one_node(graph)),
      "both make the same edit");
  contest.time(
      row, [&] { return edit_one_node(graph).size(); },
      if_peer([&] { return peer_edit_one_node(graph).size(); }));
}

void cost_of_checking(const std::string& what, const std::string& graph, Contest& contest) {
  const Store releases = catalog();
  contest.time(
      {"Read " + what + " and check it against every release", "only reading it"},
      [&] { return read_and_check(graph, releases); },
      [&] { return static_cast<std::size_t>(static_cast<bool>(Model::parse(graph))); });
}

// The peer has no classes for these files, so it does the least that it can: it skips every field.
// A file that it cannot skip through is left out on both sides.
void other_schemas(std::vector<std::string> texts, Contest& contest) {
  if (!peer_version().empty()) {
    texts.erase(std::remove_if(texts.begin(), texts.end(), std::not_fn(peer_skips_all)),
                texts.end());
  }
  if (texts.empty()) return;
  std::size_t bytes = 0;
  for (const std::string& text : texts) bytes += text.size();
  const auto each = [&](std::size_t (*read)(const std::string&)) -> Work {
    return [&texts, read] {
      std::size_t total = 0;
      for (const std::string& text : texts) total += read(text);
      return total;
    };
  };
  const std::string title = std::to_string(texts.size()) + " files in other schemas";
  const Work theirs = if_peer(
      each([](const std::string& text) { return static_cast<std::size_t>(peer_skips_all(text)); }));
  contest.time({title + ": reader", "TextFormat, skipping", bytes}, each(read_events), theirs);
  contest.time({title + ": document", "TextFormat, skipping", bytes}, each(read_document), theirs);
}

}  // namespace

void add_text_rows(const Inputs& inputs, Contest& contest) {
  constexpr std::size_t kWeights = 200'000;
  graph_rows(contest, "Graph", [&] { return inputs.graph; });
  structs_without_freeing(inputs.graph, contest);
  one_edit(inputs.graph, contest);
  graph_rows(contest, "Weights as tensor_content",
             [&] { return generate_weights(kWeights, WeightsAs::kTensorContent, inputs.seed); });
  graph_rows(contest, "Weights as float_val",
             [&] { return generate_weights(kWeights, WeightsAs::kFloatVal, inputs.seed); });
  other_schemas(inputs.texts, contest);
  cost_of_checking("a graph", inputs.graph, contest);
  cost_of_checking("1,000 functions", generate_functions(3000), contest);
}

}  // namespace ophist::bench
