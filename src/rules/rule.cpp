#include "ophist/rule.hpp"

namespace ophist {
namespace {

constexpr std::string_view kRefused = "TensorFlow refuses to register the op";
constexpr std::string_view kOldGraphs = "graphs saved with the old definition no longer load";
constexpr std::string_view kSilent = "graphs that leave the attr out change their meaning or fail";
constexpr std::string_view kImport = "the import fails";

// In the order of Rule.
constexpr RuleInfo kRuleInfos[] = {
    {"op-name", kRefused, "use CamelCase, with '>' between a namespace and the name"},
    {"duplicate-name", kRefused, "rename one: attrs, inputs and outputs share their names"},
    {"attr-name", kRefused, "give the attr a name that is not a dtype's"},
    {"attr-type", kRefused,
     "use string, int, float, bool, type, shape, tensor, func, or list(...) of one"},
    {"attr-minimum", kRefused,
     "set has_minimum only on an int, or on a list with a minimum of 0 or more"},
    {"allowed-values", kRefused, "give a list of the attr's own type"},
    {"default-value", kRefused, "give a default that the attr allows"},
    {"arg-type", kRefused,
     "set just one of type, type_attr and type_list_attr, and is_ref for a reference"},
    {"arg-attr", kRefused, "declare the attr with the type that the arg needs"},
    {"unknown-dtype", "no TensorFlow that ophist knows can read the op",
     "check the spelling, unless the dtype is a new one"},
    {"unknown-field", "no TensorFlow that ophist knows can read the op",
     "check the spelling, unless the field is a new one"},

    {"duplicate-op", "it is not known which definition is the current one", "keep one of them"},
    {"op-removed", "graphs that use the op no longer load",
     "bring the op back, and deprecate it instead"},
    {"attr-removed", kOldGraphs, "keep the attr, even if it is not used"},
    {"attr-retyped", kOldGraphs, "keep the type, and add a new attr with a default"},
    {"attr-narrowed", kOldGraphs, "keep allowing the old values, or make a new op"},
    {"minimum-raised", kOldGraphs, "keep the old minimum, and check the value in the kernel"},
    {"attr-without-default", kOldGraphs, "give the attr a default that keeps the old behaviour"},
    {"inputs-changed", kOldGraphs,
     "make new inputs lists that are empty by default, or make a new op"},
    {"input-became-ref", kOldGraphs, "keep the input plain, or make a new op"},
    {"outputs-changed", kOldGraphs,
     "keep the names, types and order of the outputs, or make a new op"},
    {"output-lost-ref", kOldGraphs, "keep the output a reference, or make a new op"},
    {"default-changed", kSilent, "restore the default"},
    {"added-attr-default", kSilent, "keep the attr and the default that it was added with"},
    {"file-name", "the op's history cannot have a file of its own",
     "rename the op, or keep the history in one file"},

    {"graph-version", kImport, "use a release that the graph's versions field allows"},
    {"unknown-op", kImport, "use a release that has the op, or give a custom op's definition"},
    {"unknown-attr", "the import fails, or ignores the attr",
     "drop the attr if it is at its default, or use a newer release"},
    {"missing-attr", kImport, "set the attr, or use a release where it has a default"},
    {"value", kImport, "use a value or a release that goes with the other"},
    {"inputs", kImport, "connect the inputs that the op declares, before any control inputs"},
    {"edge-dtype", kImport, "use a release where the two ends agree, or add a Cast"},
    {"deprecated", kImport, "use the op that replaces it"},
    {"node-name", kImport, "give each node its own name, of letters, digits and ._-/"},
    {"colocation", kImport, "restore the node, or remove it from _class"},
    {"cycle", kImport, "make the loop with While, or with Merge and NextIteration"},
    {"function-name", kImport, "rename the function"},
    {"device", kImport, "name the device as in /device:CPU:0, or leave it empty"},
    {"return", "the function cannot be called", "make each ret name an output of the right dtype"},
    {"unknown-function", "the node fails when it runs", "add the function to the graph's library"},
    {"signature", "the signature cannot be run", "make it name tensors that the graph has"},
    {"no-kernel", "the node cannot run on the device", "cast to a dtype that has a kernel"},
    {"kernel-limit", "the kernel refuses the node when it runs", "use a newer release"},
    {"text-field", "the release cannot parse the text", "remove the field, or save as binary"},
};
static_assert(std::size(kRuleInfos) == static_cast<std::size_t>(Rule::kTextField) + 1);

}  // namespace

RuleInfo rule_info(Rule rule) noexcept {
  const auto index = static_cast<std::size_t>(rule);
  return index < std::size(kRuleInfos) ? kRuleInfos[index] : RuleInfo();
}

std::string Problem::to_string() const {
  const RuleInfo info = rule_info(rule);
  return format_diagnostic(location, op + ": " + message + " [" + std::string(info.id) + ']',
                           std::string(info.breaks) + "; " + std::string(info.mend));
}

}  // namespace ophist
