#include "model/check/wiring.hpp"

#include <utility>

#include "base/strings.hpp"
#include "model/check/calls.hpp"
#include "model/schema.hpp"
#include "ophist/print.hpp"
#include "ops/access.hpp"

namespace ophist::detail {
namespace {

constexpr MinorRelease kLastWithoutSegments = {1, 14};  // Later ones allow `>` in a node's name.

constexpr MinorRelease kLastNotLoweringCase = {1, 14};

}  // namespace

Wiring::Wiring(Layout& layout, Graph graph, const Builder& builder, const JudgeContext& context,
               BodyNames& names, Budget& budget)
    : layout_(layout),
      context_(context),
      all_(context.registry.all),
      names_(names),
      budget_(budget),
      kinds_(builder, context, budget),
      edges_(layout, names, all_, budget) {
  layout.bodies.reserve(1 + graph.functions().size());
  layout.bodies.push_back({Function(), graph.nodes()});
  for (const Function function : graph.functions()) {
    layout.bodies.push_back({function, function.nodes(), layout.bodies.back().end()});
    layout.bodies.back().must_compile = function.attr("_XlaMustCompile").b();
  }
  layout.nodes.resize(layout.bodies.back().end());
  layout.sources.room_for(2 * layout.nodes.size());
}

Fault& Wiring::fail(std::size_t body, NodeId node, Fault fault) {
  return layout_.faults.emplace_back(Layout::PlacedFault{body, node, std::move(fault)}).fault;
}

void Wiring::add_nodes(std::size_t body_index) {
  Layout::Body& body = layout_.bodies[body_index];
  const Blob arguments = Access::blob(body.function.signature().inputs());
  const Blob nodes = Access::blob(body.nodes);
  if (body_index != Layout::kTopLevel) check_function_name(body_index);
  names_.start_body(arguments.size() + nodes.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (names_.add(arguments.child(i)[OPHIST_SLOT(kArg, name)], i)) continue;
    fail(body_index, kNoNodeId,
         {Rule::kNodeName, kUnbuildable, all_, "two arguments of the function have one name"});
  }
  colocated_.clear();
  body.first_root = static_cast<std::uint32_t>(layout_.roots.size());
  const bool in_function = body_index != Layout::kTopLevel;
  for (std::size_t i = 0, size = nodes.size(); i < size; ++i) {
    const NodeId id = body.first + static_cast<NodeId>(i);
    const Blob node = nodes.at(nodes.item(i));
    const NodeClass found = kinds_.classify(node, in_function);
    const Meaning& meaning = *found.kind->meaning;
    layout_.nodes[id].kind = found.kind;
    layout_.nodes[id].has_device = node[OPHIST_SLOT(kNode, device)] != 0;

    const Blob name = node.child(OPHIST_SLOT(kNode, name));
    const NodeNameForm form = node_name_form(name, in_function);
    const bool is_new = names_.add(name.ref, arguments.size() + i);
    if (form != NodeNameForm::kPlain || !is_new) report_name(body_index, id, form, is_new);
    if (in_function && meaning.is_stateful) layout_.roots.push(id);
    if (found.names_functions || found.has_placeholders || found.has_wrong_tensor ||
        found.is_colocated || meaning.function != Meaning::kNoFunction) {
      add_rarer_parts(body_index, id, found);
    }
  }
  for (const NodeId node : colocated_) check_colocation(node, body.nodes[node]);
  edges_.check(body_index);
}

// These stop the library from being added to the graph, so they are the top level's faults.
void Wiring::check_function_name(std::size_t body) {
  const Function function = layout_.bodies[body].function;
  const auto report = [&](const ReleaseSet& releases, std::string message) {
    fail(Layout::kTopLevel, kNoNodeId,
         {Rule::kFunctionName, kUnbuildable, releases, std::move(message)})
        .example = function.name();
  };
  const std::string_view name = function.name();
  const std::size_t first = context_.meanings.function(name_ref_of(function)) + 1;
  if (first != body && !is_same_function(layout_.bodies[first].function, function, budget_)) {
    report(all_, "two different functions have one name");
  }
  const ReleaseSet registered = context_.registry.having(name);
  if (registered.any()) report(registered, "a function has the name of a registered op");
}

void Wiring::add_rarer_parts(std::size_t body, NodeId id, const NodeClass& found) {
  const bool in_function = body != Layout::kTopLevel;
  const Node node = layout_.bodies[body].nodes[id - layout_.bodies[body].first];
  bool is_generic = found.has_placeholders;
  if (found.names_functions || found.kind->meaning->function != Meaning::kNoFunction) {
    const std::size_t first = layout_.calls.size();
    add_calls(layout_, {body, id, node, found}, context_, budget_);
    for (std::size_t i = first; i < layout_.calls.size(); ++i) {
      const List<NamedValue> given = layout_.calls[i].attrs;
      is_generic = is_generic || (!given.empty() && has_placeholder(given));
    }
  }
  if (is_generic && in_function) layout_.bodies[body].generic_nodes.push_back(id);
  if (found.is_colocated && !in_function) colocated_.push_back(id);
  if (found.is_lowered && found.kind->meaning->name == "Case") {
    fail(body, id,
         {Rule::kKernelLimit, kUnplaceable,
          context_.registry.up_to(kLastNotLoweringCase) & found.kind->meaning->known,
          "the node asks to be lowered to Switch and Merge, which a Case cannot be"});
  }
  if (found.has_wrong_tensor) {
    fail(body, id,
         {Rule::kValue, kRefusedWhenRun, all_,
          "attr 'value' has " + summarize(node.attr("value").tensor().dtype()) +
              " where attr 'dtype' has " + summarize(node.attr("dtype").type()),
          "value"});
  }
}

void Wiring::report_name(std::size_t body, NodeId id, NodeNameForm form, bool is_new) {
  const auto report = [&](const ReleaseSet& releases, std::string message) {
    fail(body, id, {Rule::kNodeName, kUnbuildable, releases, std::move(message)});
  };
  if (form == NodeNameForm::kInvalid) {
    report(all_, "the node's name is empty, or has a character that it may not");
  } else if (form == NodeNameForm::kSegments) {
    report(context_.registry.up_to(kLastWithoutSegments), "the node's name has a '>'");
  }
  if (!is_new) report(all_, "an earlier node or argument has the same name");
}

void Wiring::check_colocation(NodeId id, Node node) {
  constexpr std::string_view kPrefix = "loc:@";
  for (const std::string_view group : node.attr("_class").list().strings()) {
    const std::string_view other = group.substr(std::min(group.size(), kPrefix.size()));
    if (!starts_with(group, kPrefix) || names_.find(other) != BodyNames::kAbsent) continue;
    fail(Layout::kTopLevel, id,
         {Rule::kColocation, kOnlyServingAccepts, all_,
          "attr '_class' names a node that is not there"})
        .example = other;
  }
}

}  // namespace ophist::detail
