#include "model/check/edges.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "model/check/cycles.hpp"
#include "model/check/usual_edges.hpp"
#include "model/find_entry.hpp"
#include "ops/access.hpp"

namespace ophist::detail {
namespace {

// Finding an output by its name is a linear search, and the whole check has to stay linear.
constexpr std::size_t kMostOutputsSearched = 256;

// A function may return a reference wherever it declares the dtype.
OPHIST_INLINE Port port_of_result(Blob output) { return {port_of_arg(output).dtype, false}; }

}  // namespace

// Returns whether each node comes after its sources, in which case there is no cycle.
template <bool InFunction>
OPHIST_INLINE bool EdgeCheck::follow_body() {
  UsualEdges<InFunction> usual(layout_, *body_, arguments_, names_);
  Layout& layout = layout_;
  const NodeId end = body_->end();
  bool is_in_order = true;
  const Layout::NodeRecord* const records = layout.nodes.data();
  Source* const all_sources = layout.sources.data();
  for (NodeId node = body_->first; node < end; ++node) {
    Source* const sources = all_sources + records[node].sources.first;
    if (usual.follow_inputs(node, sources)) continue;
    follow_inputs(node, sources);
    // One more than kNoNodeId is 0.
    for (const Source source : layout.sources_of(node)) is_in_order &= source.node + 1 <= node;
  }
  is_in_order &= usual.is_in_order();
  if constexpr (InFunction) {
    const Blob function = Access::blob(body_->function);
    const Blob rets = function.child(OPHIST_SLOT(kFunction, ret));
    const Blob outputs = signature_of(body_->function).child(OPHIST_SLOT(kOp, output_arg));
    const std::size_t first = layout.sources.size();
    for (std::size_t i = 0, count = outputs.size(); i < count; ++i) {
      const Blob output = outputs.at(outputs.item(i));
      const Blob text = find_entry(rets, output.child(OPHIST_SLOT(kArg, name)).text())
                            .child(OPHIST_SLOT(kNamedString, value));
      Source source = kNoSource;
      if (text.ref == 0 || !usual.follow_data(text, end, port_of_result(output), source)) {
        source = follow_result(output, text.text());
      }
      layout.sources.push(source);
      if (source.node != kNoNodeId) layout.roots.push(source.node);
    }
    body_->results = added_since(first, layout.sources);
    const Blob controls = function.child(OPHIST_SLOT(kFunction, control_ret));
    if (controls.ref != 0) follow_control_results(controls);
  }
  return is_in_order;
}

void EdgeCheck::check(std::size_t body) {
  body_index_ = body;
  body_ = &layout_.bodies[body];
  in_function_ = body != Layout::kTopLevel;
  const Blob signature = signature_of(body_->function);
  arguments_ = {layout_.block, signature[OPHIST_SLOT(kOp, input_arg)]};
  argument_count_ = static_cast<std::uint32_t>(arguments_.size());
  const bool is_in_order = in_function_ ? follow_body<true>() : follow_body<false>();
  if (!is_in_order) find_cycles(layout_, body, all_);
}

Layout::PlacedFault& EdgeCheck::fail(const Consumer& consumer, Rule rule,
                                     const std::string& complaint, const ReleaseSet& releases,
                                     std::string_view example) {
  const bool is_return = consumer.node == kNoNodeId;
  Fault fault(is_return ? Rule::kReturn : rule, kUnbuildable, releases,
              (is_return ? "an output of the function " : "an input ") + complaint);
  fault.example = example;
  return layout_.faults.emplace_back(
      Layout::PlacedFault{body_index_, consumer.node, std::move(fault)});
}

void EdgeCheck::follow_inputs(NodeId node, Source* sources) {
  const Blob inputs = Access::blob(layout_.node(node).inputs());
  const std::vector<NodePorts>& ports = layout_.nodes[node].kind->ports;
  Consumer consumer{node, {ports.data(), ports.size()}};
  bool has_control = false;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const std::string_view text = inputs.at(inputs.item(i)).text();
    const InputName input = in_function_ ? InputName::in_function(text) : InputName::in_graph(text);
    const std::uint32_t place = names_.find(input.node);
    if (has_control && !input.is_control) {
      fail(consumer, Rule::kInputs, "for data comes after a control input", all_);
    }
    has_control = has_control || input.is_control;
    sources[i] = input.is_control ? follow_control(input.node, place, consumer)
                                  : follow_data(input, place, consumer);
  }
  check_count(consumer);
}

