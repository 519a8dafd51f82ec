// Following the inputs of nodes, and the returns of functions, to the tensors that they name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "model/check/layout.hpp"
#include "model/check/names.hpp"

namespace ophist::detail {

class EdgeCheck {
 public:
  EdgeCheck(Layout& layout, const BodyNames& names, const ReleaseSet& all, Budget& budget)
      : layout_(layout), names_(names), all_(all), budget_(budget) {}

  /// Adds to the layout the sources of the body's nodes and results, the roots that it returns, and
  /// the faults. Its nodes have their kinds and room for their sources, and `names` has its
  /// function's arguments and then its nodes.
  void check(std::size_t body);

 private:
  // What takes tensors: a node, or one output of the function.
  struct Consumer {
    NodeId node;
    Slice<NodePorts> ports;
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

  [[nodiscard]] NodeId node_at(std::uint32_t place) const {
    return body_->first + place - argument_count_;
  }
  template <bool InFunction>
  bool follow_body();
  void follow_inputs(NodeId node, Source* sources);
  Source follow_result(Blob output, std::string_view text);
  void follow_control_results(Blob controls);
  Source follow_control(std::string_view name, std::uint32_t place, Consumer& consumer);
  Source follow_data(const InputName& input, std::uint32_t place, Consumer& consumer);
  void follow_argument(const InputName& input, Blob argument, Consumer& consumer);
  void follow_output(const InputName& input, NodeId source, Consumer& consumer);
  [[nodiscard]] std::uint32_t output_index(const InputName& input, NodeId source) const;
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
  Layout::Body* body_ = nullptr;
  bool in_function_ = false;
  Blob arguments_ = {};
  std::uint32_t argument_count_ = 0;
  Ports argument_ports_;  // Of the argument at hand.
  // The edge at hand is wrong even with the ports that were meant.
  bool is_wrong_as_meant_ = false;
};

}  // namespace ophist::detail
