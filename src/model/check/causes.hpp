// The problems of a model, one entry for each cause, and the verdicts that follow from them.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "model/check/fault.hpp"
#include "model/check/number_map.hpp"
#include "model/check/pool.hpp"
#include "ophist/graph.hpp"
#include "ophist/limits.hpp"

namespace ophist::detail {

/// What has a fault: a node, a function, or the graph as a whole.
struct Site {
  std::string_view op;
  Node node;
  Function function;
  std::size_t serial = 0;  ///< Rises through a model's nodes. 0 if it is not a node.
  Reach reach = Reach::kRun;
};

class Causes {
 public:
  explicit Causes(const ReleaseSet& all) : all_(all) {}

  /// Records that `site` has `fault`, which a fix mends in `mended`. `able` are the releases that
  /// could have accepted it. Returns the releases in which it stops a fix.
  ReleaseSet add(Fault& fault, const Site& site, const ReleaseSet& able, const ReleaseSet& mended);

  /// Counts more nodes that are just like one that add() was told of with each of these faults.
  void count_more(const std::vector<Fault>& faults, Reach reach, std::size_t nodes);

  /// Whether one problem so far stops a fix in every release.
  [[nodiscard]] bool is_hopeless() const { return is_hopeless_; }

  /// Whether the names in the problems are past their limit. Nothing more is recorded then.
  [[nodiscard]] bool is_full() const { return name_bytes_ > kMaxReportedNameBytes; }

  /// The problem that a fault has been added to.
  ModelProblem& problem_of(const Fault& fault) { return causes_[fault.cause].problem; }

  /// `unsure` are the releases of which too little is known to say that anything runs.
  CheckReport report(const std::vector<Release>& releases, const ReleaseSet& unsure) &&;

 private:
  struct Cause {
    [[nodiscard]] bool has_words(const Fault& fault, const Site& site) const;
    [[nodiscard]] ReleaseOutcome outcome(std::size_t release) const;

    ModelProblem problem;
    std::size_t message_size = 0;  // Without the example.
    ReleaseSet able;
    ReleaseSet present;  // Where some site has the fault, whether or not that is noticed.
    ReleaseSet risky;
    ReleaseSet invalid;
    ReleaseSet stops_run;
    ReleaseSet may_stop_run;
    ReleaseSet unmended;
    ReleaseSet stops_fix;
    std::size_t first_serial = 0;
    std::size_t last_serial = 0;
  };

  std::size_t find(const Fault& fault, const Site& site);

  ReleaseSet all_;
  bool is_hopeless_ = false;
  std::size_t name_bytes_ = 0;
  Pool<Cause> causes_;
  NumberMap by_words_;  // From a hash of the words to the place plus 1.
};

}  // namespace ophist::detail
