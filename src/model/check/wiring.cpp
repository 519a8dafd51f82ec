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
  const Blob functions = Access::blob(graph.functions());
  layout.bodies.resize(1 + functions.size());
  layout.bodies[Layout::kTopLevel].nodes = graph.nodes();
  for (std::size_t i = 0; i < functions.size(); ++i) {
    const Blob function = functions.at(functions.item(i));
    Layout::Body& body = layout.bodies[i + 1];
    body.function = Access::view<Function>(function);
    body.nodes = Access::list<Node>(function.child(OPHIST_SLOT(kFunction, node_def)));
    body.first = layout.bodies[i].end();
    body.must_compile =
        function[OPHIST_SLOT(kFunction, attr)] != 0 && body.function.attr("_XlaMustCompile").b();
  }
  layout.block = Access::blob(graph).block;
  layout.nodes.room_for(layout.bodies.back().end());
  layout.sources.room_for(2 * std::size_t{layout.bodies.back().end()});
  layout.calls.reserve(2 * functions.size());
}

Fault& Wiring::fail(std::size_t body, NodeId node, Fault fault) {
  return layout_.faults.emplace_back(Layout::PlacedFault{body, node, std::move(fault)}).fault;
}

void Wiring::add_nodes(std::size_t body_index) {
  Layout::Body& body = layout_.bodies[body_index];
  const Blob arguments = signature_of(body.function).child(OPHIST_SLOT(kOp, input_arg));
  const Blob nodes = Access::blob(body.nodes);
  if (body_index != Layout::kTopLevel) check_function_name(body_index);
  names_.start_body(arguments.size() + nodes.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (names_.add(arguments.child(i)[OPHIST_SLOT(kArg, name)], i)) continue;
    fail(body_index, kNoNodeId,
         {Rule::kNodeName, kUnbuildable, all_, "two arguments of the function have one name"});
  }
  colocated_.clear();
  const std::size_t first_root = layout_.roots.size();
  const std::size_t first_generic = layout_.generic_nodes.size();
  const bool in_function = body_index != Layout::kTopLevel;
  layout_.nodes.set_size(body.end());
  Layout::NodeRecord* const records = layout_.nodes.data();
  auto source_count = static_cast<std::uint32_t>(layout_.sources.size());
  const NodeId first = body.first;
  const std::size_t first_place = arguments.size();
  for (NodeId id = first, end = body.end(); id < end; ++id) {
    const Blob node = nodes.at(nodes.item(id - first));
    const NodeClass& found = kinds_.classify(node, in_function);
    const Layout::Extent sources = {
        source_count, static_cast<std::uint32_t>(node.child(OPHIST_SLOT(kNode, input)).size())};
    source_count += sources.size;
    records[id] = {found.kind,          node.ref, node[OPHIST_SLOT(kNode, device)],
                   found.stated_shapes, sources,  {},
                   Reach::kUnused};

    const Blob name = node.child(OPHIST_SLOT(kNode, name));
    const bool is_new = names_.add(name.ref, first_place + (id - first));
    if (!is_plain_node_name(name) || !is_new) check_name(body_index, id, is_new);
    if (in_function && found.kind->meaning->is_stateful) layout_.roots.push(id);
    if (found.names_functions || found.has_placeholders || found.has_wrong_tensor ||
        found.is_colocated) {
      add_rarer_parts(body_index, id, found);
    }
  }
  layout_.sources.room_for(source_count - layout_.sources.size());
  layout_.sources.set_size(source_count);
  for (const NodeId node : colocated_) check_colocation(node);
  edges_.check(body_index);
  body.roots = added_since(first_root, layout_.roots);
  body.generic_nodes = added_since(first_generic, layout_.generic_nodes);
  layout_.kind_count = kinds_.count();
}

// These stop the library from being added to the graph, so they are the top level's faults.
void Wiring::check_function_name(std::size_t body) {
  const Function function = layout_.bodies[body].function;
  const auto report = [&](const ReleaseSet& releases, std::string message) {
    fail(Layout::kTopLevel, kNoNodeId,
         {Rule::kFunctionName, kUnbuildable, releases, std::move(message)})
        .example = function.name();
  };
  const std::size_t first = context_.meanings.has_twin_functions()
                                ? context_.meanings.function(name_ref_of(function)) + 1
                                : body;
  if (first != body && !is_same_function(layout_.bodies[first].function, function, budget_)) {
    report(all_, "two different functions have one name");
  }
  const ReleaseSet registered =
      context_.registry.having(Access::blob(function).at(name_ref_of(function)).text());
  if (registered.any()) report(registered, "a function has the name of a registered op");
}

void Wiring::add_rarer_parts(std::size_t body, NodeId id, const NodeClass& found) {
  const bool in_function = body != Layout::kTopLevel;
  const Node node = layout_.node(id);
  bool is_generic = found.has_placeholders;
  if (found.names_functions) {
    add_calls(layout_, {body, id, node, found}, context_, budget_);
    for (const Layout::Call& call : layout_.calls_of(id)) {
      is_generic = is_generic || (!call.attrs.empty() && has_placeholder(call.attrs));
    }
  }
  if (is_generic && in_function) layout_.generic_nodes.push(id);
  if (found.is_colocated && !in_function) colocated_.push_back(id);
  if (found.has_wrong_tensor) {
    fail(body, id,
         {Rule::kValue, kRefusedWhenRun, all_,
          "attr 'value' has " + summarize(node.attr("value").tensor().dtype()) +
              " where attr 'dtype' has " + summarize(node.attr("dtype").type()),
          "value"});
  }
}

void Wiring::check_name(std::size_t body, NodeId id, bool is_new) {
  const NodeNameForm form = node_name_form(layout_.node(id).name(), body != Layout::kTopLevel);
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

void Wiring::check_colocation(NodeId id) {
  constexpr std::string_view kPrefix = "loc:@";
  for (const std::string_view group : layout_.node(id).attr("_class").list().strings()) {
    const std::string_view other = group.substr(std::min(group.size(), kPrefix.size()));
    if (!starts_with(group, kPrefix) || names_.find(other) != BodyNames::kAbsent) continue;
    fail(Layout::kTopLevel, id,
         {Rule::kColocation, kOnlyServingAccepts, all_,
          "attr '_class' names a node that is not there"})
        .example = other;
  }
}

}  // namespace ophist::detail
