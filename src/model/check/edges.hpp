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

/// For one body, whose nodes are all in the layout. `names` has its function's arguments, and then
/// its nodes.
class EdgeCheck {
 public:
  EdgeCheck(Layout& layout, std::size_t body, const BodyNames& names, const ReleaseSet& all,
            Budget& budget);

  /// Adds the node's sources to the layout. It must be called for each node in turn.
  void follow_inputs(NodeId node, Blob inputs);
  /// Adds the nodes that the function returns to its roots.
  void follow_returns();

 private:
  // What takes tensors: a node, or one output of the function.
  struct Consumer {
    NodeId node;
    const std::vector<NodePorts>& ports;
    std::vector<NodeId>& sources;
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

  void follow_control(const InputName& input, std::uint32_t place, Consumer& consumer);
  void follow_data(const InputName& input, std::uint32_t place, Consumer& consumer);
  void follow_argument(const InputName& input, Arg argument, Consumer& consumer);
  void follow_output(const InputName& input, NodeId source, Consumer& consumer);
  [[nodiscard]] std::optional<PortRange> range_of(const InputName& input,
                                                  const NodePorts& ports) const;
  void check_dtypes(const Flow& flow, const Consumer& consumer);
  void check_count(const Consumer& consumer);
  [[nodiscard]] std::string source_text(NodeId source) const;
  OPHIST_COLD Layout::PlacedFault& fail(const Consumer& consumer, Rule rule,
                                        const std::string& complaint, const ReleaseSet& releases,
                                        std::string_view example = {});

  Layout& layout_;
  std::size_t body_index_;
  Layout::Body& body_;
  const BodyNames& names_;
  const ReleaseSet& all_;
  Budget& budget_;
  List<Arg> arguments_;
  Ports argument_ports_;
  bool is_wrong_as_meant_ =
      false;  // The edge at hand is wrong even with the ports that were meant.
};

/// Adds a fault for one node of each cycle that a search of the body comes upon. There is none just
/// when every cycle has an edge from a NextIteration into a Merge.
void find_cycles(Layout& layout, std::size_t body, const ReleaseSet& all);

}  // namespace ophist::detail
