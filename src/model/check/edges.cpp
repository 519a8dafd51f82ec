#include "model/check/edges.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "model/check/cycles.hpp"
#include "model/find_entry.hpp"
#include "ops/access.hpp"

namespace ophist::detail {
namespace {

OPHIST_INLINE bool is_list_arg(Arg arg) {
  const Blob record = Access::blob(arg);
  return (record[OPHIST_SLOT(kArg, number_attr)] | record[OPHIST_SLOT(kArg, type_list_attr)]) != 0;
}

// As in PortSummary, for an arg that is one tensor. Otherwise 0.
OPHIST_INLINE std::uint32_t plain_arg_code(Blob arg) {
  const Cell dtype = arg[OPHIST_SLOT(kArg, type)];
  if (dtype >= kSpelt || is_list_arg(Access::view<Arg>(arg))) return 0;
  return PortSummary::code_of({static_cast<DType>(dtype), arg[OPHIST_SLOT(kArg, is_ref)] != 0});
}

}  // namespace

void EdgeCheck::check(std::size_t body) {
  body_index_ = body;
  body_ = &layout_.bodies[body];
  arguments_ = body_->function.signature().inputs();
  const Blob nodes = Access::blob(body_->nodes);
  bool is_in_order = true;  // Each node comes after its sources, so there is no cycle.
  for (NodeId node = body_->first, end = body_->end(); node < end; ++node) {
    const Blob inputs = nodes.at(nodes.item(node - body_->first)).child(OPHIST_SLOT(kNode, input));
    Layout::NodeRecord& record = layout_.nodes[node];
    record.first_source = static_cast<std::uint32_t>(layout_.sources.size());
    if (!follow_plain_inputs(record.kind->summary, inputs)) {
      layout_.sources.set_size(record.first_source);
      follow_inputs(node, inputs);
    }
    for (std::size_t i = record.first_source; i < layout_.sources.size(); ++i) {
      is_in_order &= layout_.sources[i] < node;
    }
  }
  if (body_->end() < layout_.nodes.size()) {
    layout_.nodes[body_->end()].first_source = static_cast<std::uint32_t>(layout_.sources.size());
  }
  if (body_->function) follow_returns();
  if (!is_in_order) find_cycles(layout_, body, all_);
}

OPHIST_INLINE EdgeCheck::PlainSource EdgeCheck::plain_source(Blob text) const {
  const std::uint32_t place = names_.find(text.ref);
  if (place < arguments_.size()) {
    const Blob arguments = Access::blob(arguments_);
    return {plain_arg_code(arguments.at(arguments.item(place)))};
  }
  if (!body_->function) {
    if (place == BodyNames::kAbsent) return {};
    return {layout_.nodes[place].kind->summary.first_output, place};
  }
  std::string_view name = text.text();
  if (!ends_with(name, ":0")) return {};
  name.remove_suffix(2);
  const std::size_t colon = std::min(name.rfind(':'), name.size());
  const std::uint32_t source = names_.find(name.substr(0, colon));
  if (source == BodyNames::kAbsent || source < arguments_.size() || colon == name.size()) return {};
  const PortSummary& summary = layout_.nodes[node_at(source)].kind->summary;
  if (!same_bytes(name.substr(colon + 1), summary.first_output_name)) return {};
  return {summary.first_output, node_at(source)};
}

// A shortcut for follow_inputs(), where each input is plain and is just what the node takes.
// If it returns false, it may have added some of the sources.
OPHIST_INLINE bool EdgeCheck::follow_plain_inputs(const PortSummary& summary, Blob inputs) {
  const std::size_t size = inputs.size();
  if (summary.input_count != size || size > summary.first_inputs.size()) return false;
  for (std::size_t i = 0; i < size; ++i) {
    const PlainSource source = plain_source(inputs.at(inputs.item(i)));
    if (source.code != summary.first_inputs[i]) return false;
    if (source.node != kNoNodeId) layout_.sources.push(source.node);
  }
  return true;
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

void EdgeCheck::follow_inputs(NodeId node, Blob inputs) {
  Consumer consumer{node, layout_.nodes[node].kind->ports, layout_.sources};
  bool has_control = false;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Blob text = inputs.at(inputs.item(i));
    // Many inputs are just a name, which needs no taking apart.
    InputName input{text.text(), {}};
    std::uint32_t place = names_.find(text.ref);
    if (place == BodyNames::kAbsent) {
      input =
          body_->function ? InputName::in_function(text.text()) : InputName::in_graph(text.text());
      place = names_.find(input.node);
    }
    if (input.is_control) {
      has_control = true;
      follow_control(input, place, consumer);
      continue;
    }
    if (has_control) fail(consumer, Rule::kInputs, "for data comes after a control input", all_);
    follow_data(input, place, consumer);
  }
  check_count(consumer);
}

void EdgeCheck::follow_return(Arg output, Blob text) {
  const PlainSource plain = plain_source(text);
  if (plain.code != 0 && plain.code == plain_arg_code(Access::blob(output))) {
    if (plain.node != kNoNodeId) layout_.roots.push(plain.node);
    return;
  }
  std::vector<NodePorts> wanted;
  if (!is_list_arg(output)) {
    wanted.emplace_back().releases = all_;
    wanted[0].inputs.add({output.type().code(), false}, 1);
  }
  Consumer consumer{kNoNodeId, wanted, layout_.roots};
  if (text.ref == 0) {
    fail(consumer, Rule::kReturn, "has no 'ret'", all_, output.name());
    return;
  }
  InputName input = InputName::in_function(text.text());
  if (input.is_control) input.node = text.text();
  follow_data(input, names_.find(input.node), consumer);
  check_count(consumer);
}

void EdgeCheck::follow_returns() {
  const Blob rets = Access::blob(body_->function.rets());
  for (const Arg output : body_->function.signature().outputs()) {
    follow_return(output, find_entry(rets, output.name()).child(OPHIST_SLOT(kNamedString, value)));
  }
  for (const NamedString control : body_->function.control_rets()) {
    const std::uint32_t place = names_.find(control.value());
    if (place == BodyNames::kAbsent) {
      fail({kNoNodeId, {}, layout_.roots}, Rule::kReturn,
           "for control names a node that is not there", all_, control.value())
          .fault.severity = kOnlyServingAccepts;
    } else if (place >= arguments_.size()) {
      layout_.roots.push(node_at(place));
    }
  }
}

void EdgeCheck::follow_control(const InputName& input, std::uint32_t place, Consumer& consumer) {
  if (place == BodyNames::kAbsent) {
    const bool has_port = input.node.find(':') != std::string_view::npos;
    fail(consumer, Rule::kInputs,
         has_port ? "for control names a port" : "names a node that is not there", all_,
         input.node);
  } else if (place >= arguments_.size()) {
    consumer.sources.push(node_at(place));
  }
}

void EdgeCheck::follow_data(const InputName& input, std::uint32_t place, Consumer& consumer) {
  is_wrong_as_meant_ = false;
  if (place == BodyNames::kAbsent) {
    fail(consumer, Rule::kInputs, "names a node that is not there", all_, input.node);
    consumer.taken.reset();
  } else if (place < arguments_.size()) {
    follow_argument(input, arguments_[place], consumer);
  } else {
    follow_output(input, node_at(place), consumer);
  }
}

void EdgeCheck::follow_argument(const InputName& input, Arg argument, Consumer& consumer) {
  const bool is_list = is_list_arg(argument);
  if (!input.output.empty() || (!is_list && input.index != 0)) {
    fail(consumer, Rule::kInputs, "names a part that an argument lacks", all_, input.node);
  }
  if (is_list && !input.has_index) consumer.taken.reset();
  if (!consumer.taken) return;
  argument_ports_.clear();
  argument_ports_.add({argument.type().code(), argument.is_ref()}, 1);
  check_dtypes({kNoNodeId, argument_ports_, {0, 1}, all_, true}, consumer);
  ++*consumer.taken;
}

std::optional<PortRange> EdgeCheck::range_of(const InputName& input, const NodePorts& ports) const {
  const std::optional<PortRange> whole =
      body_->function ? ports.output(input.output) : PortRange{0, ports.outputs.size()};
  if (!whole || (body_->function && !input.has_index)) return whole;
  if (input.index >= whole->count) return std::nullopt;
  return PortRange{whole->first + input.index, 1};
}

void EdgeCheck::follow_output(const InputName& input, NodeId source, Consumer& consumer) {
  consumer.sources.push(source);
  const std::vector<NodePorts>& offered = layout_.nodes[source].kind->ports;
  std::optional<std::uint64_t> count;
  if (!body_->function || input.has_index) count = 1;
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
  const bool is_as_meant = &to == consumer.ports.data();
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
