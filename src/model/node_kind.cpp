#include "model/node_kind.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "ophist/print.hpp"
#include "query/equal_values.hpp"
#include "rules/satisfies.hpp"

namespace ophist::detail {
namespace {

// Only a label, so nothing is lost with it.
bool is_label(std::string_view op, std::string_view attr) {
  return op == "VarHandleOp" && attr == "debug_name";
}

class NodeJudge {
 public:
  NodeJudge(const Meaning& meaning, List<NamedValue> attrs, const NodeContext& context)
      : meaning_(meaning), attrs_(attrs), context_(context) {
    kind_.meaning = &meaning;
  }

  NodeKind judge() {
    const ReleaseSet unknown = context_.registry.all & ~meaning_.known;
    if (unknown.any()) {
      fail(Rule::kUnknownOp, {},
           meaning_.known.any() ? "the op is not registered"
                                : "no release has this op; if it is a custom op, give its "
                                  "definition with --ops",
           unknown);
    }
    for (const NamedValue attr : attrs_) {
      const std::string_view name = attr.name();
      if (name == "_class") add_colocations(attr.value());
      if (!starts_with(name, "_")) check_attr(name, attr.value());
    }
    for (const Definition& definition : meaning_.definitions) {
      check_required(definition);
      check_deprecation(definition);
      if (!context_.in_function) add_signature(definition);
    }
    return std::move(kind_);
  }

 private:
  void fail(Rule rule, std::string_view attr, std::string message, const ReleaseSet& releases) {
    kind_.causes.push_back(context_.causes.fail(rule, meaning_.name, attr, std::move(message),
                                                meaning_.known, releases));
  }

  void fail_attr(Rule rule, std::string_view attr, const std::string& complaint,
                 const ReleaseSet& releases) {
    fail(rule, attr, "attr " + in_quotes(attr) + ' ' + complaint, releases);
    bad_attrs_ |= releases;
  }

  void add_colocations(Value groups) {
    constexpr std::string_view kPrefix = "loc:@";
    for (const std::string_view group : groups.list().strings()) {
      if (starts_with(group, kPrefix)) kind_.colocated_with.push_back(group.substr(kPrefix.size()));
    }
  }

  void check_attr(std::string_view name, Value value) {
    ReleaseSet undeclared;
    ReleaseSet satisfied;
    for (const Definition& definition : meaning_.definitions) {
      const Attr attr = definition.attrs[name];
      if (!attr) {
        undeclared |= definition.releases;
      } else if (!value.placeholder().empty()) {
        continue;
      } else if (const Complaint complaint = check_satisfies(value, attr)) {
        fail_attr(Rule::kValue, name, *complaint, definition.releases);
      } else {
        satisfied |= definition.releases;
      }
    }
    each_dtype(value, [&](DTypeValue dtype) {
      // Worded as for a list of allowed dtypes, so that the two make one cause.
      const ReleaseSet lacking = satisfied & context_.registry.lacking(dtype);
      if (lacking.any()) {
        fail_attr(Rule::kValue, name, "does not allow " + summarize(dtype), lacking);
      }
    });
    if (undeclared.any()) report_undeclared(name, value, undeclared);
  }

  void report_undeclared(std::string_view name, Value value, const ReleaseSet& releases) {
    const Value default_value = meaning_.default_of(name);
    const bool label = is_label(meaning_.name, name);
    const bool harmless = label || (default_value && equal_values(value, default_value));
    const std::string state = label      ? "is only a label"
                              : harmless ? "is at its default"
                              : default_value
                                  ? "is not at its default of " + summarize(default_value)
                                  : "has no known default";
    const std::size_t index = context_.causes.find(
        Rule::kUnknownAttr, meaning_.name, name,
        "attr " + in_quotes(name) + " is not declared, and " + state, meaning_.known);
    kind_.causes.push_back(index);
    Causes::Cause& cause = context_.causes[index];
    const ReleaseSet& ignoring = context_.registry.ignoring;
    if (harmless) {
      cause.fixable |= releases & ~ignoring;
      kind_.droppable.push_back({name, releases});
    } else {
      cause.fails |= releases & ~ignoring;
      cause.risky |= releases & ignoring;
    }
  }

  void check_required(const Definition& definition) {
    for (const std::string_view name : definition.required) {
      if (starts_with(name, "_") || !attr_value(attrs_, definition, name)) {
        fail_attr(Rule::kMissingAttr, name, "is required, and is not set", definition.releases);
      }
    }
  }

  void check_deprecation(const Definition& definition) {
    const Deprecation deprecation = definition.op.deprecation();
    if (!deprecation || context_.producer < deprecation.version()) return;
    std::string message = "the op may not be used from GraphDef version " +
                          std::to_string(deprecation.version()) + ", and the graph has version " +
                          std::to_string(context_.producer);
    if (!deprecation.explanation().empty()) {
      message += ": " + std::string(deprecation.explanation());
    }
    fail(Rule::kDeprecated, {}, std::move(message), definition.releases);
  }

  void add_signature(const Definition& definition) {
    const NodePorts& ports = context_.ports.find(definition, attrs_);
    if (const auto culprit = ports.culprit) {
      const ReleaseSet unexplained = definition.releases & ~bad_attrs_;
      if (unexplained.any()) {
        fail_attr(Rule::kValue, *culprit, "does not give the count or dtype of an arg",
                  unexplained);
      }
      return;
    }
    for (NodeKind::Signature& known : kind_.signatures) {
      if (known.ports->inputs == ports.inputs && known.ports->outputs == ports.outputs) {
        known.releases |= definition.releases;
        return;
      }
    }
    kind_.signatures.push_back({definition.releases, &ports});
  }

  const Meaning& meaning_;
  List<NamedValue> attrs_;
  const NodeContext& context_;
  ReleaseSet bad_attrs_;  // Where an attr has already been found missing or wrong.
  NodeKind kind_;
};

}  // namespace

NodeKind judge_node(const Meaning& meaning, List<NamedValue> attrs, const NodeContext& context) {
  return NodeJudge(meaning, attrs, context).judge();
}

}  // namespace ophist::detail