// A result is checked as if it were a node with one input.
Source EdgeCheck::follow_result(Blob output, std::string_view text) {
  NodePorts wanted;
  wanted.releases = all_;
  wanted.inputs.add(port_of_result(output), 1);
  Consumer consumer{kNoNodeId, {&wanted, is_list_arg(output) ? 0U : 1U}};
  if (text.empty()) {
    fail(consumer, Rule::kReturn, "has no 'ret'", all_, Access::view<Arg>(output).name());
    return kNoSource;
  }
  InputName input = InputName::in_function(text);
  if (input.is_control) input.node = text;
  const Source source = follow_data(input, names_.find(input.node), consumer);
  check_count(consumer);
  return source;
}

void EdgeCheck::follow_control_results(Blob controls) {
  for (std::size_t i = 0; i < controls.size(); ++i) {
    const Blob name = controls.child(i).child(OPHIST_SLOT(kNamedString, value));
    const std::uint32_t place = name.ref == 0 ? BodyNames::kAbsent : names_.find(name.ref);
    if (place == BodyNames::kAbsent) {
      fail({kNoNodeId, {}}, Rule::kReturn, "for control names a node that is not there", all_,
           name.text())
          .fault.severity = kOnlyServingAccepts;
    } else if (place >= argument_count_) {
      layout_.roots.push(node_at(place));
    }
  }
}

Source EdgeCheck::follow_control(std::string_view name, std::uint32_t place, Consumer& consumer) {
  if (place == BodyNames::kAbsent) {
    const bool has_port = name.find(':') != std::string_view::npos;
    fail(consumer, Rule::kInputs,
         has_port ? "for control names a port" : "names a node that is not there", all_, name);
    return kNoSource;
  }
  return {place < argument_count_ ? kNoNodeId : node_at(place), Source::kNoTensor};
}

Source EdgeCheck::follow_data(const InputName& input, std::uint32_t place, Consumer& consumer) {
  is_wrong_as_meant_ = false;
  if (place == BodyNames::kAbsent) {
    fail(consumer, Rule::kInputs, "names a node that is not there", all_, input.node);
    consumer.taken.reset();
    return kNoSource;
  }
  if (place < argument_count_) {
    follow_argument(input, arguments_.child(place), consumer);
    return {kNoNodeId, place};
  }
  follow_output(input, node_at(place), consumer);
  return {node_at(place), output_index(input, node_at(place))};
}

// It goes by the definition alone, so that it also tells for a node whose ports are not known.
std::uint32_t EdgeCheck::output_index(const InputName& input, NodeId source) const {
  const Layout::NodeRecord& record = layout_.nodes[source];
  const bool has_one_output = Blob{layout_.block, record.stated_shapes}.size() == 1;
  if (input.output.empty() || has_one_output) return input.index;
  const std::vector<Definition>& definitions = record.kind->meaning->definitions;
  if (definitions.empty()) return Source::kNoTensor;
  const Blob outputs = definitions.back().output_args();
  for (std::uint32_t i = 0; i < std::min(outputs.size(), kMostOutputsSearched); ++i) {
    const Blob output = outputs.child(i);
    if (same_bytes(output.child(OPHIST_SLOT(kArg, name)).text(), input.output)) {
      return i + std::min(input.index, Source::kNoTensor - i);
    }
    if (is_list_arg(output)) break;
  }
  return Source::kNoTensor;
}

void EdgeCheck::follow_argument(const InputName& input, Blob argument, Consumer& consumer) {
  const bool is_list = is_list_arg(argument);
  if (!input.output.empty() || (!is_list && input.index != 0)) {
    fail(consumer, Rule::kInputs, "names a part that an argument lacks", all_, input.node);
  }
  if (is_list && !input.has_index) consumer.taken.reset();
  if (!consumer.taken) return;
  argument_ports_.clear();
  argument_ports_.add(port_of_arg(argument), 1);
  check_dtypes({kNoNodeId, argument_ports_, {0, 1}, all_, true}, consumer);
  ++*consumer.taken;
}

