#include "model/check/edges.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/strings.hpp"

namespace ophist::detail {
namespace {

bool is_list_arg(Arg arg) { return !arg.number_attr().empty() || !arg.type_list_attr().empty(); }

}  // namespace

EdgeCheck::EdgeCheck(Layout& layout, std::size_t body, const BodyNames& names,
                     const ReleaseSet& all, Budget& budget)
    : layout_(layout),
      body_index_(body),
      body_(layout.bodies[body]),
      names_(names),
      all_(all),
      budget_(budget),
      arguments_(body_.function.signature().inputs()) {}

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
  layout_.nodes[node].first_source = static_cast<std::uint32_t>(layout_.sources.size());
  Consumer consumer{node, layout_.nodes[node].kind->ports, layout_.sources};
  bool has_control = false;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Blob text = inputs.at(inputs.item(i));
    // Many inputs are just a name, which needs no taking apart.
    InputName input{text.text(), {}};
    std::uint32_t place = names_.find(text.ref);
    if (place == BodyNames::kAbsent) {
      input =
          body_.function ? InputName::in_function(text.text()) : InputName::in_graph(text.text());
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

void EdgeCheck::follow_returns() {
  std::vector<NodePorts> wanted;
  for (const Arg output : body_.function.signature().outputs()) {
    wanted.resize(is_list_arg(output) ? 0 : 1);
    if (!wanted.empty()) {
      wanted[0].releases = all_;
      wanted[0].inputs.clear();
      wanted[0].inputs.add({output.type().code(), false}, 1);
    }
    Consumer consumer{kNoNodeId, wanted, body_.roots};
    const std::string_view text = body_.function.ret(output.name());
    if (text.empty()) {
      fail(consumer, Rule::kReturn, "has no 'ret'", all_, output.name());
      continue;
    }
    InputName input = InputName::in_function(text);
    if (input.is_control) input.node = text;
    follow_data(input, names_.find(input.node), consumer);
    check_count(consumer);
  }
  for (const NamedString control : body_.function.control_rets()) {
    const std::uint32_t place = names_.find(control.value());
    if (place == BodyNames::kAbsent) {
      fail({kNoNodeId, wanted, body_.roots}, Rule::kReturn,
           "for control names a node that is not there", all_, control.value())
          .fault.severity = kOnlyServingAccepts;
    } else if (place >= arguments_.size()) {
      body_.roots.push_back(body_.first + place - static_cast<NodeId>(arguments_.size()));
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
    consumer.sources.push_back(body_.first + place - static_cast<NodeId>(arguments_.size()));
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
    follow_output(input, body_.first + place - static_cast<NodeId>(arguments_.size()), consumer);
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
      body_.function ? ports.output(input.output) : PortRange{0, ports.outputs.size()};
  if (!whole || (body_.function && !input.has_index)) return whole;
  if (input.index >= whole->count) return std::nullopt;
  return PortRange{whole->first + input.index, 1};
}

void EdgeCheck::follow_output(const InputName& input, NodeId source, Consumer& consumer) {
  consumer.sources.push_back(source);
  const std::vector<NodePorts>& offered = layout_.nodes[source].kind->ports;
  std::optional<std::uint64_t> count;
  if (!body_.function || input.has_index) count = 1;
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
    const bool is_as_meant = &to == consumer.ports.data();
    std::uint64_t slot = *consumer.taken;
    std::uint64_t port = flow.range.first;
    const std::uint64_t end = std::min(to.inputs.size(), slot + flow.range.count);
    while (slot < end) {
      const Ports::Run& given = flow.ports.run_at(port);
      const Ports::Run& needed = to.inputs.run_at(slot);
      if (needed.port.takes(given.port)) {
        const std::uint64_t step = std::min(given.end - port, needed.end - slot);
        slot += step;
        port += step;
        if (slot >= end || budget_.spend(1)) continue;
        break;
      }
      is_wrong_as_meant_ = is_wrong_as_meant_ || (is_as_meant && flow.is_as_meant);
      if ((flow.releases & to.releases).none()) break;
      Layout::PlacedFault& placed =
          fail(consumer, Rule::kEdgeDType,
               "needs " + needed.port.text() + ", and gets " + given.port.text() + " from " +
                   source_text(flow.source),
               flow.releases & to.releases);
      if (!is_wrong_as_meant_) {
        placed.culprits = {flow.is_as_meant ? kNoNodeId : flow.source,
                           is_as_meant ? kNoNodeId : consumer.node};
      }
      break;
    }
  }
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

// Depth first, with a stack of its own: a path may be a million nodes long.
void find_cycles(Layout& layout, std::size_t body_index, const ReleaseSet& all) {
  enum class State : std::uint8_t { kNew, kOnPath, kDone };
  struct Step {
    NodeId node;
    std::size_t next_source;
  };
  const Layout::Body& body = layout.bodies[body_index];
  std::vector<State> states(body.nodes.size(), State::kNew);
  std::vector<Step> path;
  const auto enter = [&](NodeId node) {
    states[node - body.first] = State::kOnPath;
    path.push_back({node, layout.first_source(node)});
  };
  for (NodeId root = body.first; root < body.end(); ++root) {
    if (states[root - body.first] == State::kNew) enter(root);
    while (!path.empty()) {
      const NodeId node = path.back().node;
      if (path.back().next_source == layout.first_source(node + 1)) {
        states[node - body.first] = State::kDone;
        path.pop_back();
        continue;
      }
      const NodeId source = layout.sources[path.back().next_source++];
      const State state = states[source - body.first];
      if (state == State::kDone ||
          (layout.role(source) == Role::kNextIteration && layout.role(node) == Role::kMerge)) {
        continue;
      }
      if (state == State::kNew) {
        enter(source);
      } else {
        layout.faults.push_back({body_index, node,
                                 Fault(Rule::kCycle, kUnbuildable, all,
                                       "the node is on a cycle that has no edge from a "
                                       "NextIteration into a Merge")});
      }
    }
  }
}

}  // namespace ophist::detail
