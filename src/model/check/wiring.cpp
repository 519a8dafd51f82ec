#include "model/check/wiring.hpp"

#include <utility>

#include "base/strings.hpp"
#include "model/check/calls.hpp"
#include "model/check/edges.hpp"
#include "model/schema.hpp"
#include "ophist/print.hpp"
#include "ops/access.hpp"

namespace ophist::detail {
namespace {

constexpr MinorRelease kLastWithoutSegments = {1, 14};  // Later ones allow `>` in a node's name.

// Most bodies list each node after its sources, and so have no cycle.
bool is_in_order(const Layout& layout, NodeId node) {
  for (std::size_t i = layout.first_source(node); i < layout.sources.size(); ++i) {
    if (layout.sources[i] >= node) return false;
  }
  return true;
}

}  // namespace

Wiring::Wiring(Layout& layout, Graph graph, const Builder& builder, const JudgeContext& context,
               BodyNames& names, Budget& budget)
    : layout_(layout),
      context_(context),
      all_(context.registry.all),
      names_(names),
      budget_(budget),
      kinds_(builder, context, budget) {
  layout.bodies.reserve(1 + graph.functions().size());
  layout.bodies.push_back({Function(), graph.nodes()});
  for (const Function function : graph.functions()) {
    layout.bodies.push_back({function, function.nodes(), layout.bodies.back().end()});
  }
  layout.nodes.reserve(layout.bodies.back().end());
  layout.sources.reserve(std::size_t{2} * layout.bodies.back().end());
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
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    add_node(body_index, Access::view<Node>(nodes.child(i)), arguments.size() + i);
  }
  for (const NodeId node : colocated_) check_colocation(node, body.nodes[node]);

  EdgeCheck edges(layout_, body_index, names_, all_, budget_);
  bool may_have_cycle = false;
  for (NodeId node = body.first; node < body.end(); ++node) {
    edges.follow_inputs(node, nodes.child(node - body.first).child(OPHIST_SLOT(kNode, input)));
    may_have_cycle = may_have_cycle || !is_in_order(layout_, node);
  }
  edges.follow_returns();
  if (may_have_cycle) find_cycles(layout_, body_index, all_);
}

// These stop the library from being added to the graph, so they are the top level's faults.
void Wiring::check_function_name(std::size_t body) {
  const Function function = layout_.bodies[body].function;
  const auto report = [&](const ReleaseSet& releases, std::string message) {
    fail(Layout::kTopLevel, kNoNodeId,
         {Rule::kFunctionName, kUnbuildable, releases, std::move(message)})
        .example = function.name();
  };
  const Function first = layout_.bodies[context_.meanings.function(function.name()) + 1].function;
  if (!is_same_function(first, function)) report(all_, "two different functions have one name");
  const ReleaseSet registered = context_.registry.having(function.name());
  if (registered.any()) report(registered, "a function has the name of a registered op");
}

void Wiring::add_node(std::size_t body, Node node, std::size_t place) {
  const auto id = static_cast<NodeId>(layout_.nodes.size());
  const bool in_function = body != Layout::kTopLevel;
  const NodeClass found = kinds_.classify(node, in_function);
  const Meaning& meaning = *found.kind->meaning;
  Layout::NodeRecord& record = layout_.nodes.emplace_back();
  record.kind = found.kind;
  record.has_device = Access::blob(node)[OPHIST_SLOT(kNode, device)] != 0;
  check_name(body, node, place);

  bool is_generic = found.has_placeholders;
  if (found.names_functions || meaning.function != Meaning::kNoFunction) {
    const std::size_t first = layout_.calls.size();
    add_calls(layout_, body, node, context_, budget_);
    for (std::size_t i = first; i < layout_.calls.size(); ++i) {
      is_generic = is_generic || has_placeholder(layout_.calls[i].attrs);
    }
  }
  if (is_generic && in_function) layout_.bodies[body].generic_nodes.push_back(id);
  if (found.is_colocated && !in_function) colocated_.push_back(id);
  if (meaning.is_stateful && in_function) layout_.bodies[body].roots.push_back(id);
  if (meaning.role == Role::kConst && found.tensor && found.dtype != DType::kInvalid &&
      found.tensor.dtype() != found.dtype) {
    fail(body, id,
         {Rule::kValue, kRefusedWhenRun, all_,
          "attr 'value' has " + summarize(found.tensor.dtype()) + " where attr 'dtype' has " +
              summarize(found.dtype),
          "value"});
  }
}

void Wiring::check_name(std::size_t body, Node node, std::size_t place) {
  const auto report = [&](const ReleaseSet& releases, std::string message) {
    fail(body, static_cast<NodeId>(layout_.nodes.size() - 1),
         {Rule::kNodeName, kUnbuildable, releases, std::move(message)});
  };
  const Blob name = Access::blob(node).child(OPHIST_SLOT(kNode, name));
  const NodeNameForm form = node_name_form(name.text(), body != Layout::kTopLevel);
  if (form == NodeNameForm::kInvalid) {
    report(all_, "the node's name is empty, or has a character that it may not");
  } else if (form == NodeNameForm::kSegments) {
    report(context_.registry.up_to(kLastWithoutSegments), "the node's name has a '>'");
  }
  if (!names_.add(name.ref, place)) report(all_, "an earlier node or argument has the same name");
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
