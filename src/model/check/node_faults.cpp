#include "model/check/node_faults.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "base/utf8.hpp"
#include "model/check/kernel_faults.hpp"
#include "model/check/lowering.hpp"
#include "model/find_entry.hpp"
#include "model/fix/hints.hpp"
#include "ophist/model_ops.hpp"
#include "ophist/print.hpp"
#include "query/equal_values.hpp"
#include "rules/satisfies.hpp"

namespace ophist::detail {
namespace {

// A short node may lack all the attrs of a wide op. Naming them all would not be linear.
constexpr std::size_t kMostMissingAttrs = 8;
constexpr std::size_t kLongestExplanation = 400;

// Whether the value is a placeholder.
bool stands_for_attr(Blob value) {
  return oneof_value(value, static_cast<Cell>(ValueKind::kPlaceholder)).ref != 0;
}

std::string about_attr(std::string_view attr, std::string_view what, std::string_view more = {}) {
  constexpr std::size_t kRoomForTheRest = 8;
  std::string message;
  message.reserve(attr.size() + what.size() + more.size() + kRoomForTheRest);
  message.append("attr ").append(in_quotes(attr)).append(" ").append(what).append(more);
  return message;
}

std::string unknown_op_message(const Meaning& meaning, const JudgeContext& graph) {
  if (meaning.known.any()) return "the op is not registered";
  const std::string start = "no release has this op; ";
  const std::string_view source = likely_source(meaning.name);
  if (!source.empty()) return start + "it is probably from " + std::string(source);
  const std::int32_t newest = graph.registry.releases.back().traits().graphdef_version;
  if (newest != 0 && graph.producer > newest) {
    return start + "the model is from a newer TensorFlow, which may have added it";
  }
  for (const std::string_view prefix : {"_", "TPU", "Xla", "Ifrt"}) {
    if (starts_with(meaning.name, prefix)) {
      return start +
             "it is probably TensorFlow's own, from a build for other hardware or a newer one";
    }
  }
  return start + "it is a custom op, or TensorFlow's own from some other build";
}

class NodeJudge {
 public:
  NodeJudge(const Meaning& meaning, List<NamedValue> attrs, const JudgeContext& graph)
      : meaning_(meaning), attrs_(attrs), graph_(graph) {}

  NodeFaults judge() && {
    check_op();
    const std::vector<Definition>& definitions = meaning_.definitions;
    required_and_set_.assign_zeros(definitions.size());
    const Blob entries = Access::blob(attrs_);
    for (std::size_t i = 0; i < attrs_.size(); ++i) {
      const Blob entry = entries.at(entries.item(i));
      const std::string_view name = entry.child(OPHIST_SLOT(kNamedValue, key)).text();
      if (!starts_with(name, "_"))
        check_attr(name, Access::view<Value>(entry.child(OPHIST_SLOT(kNamedValue, value))));
    }
    for (std::size_t i = 0; i < definitions.size(); ++i) {
      if (required_and_set_[i] != definitions[i].required_count()) report_missing(definitions[i]);
      check_deprecation(definitions[i]);
    }
    add_kernel_faults(meaning_, attrs_, graph_.registry, found_);
    add_lowering_faults(meaning_, attrs_, graph_.registry, found_);
    if (meaning_.function == Meaning::kNoFunction)
      found_.limits = OpenLimits(meaning_.name, attrs_);
    return std::move(found_);
  }

 private:
  // Definitions in a row tend to have the same fault, which is then kept once.
  Fault& add(Fault fault) {
    std::vector<Fault>& faults = found_.faults;
    if (faults.empty() || faults.back().message != fault.message ||
        faults.back().severity.verdict != fault.severity.verdict) {
      return faults.emplace_back(std::move(fault));
    }
    faults.back().releases |= fault.releases;
    return faults.back();
  }

  void fail_attr(Rule rule, std::string_view attr, const std::string& complaint,
                 const ReleaseSet& releases) {
    add({rule, kInvalidWhenRun, releases, about_attr(attr, complaint), attr});
    found_.invalid |= releases;
  }

  void check_op() {
    const ReleaseSet unknown = graph_.registry.all & ~meaning_.known & ~meaning_.omitted;
    if (unknown.any()) {
      Fault& fault =
          add({Rule::kUnknownOp, kUnbuildable, unknown, unknown_op_message(meaning_, graph_)});
      if (meaning_.known.none()) fault.remedy = Remedy::kGiveCustomOps;
      found_.invalid |= unknown;
    }
    if (meaning_.omitted.any()) {
      add({Rule::kUnknownOp, kMayNotBuild, meaning_.omitted,
           "the op is of a kind that a checkout's op list leaves out"});
    }
  }

