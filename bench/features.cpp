#include <algorithm>

#include "generate.hpp"
#include "ophist/catalog.hpp"
#include "ophist/ophist.hpp"
#include "respell.hpp"
#include "suites.hpp"
#include "system.hpp"

namespace ophist::bench {
namespace {

using Words = std::vector<std::string>;

// The features at one size. The library is given what is already loaded; the command loads it.
class FeatureSuite {
 public:
  FeatureSuite(const Plan& plan, Report& report, std::string history, std::size_t nodes)
      : plan_(plan),
        report_(report),
        text_(std::move(history)),
        store_(must(parse(text_))),
        graph_(generate_graph(nodes, 1)),
        db_(scratch_.save("history.pbtxt", text_)) {
    report.sizes.push_back(std::to_string(text_.size() / 1000) + " KB, " + std::to_string(nodes) +
                           " nodes");
    for (const History chain : store_.histories()) {
      if (chain.size() > longest_.size()) longest_ = chain;
    }
  }

  void run() {
    conversions();
    queries();
    rules();
    models();
  }

 private:
  void time(const std::string& name, const Work& library, Words words) {
    if (!plan_.wants(name)) return;
    words.insert(words.begin(), OPHIST_COMMAND);
    const std::vector<Figure> figures =
        time_in_turn({library, [&] { return run_process(words); }}, plan_.seconds / 10);
    if (row_ == report_.features.size()) report_.features.push_back({name, {}, {}});
    report_.features[row_].library.push_back(figures[0]);
    report_.features[row_++].command.push_back(figures[1]);
  }

  void conversions() {
    const std::string snapshot = must(to_snapshot(store_));
    const std::string packed = scratch_.save("history.ophist", snapshot);
    time("load", [&] { return must(parse(text_)).size_in_bytes(); }, {"releases", "--db", db_});
    time("print, export", [&] { return must(to_text(store_)).size(); }, {"export", "--db", db_});
    time("pack", [&] { return must(to_snapshot(store_)).size(); },
         {"pack", "--db", db_, "-o", scratch_.path("out")});
    time("open a snapshot", [&] { return must(open_snapshot(snapshot)).size_in_bytes(); },
         {"releases", "--db", packed});
  }

  void queries() {
    const std::string op(longest_.name());
    const std::string name(longest_.at(1).attrs()[0].name());
    time("dtypes", [&] { return store_.allowed_dtypes(op, name, 1).listed().size(); },
         {"dtypes", op, "--db", db_});
    time("since", [&] { return must(since(store_.history(op))).versions.size(); },
         {"since", op, "--db", db_});
    time("log", [&] { return must(change_log(longest_)).size(); }, {"log", op, "--db", db_});
    time("diff", [&] { return must(diff(longest_.at(1), longest_.at(longest_.size()))).size(); },
         {"diff", op, "--from", "1", "--to", "latest", "--db", db_});
    Filter filter;
    filter.dtype = DType::kHalf;
    time("find", [&] { return must(find_ops(store_, filter)).size(); },
         {"find", "--dtype", "half", "--db", db_});
  }

  // The history lacks the last version of each op, so every op is new or changed.
  void rules() {
    std::vector<Op> earlier;
    for (const History chain : store_.histories()) {
      for (std::size_t version = 1; version < chain.size(); ++version) {
        earlier.push_back(chain.at(version));
      }
    }
    const std::string before = scratch_.save("before.pbtxt", must(to_text(earlier)));
    const std::string current =
        scratch_.save("ops.pbtxt", must(to_text(must(select_ops(store_, "latest")))));
    std::vector<OpList> lists;
    lists.push_back(must(OpList::load(current)));
    const Store history = must(load(before));
    time("validate", [&] { return must(validate(lists[0])).size(); }, {"validate", current});
    time("compat, all changed", [&] { return must(check_compat(lists, history)).changed.size(); },
         {"compat", current, "--db", before});

    // Only ops that pass, or the update would stop before it made any text.
    std::vector<std::string> failing;
    for (const Problem& problem : must(check_compat(lists, history)).problems) {
      failing.push_back(problem.op);
    }
    std::sort(failing.begin(), failing.end());
    std::vector<Op> passing;
    for (const History chain : store_.histories()) {
      const bool fails = std::binary_search(failing.begin(), failing.end(), chain.name());
      if (const Op op = chain.at(chain.size() - (fails ? 1 : 0))) passing.push_back(op);
    }
    const UpdateRequest request{
        {scratch_.save("passing.pbtxt", must(to_text(passing)))}, before, "", true};
    time("update, dry run", [&] { return must(update_history(request)).files.size(); },
         {"update", request.files[0], "--db", before, "--dry-run"});
  }

  void models() {
    const std::string path = scratch_.save("graph.pbtxt", graph_);
    const Store releases = catalog();
    const FixRequest request{must(select_release(releases.releases(), "2.4")),
                             scratch_.path("fixed.pbtxt"), true};
    time("check",
         [&] { return must(check_model(must(Model::parse(graph_)), releases)).problems.size(); },
         {"check", path});
    time("fix",
         [&] {
           return must(fix_model(must(Model::parse(graph_)), releases, request)).removed.size();
         },
         {"fix", path, "--at", "2.4", "-o", request.output, "--force"});
  }

  const Plan& plan_;
  Report& report_;
  Scratch scratch_;
  std::string text_;
  Store store_;
  std::string graph_;
  std::string db_;
  History longest_;
  std::size_t row_ = 0;
};

}  // namespace

void run_features(const Inputs& inputs, const Plan& plan, Report& report) {
  FeatureSuite(plan, report, generate_history(5, 1), 30).run();
  for (std::size_t size = 1, copies = 1; size < plan.sizes; ++size, copies *= 10) {
    FeatureSuite(plan, report, copies == 1 ? inputs.history : multiplied(inputs.history, copies),
                 10'000 * copies)
        .run();
  }
}

}  // namespace ophist::bench
