// A shortcut for EdgeCheck. It follows the inputs that are written in the usual way, name one
// tensor that is the same in every release, and are just what their reader takes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "model/check/layout.hpp"
#include "model/check/names.hpp"
#include "model/input_name.hpp"

namespace ophist::detail {

/// It holds copies of what it needs of the body, so that the compiler can keep them in registers.
/// Where a call returns false it has reported nothing, and the general check has to be made.
template <bool InFunction>
class UsualEdges {
 public:
  UsualEdges(const Layout& layout, const Layout::Body& body, Blob arguments, const BodyNames& names)
      : names_(names.places()),
        nodes_(layout.nodes.data()),
        arguments_(arguments),
        argument_count_(InFunction ? static_cast<std::uint32_t>(arguments.size()) : 0),
        first_(body.first) {}

  /// Writes a source for each of the node's inputs.
  OPHIST_INLINE bool follow_inputs(NodeId node, Source* sources) {
    const Layout::NodeRecord& record = nodes_[node];
    const NodePorts* const ports = record.kind->only_ports;
    const std::size_t count = record.sources.size;
    if (ports == nullptr || count < ports->inputs.size()) return false;
    const std::uint64_t data_count = ports->inputs.size();
    const Blob inputs = arguments_.at(record.node).child(OPHIST_SLOT(kNode, input));
    for (std::size_t i = 0; i < count; ++i) {
      const Blob text = inputs.at(inputs.item(i));
      Source source = kNoSource;
      const bool is_usual = i < data_count
                                ? follow_data(text, node, ports->inputs.run_at(i).port, source)
                                : follow_control(text.text(), node, source);
      if (!is_usual) return false;
      sources[i] = source;
      if (OPHIST_UNLIKELY(source.node + 1 > node)) is_in_order_ = false;  // kNoNodeId gives 0.
    }
    return true;
  }

  /// Whether each source that follow_inputs() has written comes before its reader.
  [[nodiscard]] bool is_in_order() const { return is_in_order_; }

  /// For a result of the function, `reader` is the end of the body.
  OPHIST_INLINE bool follow_data(Blob text, NodeId reader, Port needed, Source& source) const {
    const std::uint32_t place = names_.find(text.ref);
    if (place < argument_count_) {
      const Blob argument = arguments_.at(arguments_.item(place));
      source = {kNoNodeId, place};
      return !is_list_arg(argument) && needed.takes(port_of_arg(argument));
    }
    if (place != BodyNames::kAbsent) {
      if (InFunction) return false;
      source = {node_at(place), 0};
      const bool is_same = nodes_[source.node].kind->first_dtype == needed.dtype;
      return OPHIST_LIKELY(is_same && !needed.is_ref) || gives(source, {}, needed);
    }
    const InputName input = split_input_name(text.text(), InFunction);
    source = {node_named(input.node, reader), input.index};
    return input.has_index && source.node != kNoNodeId && gives(source, input.output, needed);
  }

 private:
  [[nodiscard]] NodeId node_at(std::uint32_t place) const {
    return first_ + place - argument_count_;
  }

  // It is often the node before the reader, and comparing with that is quicker than hashing.
  [[nodiscard]] OPHIST_INLINE NodeId node_named(std::string_view name, NodeId reader) const {
    const Blob before = arguments_.at(reader == first_ ? 0 : nodes_[reader - 1].node)
                            .child(OPHIST_SLOT(kNode, name));
    const bool is_before = before.ref != 0 && same_bytes(before.text(), name);
    const std::uint32_t place = is_before ? names_.find(before.ref) : names_.find(name);
    return place == BodyNames::kAbsent || place < argument_count_ ? kNoNodeId : node_at(place);
  }

  [[nodiscard]] OPHIST_INLINE bool gives(Source source, std::string_view output,
                                         Port needed) const {
    const NodePorts* const ports = nodes_[source.node].kind->only_ports;
    if (ports == nullptr) return false;
    const bool is_there = InFunction
                              ? source.index < ports->first_output_end &&
                                    same_bytes(output, ports->definition->first_output_name())
                              : source.index < ports->outputs.size();
    return is_there && needed.takes(ports->outputs.run_at(source.index).port);
  }

  OPHIST_INLINE bool follow_control(std::string_view text, NodeId reader, Source& source) const {
    if (!starts_with(text, "^")) return false;
    source = {node_named(text.substr(1), reader), Source::kNoTensor};
    return source.node != kNoNodeId;
  }

  BodyNames::Places names_;
  const Layout::NodeRecord* nodes_;
  Blob arguments_;
  std::uint32_t argument_count_;
  NodeId first_;
  bool is_in_order_ = true;
};

}  // namespace ophist::detail
