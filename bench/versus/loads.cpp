// Op lists into a store, and a store back into text.
#include <algorithm>

#include "heap.hpp"
#include "inputs/generate.hpp"
#include "inputs/respell.hpp"
#include "ophist/catalog.hpp"
#include "ophist/ophist.hpp"
#include "peer/peer.hpp"
#include "peer/upb.hpp"
#include "system.hpp"
#include "versus/contest.hpp"

namespace ophist::bench {
namespace {

using MakeBytes = std::function<std::string()>;

constexpr const char* kBinaryParse = "binary parse";

std::size_t load_bytes(const std::string& bytes) { return must(parse(bytes)).size_in_bytes(); }

std::unique_ptr<PeerOps> must_peer_parse(const std::string& bytes, bool binary = false) {
  auto ops = peer_parse_ops(bytes, binary);
  require(ops || peer_version().empty(), "the peer reads the ops");
  return ops;
}

void require_same_ops(const std::string& work, const std::string& bytes, bool binary) {
  const auto theirs = must_peer_parse(bytes, binary);
  const OpList ours = must(OpList::parse(bytes));
  require(!theirs || theirs->text() == must(to_text(ours.ops())),
          "both read the same ops for: " + work);
}

void load_text(Contest& contest, const std::string& work, const MakeBytes& make) {
  if (!contest.wants(work)) return;
  const std::string text = make();
  require_same_ops(work, text, false);
  contest.time(
      {work, kTextFormat, text.size()}, [&] { return load_bytes(text); },
      if_peer([&] { return peer_count_ops(text); }));
}

void load_binary(Contest& contest, const std::string& work, const MakeBytes& make) {
  if (!contest.wants(work)) return;
  const std::string bytes = make();
  require_same_ops(work, bytes, true);
  const Work ours = [&] { return load_bytes(bytes); };
  contest.time({work, kBinaryParse, bytes.size()}, ours,
               if_peer([&] { return peer_count_ops(bytes, true); }));
  if (!has_upb()) return;
  require(upb_count_ops(bytes) == peer_count_ops(bytes, true), "upb reads all the ops");
  contest.time({work, "upb", bytes.size()}, ours, [&] { return upb_count_ops(bytes); });
}

std::string median_op_file(const Store& store) {
  std::vector<std::string> files;
  for (const History history : store.histories()) files.push_back(must(to_text(history)));
  std::sort(files.begin(), files.end(),
            [](const auto& a, const auto& b) { return a.size() < b.size(); });
  return files[files.size() / 2];
}

void text_loads(const Inputs& inputs, const Store& store, Contest& contest) {
  const std::string& text = inputs.history;
  load_text(contest, "Load the history", [&] { return text; });
  load_text(contest, "Load with CRLF", [&] { return with_crlf(text); });
  load_text(contest, "Load with tabs", [&] { return with_tabs(text); });
  load_text(contest, "Load on one line", [&] { return on_one_line(text); });
  load_text(contest, "Load with shuffled fields", [&] { return with_shuffled_fields(text); });
  load_text(contest, "Load with no repeated blocks", [&] { return without_repeats(text); });
  load_text(contest, "Load with long escaped descriptions",
            [&] { return with_descriptions(text); });
  if (!inputs.ops.empty()) {
    load_text(contest, "Load with real descriptions", [&] { return inputs.ops; });
  }
  load_text(contest, "Load one op file of median size", [&] { return median_op_file(store); });
}

void binary_loads(const Inputs& inputs, Contest& contest) {
  if (!peer_version().empty()) {
    const MakeBytes encode = [&] { return must_peer_parse(inputs.history)->binary(); };
    const Row as_text{"Load text where the peer has binary", kBinaryParse, inputs.history.size()};
    const std::string binary = contest.wants(as_text.work) ? encode() : "";
    contest.time(
        as_text, [&] { return load_bytes(inputs.history); },
        [&] { return peer_count_ops(binary, true); });
    load_binary(contest, "Load a binary history", encode);
  }
  if (!inputs.binary.empty()) {
    load_binary(contest, "Load a binary op list", [&] { return inputs.binary; });
  }
}

void source(Contest& contest) {
  Row row{"Load REGISTER_OP source", "-"};
  if (!contest.wants(row.work)) return;
  constexpr std::size_t kOps = 2000;
  const std::string text = generate_source(kOps);
  const std::vector<Source> sources{{"ops.cc", {}, {}, text}};
  const Store store = must(load_all(sources));
  require(store.histories().size() == kOps, "every op in the source is read");
  row.bytes = text.size();
  contest.time(row, [&] { return must(load_all(sources)).size_in_bytes(); }, {});
}

void directory(const Inputs& inputs, const Store& store, Contest& contest) {
  const Row row{"Load the directory", "only reading it"};
  if (!contest.wants(row.work)) return;
  const Scratch scratch;
  const std::string path =
      inputs.directory.empty() ? save_history_files(scratch, "history", store) : inputs.directory;
  contest.time(
      row, [&] { return must(load(path)).size_in_bytes(); },
      [&] { return only_read_directory(path); });
}

void printing(const std::string& text, const Store& store, Contest& contest) {
  const Row row{"Print canonical text", kTextFormat, text.size()};
  if (!contest.wants(row.work)) return;
  const auto theirs = must_peer_parse(text);
  contest.time(
      row, [&] { return must(to_text(store)).size(); },
      if_peer([&] { return theirs->text().size(); }));
}

void memory(const std::string& text, Contest& contest) {
  const Row held{"Memory held for the history", kTextFormat};
  const Row allocations{"Allocations to load it", kTextFormat};
  if (!contest.wants_any({held.work, allocations.work})) return;
  Store our_ops;
  std::unique_ptr<PeerOps> their_ops;
  const HeapUse ours = measure_heap([&] { our_ops = must(parse(text)); });
  const HeapUse theirs = measure_heap([&] { their_ops = peer_parse_ops(text); });
  contest.record(held, Versus::Unit::kBytes, ours.bytes_held, theirs.bytes_held);
  contest.record(allocations, Versus::Unit::kCount, ours.allocations, theirs.allocations);
}

}  // namespace

void add_load_rows(const Inputs& inputs, Contest& contest) {
  const Store store = must(parse(inputs.history));
  text_loads(inputs, store, contest);
  binary_loads(inputs, contest);
  source(contest);
  directory(inputs, store, contest);
  printing(inputs.history, store, contest);
  memory(inputs.history, contest);
  contest.record({"Size of the catalog", "-"}, Versus::Unit::kBytes, catalog().size_in_bytes(), 0);
}

}  // namespace ophist::bench