std::optional<PortRange> EdgeCheck::range_of(const InputName& input, const NodePorts& ports) const {
  const std::optional<PortRange> whole =
      in_function_ ? ports.output(input.output) : PortRange{0, ports.outputs.size()};
  if (!whole || (in_function_ && !input.has_index)) return whole;
  if (input.index >= whole->count) return std::nullopt;
  return PortRange{whole->first + input.index, 1};
}

void EdgeCheck::follow_output(const InputName& input, NodeId source, Consumer& consumer) {
  const std::vector<NodePorts>& offered = layout_.nodes[source].kind->ports;
  std::optional<std::uint64_t> count;
  if (!in_function_ || input.has_index) count = 1;
  for (const NodePorts& ports : offered) {
    const bool is_as_meant = &ports == offered.data();
    const std::optional<PortRange> range = range_of(input, ports);
    if (range) {
      if (is_as_meant) count = range->count;
      check_dtypes({source, ports.outputs, *range, ports.releases, is_as_meant}, consumer);
      continue;
    }
    is_wrong_as_meant_ = is_wrong_as_meant_ || is_as_meant;
    Layout::PlacedFault& placed =
        fail(consumer, Rule::kInputs, "names an output that " + source_text(source) + " lacks",
             ports.releases, input.output.empty() ? input.node : input.output);
    if (!is_wrong_as_meant_) placed.culprits[0] = source;
  }
  if (consumer.taken) consumer.taken = count ? std::optional(*consumer.taken + *count) : count;
}

void EdgeCheck::check_dtypes(const Flow& flow, const Consumer& consumer) {
  if (!consumer.taken) return;
  for (const NodePorts& to : consumer.ports) {
    std::uint64_t slot = *consumer.taken;
    std::uint64_t port = flow.range.first;
    const std::uint64_t end = std::min(to.inputs.size(), slot + flow.range.count);
    while (slot < end) {
      const Ports::Run& given = flow.ports.run_at(port);
      const Ports::Run& needed = to.inputs.run_at(slot);
      if (!needed.port.takes(given.port)) {
        report_dtypes(flow, given.port, consumer, to, needed.port);
        break;
      }
      const std::uint64_t step = std::min(given.end - port, needed.end - slot);
      slot += step;
      port += step;
      if (slot < end && !budget_.spend(1)) return;
    }
  }
}

void EdgeCheck::report_dtypes(const Flow& flow, Port given, const Consumer& consumer,
                              const NodePorts& to, Port needed) {
  const bool is_as_meant = &to == consumer.ports.begin();
  is_wrong_as_meant_ = is_wrong_as_meant_ || (is_as_meant && flow.is_as_meant);
  const ReleaseSet releases = flow.releases & to.releases;
  if (releases.none()) return;
  Layout::PlacedFault& placed = fail(
      consumer, Rule::kEdgeDType,
      "needs " + needed.text() + ", and gets " + given.text() + " from " + source_text(flow.source),
      releases);
  if (is_wrong_as_meant_) return;
  placed.culprits = {flow.is_as_meant ? kNoNodeId : flow.source,
                     is_as_meant ? kNoNodeId : consumer.node};
}

void EdgeCheck::check_count(const Consumer& consumer) {
  if (!consumer.taken) return;
  for (const NodePorts& ports : consumer.ports) {
    if (ports.inputs.size() == *consumer.taken) continue;
    Layout::PlacedFault& placed = fail(consumer, Rule::kInputs, {}, ports.releases);
    placed.fault.message = (consumer.node == kNoNodeId ? "the number of tensors in a 'ret' is "
                                                       : "the number of data inputs is ") +
                           std::to_string(*consumer.taken) + ", not " +
                           std::to_string(ports.inputs.size());
    if (consumer.ports[0].inputs.size() == *consumer.taken) placed.culprits[0] = consumer.node;
  }
}

std::string EdgeCheck::source_text(NodeId source) const {
  if (source == kNoNodeId) return "an argument";
  return "a " + in_quotes(layout_.nodes[source].kind->meaning->name);
}

}  // namespace ophist::detail