  void check_attr(std::string_view name, Value value) {
    const bool is_placeholder = stands_for_attr(Access::blob(value));
    ReleaseSet undeclared;
    ReleaseSet satisfied;
    // Most definitions have the very record that the one before has, and in the same place.
    std::size_t place = NameIndex::kAbsent;
    Blob record{nullptr, 0};
    bool is_required = false;
    Complaint complaint;
    for (std::size_t i = 0; i < meaning_.definitions.size(); ++i) {
      const Definition& definition = meaning_.definitions[i];
      if (!is_same_blob(definition.attr_record(place), record)) {
        place = definition.attr_place(name);
        if (place == NameIndex::kAbsent) {
          undeclared |= definition.releases;
          continue;
        }
        record = definition.attr_record(place);
        is_required = Definition::is_required(record);
        if (!is_placeholder) complaint = definition.check(value, place);
      }
      if (is_required) ++required_and_set_[i];
      if (complaint) {
        fail_attr(Rule::kValue, name, *complaint, definition.releases);
      } else {
        satisfied |= definition.releases;
      }
    }
    const auto kind = static_cast<ValueKind>(Access::blob(value)[kOneofCase]);
    if (kind == ValueKind::kType || kind == ValueKind::kList) check_dtypes(name, value, satisfied);
    if (undeclared.any()) report_undeclared(name, value, undeclared);
  }

  void check_dtypes(std::string_view name, Value value, const ReleaseSet& satisfied) {
    each_dtype(value, [&](DTypeValue dtype) {
      // Worded as for a list of allowed dtypes, so that the two make one cause.
      const ReleaseSet lacking = satisfied & graph_.registry.lacking(dtype);
      if (lacking.any()) {
        fail_attr(Rule::kValue, name, "does not allow " + summarize(dtype), lacking);
      }
    });
  }

  // Whether the node means the same without the attr, and how to say so.
  std::pair<bool, std::string> state_of_undeclared(std::string_view name, Value value) {
    const Value default_value = graph_.meanings.default_of(meaning_, name);
    if (default_value && equal_values(value, default_value)) return {true, "is at its default"};
    if (is_hint(meaning_.name, name, value)) return {true, "is only a label or a hint"};
    if (graph_.registry.may_drop(meaning_.name, name)) return {true, "may be dropped"};
    if (!default_value) return {false, "has no known default"};
    return {false, "is not at its default of " + summarize(default_value)};
  }

  void report_undeclared(std::string_view name, Value value, const ReleaseSet& releases) {
    const auto [is_droppable, state] = state_of_undeclared(name, value);
    const auto report = [&, &state = state](Severity severity, const ReleaseSet& where) -> Fault& {
      return add({Rule::kUnknownAttr, severity, where,
                  about_attr(name, "is not declared, and ", state), name});
    };
    const ReleaseSet refusing = releases & ~graph_.registry.ignoring;
    if (refusing.any()) report(kInvalidWhenRun, refusing).is_droppable = is_droppable;
    if (is_droppable) return found_.droppable.push_back({name, releases});
    found_.undeclared |= releases;
    if (refusing != releases) report(kMayChangeResults, releases & ~refusing);
  }

  void report_missing(const Definition& definition) {
    std::size_t missing = 0;
    for (const std::string_view name : definition.required()) {
      if (!starts_with(name, "_") && find_value(attrs_, name)) continue;
      fail_attr(Rule::kMissingAttr, name, "is required, and is not set", definition.releases);
      if (++missing == kMostMissingAttrs) break;
    }
  }

  void check_deprecation(const Definition& definition) {
    const Deprecation deprecation = read_slot(definition.op, OPHIST_SLOT(kOp, deprecation));
    if (!deprecation || graph_.producer < deprecation.version()) return;
    std::string message = "the op may not be used from GraphDef version " +
                          std::to_string(deprecation.version()) + ", and the graph has version " +
                          std::to_string(graph_.producer);
    if (const std::string_view explanation = deprecation.explanation(); !explanation.empty()) {
      const bool is_long = explanation.size() > kLongestExplanation;
      const std::size_t size =
          is_long ? character_start(explanation, kLongestExplanation) : explanation.size();
      message += ": " + std::string(explanation.substr(0, size));
    }
    add({Rule::kDeprecated, kInvalidWhenRun, definition.releases, std::move(message)});
  }

  const Meaning& meaning_;
  List<NamedValue> attrs_;
  const JudgeContext& graph_;
  NodeFaults found_;
  Buffer<std::size_t, 16> required_and_set_;  // How many attrs, for each definition.
};

}  // namespace

bool has_placeholder(List<NamedValue> attrs) {
  const Blob entries = Access::blob(attrs);
  for (std::size_t i = 0; i < attrs.size(); ++i) {
    const Blob value = entries.at(entries.item(i)).child(OPHIST_SLOT(kNamedValue, value));
    if (stands_for_attr(value)) return true;
  }
  return false;
}

NodeFaults find_node_faults(const Meaning& meaning, List<NamedValue> attrs,
                            const JudgeContext& graph) {
  return NodeJudge(meaning, attrs, graph).judge();
}

void add_to_judgement(Judgement& judgement, const Fault& fault) {
  if (fault.is_droppable) return;
  (fault.severity.runs == Runs::kUnknown ? judgement.doubts : judgement.faults) |= fault.releases;
}

Judgement NodeFaults::judgement(bool is_compiled) const {
  Judgement result{{}, {}, droppable};
  for (const Fault& fault : faults) {
    if (!is_compiled || !fault.is_about_placement()) add_to_judgement(result, fault);
  }
  return result;
}

}  // namespace ophist::detail
