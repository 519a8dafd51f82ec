#include "model/check/entries.hpp"

#include <algorithm>

#include "base/errors.hpp"

namespace ophist::detail {
namespace {

class TensorFinder {
 public:
  TensorFinder(const BodyNames& names, const ReleaseSet& all, Layout& layout)
      : names_(names), all_(all), layout_(layout) {}

  // `user` is what gives the name, for a message.
  void add(std::string_view text, const std::string& user, std::vector<NodeId>& nodes) {
    if (text.empty()) return;
    const InputName name = InputName::in_graph(text);
    const NodeId node = names_.find(name.node);
    const bool has_node = node != BodyNames::kAbsent;
    if (has_node) nodes.push_back(node);
    if (has_node && (!name.has_index || has_output(node, name.index))) return;
    layout_.faults.push_back(
        {Layout::kTopLevel, kNoNodeId,
         Fault(Rule::kSignature, kUnbuildable, all_,
               user + " names " + in_quotes(text) + ", which is not in the graph")});
  }

  void add(TensorInfo tensor, const std::string& user, std::vector<NodeId>& nodes) {
    for (const std::string_view name : {tensor.name(), tensor.sparse_values(),
                                        tensor.sparse_indices(), tensor.sparse_dense_shape()}) {
      add(name, user, nodes);
    }
    for (const TensorInfo component : tensor.components()) add(component, user, nodes);
  }

 private:
  [[nodiscard]] bool has_output(NodeId node, std::uint32_t index) const {
    const std::vector<NodePorts>& ports = layout_.nodes[node].kind->ports;
    return ports.empty() || index < ports[0].outputs.size();
  }

  const BodyNames& names_;
  const ReleaseSet& all_;
  Layout& layout_;
};

}  // namespace

std::vector<EntryPoint> find_entry_points(MetaGraph meta_graph,
                                          const std::vector<std::string>& wanted,
                                          const BodyNames& names, const ReleaseSet& all,
                                          Layout& layout) {
  TensorFinder finder(names, all, layout);
  std::vector<EntryPoint> entries(2);
  finder.add(meta_graph.restore_op(), "the restore op", entries[0].fetches);
  finder.add(meta_graph.filename_tensor(), "the saver", entries[0].feeds);
  finder.add(meta_graph.init_op(), "the init op", entries[1].fetches);
  for (const Signature signature : meta_graph.signatures()) {
    const bool is_wanted =
        wanted.empty() || std::find(wanted.begin(), wanted.end(), signature.name()) != wanted.end();
    if (!signature.is_callable() || !is_wanted) continue;
    EntryPoint& entry = entries.emplace_back();
    entry.signature = signature.name();
    const std::string user = "signature " + in_quotes(signature.name());
    for (const NamedTensor input : signature.inputs())
      finder.add(input.tensor(), user, entry.feeds);
    for (const NamedTensor output : signature.outputs()) {
      finder.add(output.tensor(), user, entry.fetches);
    }
  }
  return entries;
}

}  // namespace ophist::detail
