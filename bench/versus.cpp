#include <algorithm>
#include <map>
#include <optional>
#include <random>

#include "heap.hpp"
#include "ophist/catalog.hpp"
#include "ophist/ophist.hpp"
#include "peer/peer.hpp"
#include "respell.hpp"
#include "suites.hpp"
#include "system.hpp"

namespace ophist::bench {
namespace {

std::size_t load_bytes(const std::string& bytes) { return must(parse(bytes)).size_in_bytes(); }

std::string reprint(const std::string& bytes) {
  const OpList list = must(OpList::parse(bytes));
  return must(to_text(list.ops()));
}

// Visits every event, and counts the nodes at the top.
std::size_t read_nodes(const std::string& text) {
  std::size_t nodes = 0;
  pbtxt::Reader reader(text);
  for (pbtxt::Event event{}; (event = reader.next()) < pbtxt::Event::kDone;) {
    if (event == pbtxt::Event::kBegin && reader.name() == "node" && reader.depth() == 1) ++nodes;
  }
  require(!reader.failed(), "the graph parses");
  return nodes;
}

class VersusSuite {
 public:
  VersusSuite(const Inputs& inputs, Report& report)
      : inputs_(inputs),
        text_(inputs.history),
        store_(must(parse(text_))),
        report_(report),
        peer_(peer_parse_ops(text_)) {
    require(peer_ || peer_version().empty(), "the peer reads the history");
  }

  void run() {
    loads();
    binary_loads();
    directory();
    graphs();
    printing();
    queries();
    memory();
    rules();
    processes();
  }

 private:
  void time(const std::string& work, const std::string& other, std::size_t bytes, const Work& ours,
            const Work& theirs, double items = 1) {
    if (!inputs_.wants(work)) return;
    std::vector<Figure> figures = time_in_turn({ours, theirs}, inputs_.seconds);
    for (Figure& figure : figures) figure.median /= items;
    report_.versus.push_back({work, other, bytes, Versus::Unit::kSeconds, figures[0], figures[1]});
  }

  [[nodiscard]] Work if_peer(const Work& work) const { return peer_ ? work : Work(); }

  void load(const std::string& work, const std::function<std::string()>& make,
            bool binary = false) {
    if (!inputs_.wants(work)) return;
    const std::string bytes = make();
    if (peer_) {
      const auto theirs = peer_parse_ops(bytes, binary);
      require(theirs && theirs->text() == reprint(bytes), "both read the same ops for: " + work);
    }
    time(
        work, binary ? "binary parse" : "TextFormat", bytes.size(),
        [&] { return load_bytes(bytes); }, if_peer([&] { return peer_count_ops(bytes, binary); }));
  }

  void loads() {
    load("Load the history", [&] { return text_; });
    load("Load with CRLF", [&] { return with_crlf(text_); });
    load("Load with tabs", [&] { return with_tabs(text_); });
    load("Load on one line", [&] { return on_one_line(text_); });
    load("Load with shuffled fields", [&] { return with_shuffled_fields(text_); });
    load("Load with no repeated blocks", [&] { return without_repeats(text_); });
    load("Load with long escaped descriptions", [&] { return with_descriptions(text_); });
    load("Load one op file of median size", [&] {
      std::vector<std::string> files;
      for (const History history : store_.histories()) files.push_back(must(to_text(history)));
      std::sort(files.begin(), files.end(),
                [](const auto& a, const auto& b) { return a.size() < b.size(); });
      return files[files.size() / 2];
    });
  }

  void binary_loads() {
    const std::string binary = peer_ ? peer_->binary() : "";
    if (peer_) {
      time(
          "Load the history as text", "binary parse", text_.size(),
          [&] { return load_bytes(text_); }, [&] { return peer_count_ops(binary, true); });
      load(
          "Load the history as binary", [&] { return std::string(binary); }, true);
    }
    if (!inputs_.binary.empty()) {
      load(
          "Load a binary op list", [&] { return inputs_.binary; }, true);
    }
  }

  void directory() {
    const std::string work = "Load the directory";
    if (!inputs_.wants(work)) return;
    std::string path = inputs_.directory;
    if (path.empty()) {
      path = scratch_.path("history");
      std::size_t count = 0;
      for (const History history : store_.histories()) {
        static_cast<void>(scratch_.save("history/" + std::to_string(1000000 + ++count) + ".pbtxt",
                                        must(to_text(history))));
      }
    }
    time(
        work, "only reading it", 0, [&] { return must(ophist::load(path)).size_in_bytes(); },
        [&] { return only_read_directory(path); });
  }

  void graphs() {
    const std::string& graph = inputs_.graph;
    const Work peer_parse = if_peer([&] { return peer_count_nodes(graph); });
    require(!peer_ || peer_parse() == read_nodes(graph), "both read the same nodes");
    time(
        "Read a graph with no schema", "TextFormat", graph.size(),
        [&] { return read_nodes(graph); }, peer_parse);
    time(
        "Read a graph into a document", "TextFormat", graph.size(),
        [&] {
          const auto document = must(pbtxt::Document::parse(graph));
          return document["node"].size();
        },
        peer_parse);

    const Store releases = catalog();
    const std::string newest = must(to_text(must(select_ops(releases, "latest"))));
    const Store one =
        must(load_all({{"newest", "newest",
                        releases.releases()[releases.releases().size() - 1].traits(), newest}}));
    const auto check = [&](const Store& against) {
      return [&] { return must(check_model(must(Model::parse(graph)), against)).verdicts.size(); };
    };
    time("Read and check a graph", "TextFormat", graph.size(), check(releases), peer_parse);
    time("Check against every release", "one release", 0, check(releases), check(one));
  }

