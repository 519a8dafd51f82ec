#include "model/fix/summary.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "model/fix/hints.hpp"
#include "model/fix/uncompiled.hpp"

namespace ophist::detail {
namespace {

class PlanSummary {
 public:
  explicit PlanSummary(const CheckOptions& options) : options_(options) {}

  void add(const NodeEdit& edit, std::string_view function) {
    if (!edit.mending) {
      for (const DroppedAttr& attr : edit.dropped) add_removed(attr);
      return;
    }
    // A node counts once, however many of its parts had the same done to them.
    std::set<Key> seen;
    for (const DroppedAttr& attr : edit.mending->dropped) {
      if (seen.emplace(attr.op, attr.name).second) add_removed(attr);
    }
    seen.clear();
    for (const Mending::Step& step : edit.mending->steps) {
      if (seen.emplace(step.op, step.adapter->name).second) add_step(step, edit.node, function);
    }
  }

  void add_removed(const DroppedAttr& attr) {
    FixReport::Removed& entry = removed_[{attr.op, attr.name}];
    if (entry.count++ != 0) return;
    entry.op = attr.op;
    entry.attr = attr.name;
    entry.reason = why_dropped(attr);
  }

  void move_to(FixReport& report) {
    for (auto& entry : removed_) report.removed.push_back(std::move(entry.second));
    for (auto& entry : rewritten_) report.rewritten.push_back(std::move(entry.second));
  }

 private:
  using Key = std::pair<std::string_view, std::string_view>;

  [[nodiscard]] std::string_view why_dropped(const DroppedAttr& attr) const {
    if (attr.name == kMustCompile) return "the release may lack XLA, and has kernels for each node";
    const std::string_view reason = why_only_a_hint(attr.op, attr.name, attr.value);
    if (!reason.empty()) return reason;
    const std::vector<std::string>& asked = options_.drop_attrs;
    const std::string name = std::string(attr.op) + '.' + std::string(attr.name);
    const bool is_asked = std::find(asked.begin(), asked.end(), name) != asked.end();
    return is_asked ? "that was asked for, whatever its value" : "it is at its default";
  }

  void add_step(const Mending::Step& step, Node node, std::string_view function) {
    FixReport::Rewritten& entry = rewritten_[{step.op, step.adapter->name}];
    if (entry.count++ != 0) return;
    entry.op = step.op;
    entry.adapter = step.adapter->name;
    entry.reason = step.adapter->reason;
    entry.node = node.name();
    entry.function = function;
  }

  const CheckOptions& options_;
  std::map<Key, FixReport::Removed> removed_;
  std::map<Key, FixReport::Rewritten> rewritten_;
};

}  // namespace

void summarize_plans(const Model& model, const std::vector<GraphPlan>& plans,
                     const CheckOptions& options, FixReport& report) {
  PlanSummary summary(options);
  for (std::size_t i = 0; i < plans.size(); ++i) {
    const List<Function> functions = model.meta_graphs()[i].graph().functions();
    for (const auto& [function, edits] : plans[i].edits) {
      for (const NodeEdit& edit : edits) summary.add(edit, functions[function].name());
    }
    for (const std::size_t function : plans[i].uncompiled_functions) {
      summary.add_removed({functions[function].name(), kMustCompile, {}});
    }
    const std::set<std::string_view>& dropped = plans[i].dropped_functions;
    report.dropped_functions.insert(report.dropped_functions.end(), dropped.begin(), dropped.end());
  }
  summary.move_to(report);
}

}  // namespace ophist::detail
