// Following the inputs of nodes, and the returns of functions, to the tensors that they name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/check/layout.hpp"
#include "model/check/names.hpp"

namespace ophist::detail {

class EdgeCheck {
 public:
  EdgeCheck(Layout& layout, const BodyNames& names, const ReleaseSet& all, Budget& budget)
      : layout_(layout), names_(names), all_(all), budget_(budget) {}

  /// Adds to the layout the sources of the body's nodes, the roots that it returns, and the faults.
  /// Its nodes have their kinds, and `names` has its function's arguments and then its nodes.
  void check(std::size_t body);

 private:
  // What takes tensors: a node, or one output of the function.
  struct Consumer {
    NodeId node;
    const std::vector<NodePorts>& ports;
    Buffer<NodeId, 16>& sources;
    // How many tensors it has been given. Empty once a list of unknown length is among them.
    std::optional<std::uint64_t> taken = 0;
  };

  // Some tensors on their way to a consumer, in the releases that agree on them.
  struct Flow {
    NodeId source;
    const Ports& ports;
    PortRange range;
    const ReleaseSet& releases;
    bool is_as_meant;
  };

  // Where an input leads, if it is a whole argument or a node's first output.
  struct PlainSource {
    std::uint32_t code = 0;  // As in PortSummary. 0 if the input is anything else.
    NodeId node = kNoNodeId;
  };

  [[nodiscard]] PlainSource plain_source(Blob text) const;
  bool follow_plain_inputs(const PortSummary& summary, Blob inputs);
  void follow_inputs(NodeId node, Blob inputs);
  void follow_return(Arg output, Blob text);
  void follow_returns();
  [[nodiscard]] NodeId node_at(std::uint32_t place) const {
    return body_->first + place - static_cast<NodeId>(arguments_.size());
  }
  void follow_control(const InputName& input, std::uint32_t place, Consumer& consumer);
  void follow_data(const InputName& input, std::uint32_t place, Consumer& consumer);
  void follow_argument(const InputName& input, Arg argument, Consumer& consumer);
  void follow_output(const InputName& input, NodeId source, Consumer& consumer);
  [[nodiscard]] std::optional<PortRange> range_of(const InputName& input,
                                                  const NodePorts& ports) const;
  void check_dtypes(const Flow& flow, const Consumer& consumer);
  void report_dtypes(const Flow& flow, Port given, const Consumer& consumer, const NodePorts& to,
                     Port needed);
  void check_count(const Consumer& consumer);
  [[nodiscard]] std::string source_text(NodeId source) const;
  OPHIST_COLD Layout::PlacedFault& fail(const Consumer& consumer, Rule rule,
                                        const std::string& complaint, const ReleaseSet& releases,
                                        std::string_view example = {});

  Layout& layout_;

  const BodyNames& names_;
  const ReleaseSet& all_;
  Budget& budget_;
  std::size_t body_index_ = 0;
  const Layout::Body* body_ = nullptr;
  List<Arg> arguments_;
  Ports argument_ports_;
  bool is_wrong_as_meant_ =
      false;  // The edge at hand is wrong even with the ports that were meant.
};

}  // namespace ophist::detail