  void printing() {
    time(
        "Print canonical text", "TextFormat", text_.size(),
        [&] { return must(to_text(store_)).size(); },
        if_peer([&] { return peer_->text().size(); }));
  }

  // Every type attr of every version, several times over, in random order.
  [[nodiscard]] std::vector<Question> make_questions() const {
    std::mt19937 random(1);
    std::vector<Question> questions;
    for (const History history : store_.histories()) {
      for (const Op op : history) {
        for (const Attr attr : op.attrs()) {
          for (int i = 0; i < 16 && attr.allowed_dtypes(); ++i) {
            questions.push_back({std::string(op.name()), std::string(attr.name()), op.version(),
                                 static_cast<int>(1 + random() % 23)});
          }
        }
      }
    }
    std::shuffle(questions.begin(), questions.end(), random);
    return {questions.begin(), questions.end()};  // A copy has its strings in the order of use.
  }

  void queries() {
    struct Resolved {
      const DTypeHistory* handle;
      std::size_t version;
      DType dtype;
    };
    const std::vector<Question> questions = make_questions();
    if (questions.empty()) return;
    std::map<std::pair<std::string, std::string>, DTypeHistory> handles;
    std::vector<Resolved> resolved;
    for (const Question& q : questions) {
      auto handle = handles.find({q.op, q.name});
      if (handle == handles.end()) {
        handle = handles
                     .emplace(std::pair(q.op, q.name),
                              must(DTypeHistory::resolve(store_.history(q.op), q.name)))
                     .first;
      }
      resolved.push_back({&handle->second, q.version, static_cast<DType>(q.dtype)});
    }
    const Work by_names = [&] {
      std::size_t count = 0;
      for (const Question& q : questions) {
        count +=
            store_.allowed_dtypes(q.op, q.name, q.version).allows(static_cast<DType>(q.dtype)) ==
                    Answer::kYes
                ? 1U
                : 0U;
      }
      return count;
    };
    const Work by_handle = [&] {
      std::size_t count = 0;
      for (const Resolved& q : resolved) {
        count += q.handle->at(q.version).allows(q.dtype) == Answer::kYes ? 1U : 0U;
      }
      return count;
    };
    if (peer_) peer_->index();
    const Work by_map =
        if_peer([&] { return peer_->count_allowed(questions.data(), questions.size()); });
    require(by_names() == by_handle() && (!peer_ || by_map() == by_names()),
            "all give the same answers");
    const auto count = static_cast<double>(questions.size());
    time("Query by names", "map of messages", 0, by_names, by_map, count);
    time("Query through a handle", "map of messages", 0, by_handle, by_map, count);
  }

  void memory() {
    Store ours;
    std::unique_ptr<PeerOps> theirs;
    const HeapUse a = measure_heap([&] { ours = must(parse(text_)); });
    const HeapUse b = measure_heap([&] { theirs = peer_parse_ops(text_); });
    const auto add = [&](const std::string& work, Versus::Unit unit, std::size_t x, std::size_t y) {
      if (!inputs_.wants(work)) return;
      report_.versus.push_back(
          {work, "TextFormat", 0, unit, {static_cast<double>(x)}, {static_cast<double>(y)}});
    };
    add("Memory held for the history", Versus::Unit::kBytes, a.bytes_held, b.bytes_held);
    add("Allocations to load it", Versus::Unit::kCount, a.allocations, b.allocations);
  }

  void rules() {
    const std::string current = must(to_text(must(select_ops(store_, "latest"))));
    std::vector<OpList> lists;
    lists.push_back(must(OpList::parse(current)));
    time(
        "Check current ops against the history", "loading the two", 0,
        [&] { return must(check_compat(lists, store_)).changed.size(); },
        [&] { return load_bytes(text_) + load_bytes(current); });
  }

  void processes() {
    time(
        "Process: dtypes from the catalog", "an empty program", 0,
        [] {
          return run_process({OPHIST_COMMAND, "dtypes", "Conv2D", "--at", "2.15"});
        },
        [] { return run_process({OPHIST_EMPTY}); });

    const std::string work = "Process: dtypes from 25 MB, distinct names";
    if (!inputs_.wants(work)) return;
    const std::string large =
        multiplied(text_, std::max<std::size_t>(25'000'000 / text_.size(), 1));
    const std::string path = scratch_.save("large.pbtxt", large);
    const Store store = must(parse(large));
    const std::string op(store.histories()[0].name());
    time(
        work, "TextFormat", 0,
        [&] {
          return run_process({OPHIST_COMMAND, "dtypes", op, "--db", path});
        },
        if_peer([&] {
          return run_process({OPHIST_PEER_PARSE, path});
        }));
  }

  const Inputs& inputs_;
  const std::string& text_;
  Store store_;
  Report& report_;
  std::unique_ptr<PeerOps> peer_;
  Scratch scratch_;
};

}  // namespace

void run_versus(const Inputs& inputs, Report& report) { VersusSuite(inputs, report).run(); }

}  // namespace ophist::bench
