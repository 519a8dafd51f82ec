// Where the tensors of a graph come from, across the calls of its functions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/name_index.hpp"
#include "ophist/graph.hpp"
#include "ophist/store.hpp"

namespace ophist::detail {

/// The top level of a graph, or the body of a function.
struct FlowBody {
  Function function;  ///< Absent for the top level.
  List<Node> nodes;
  NameIndex places;  ///< Of its nodes, and after those of its function's arguments.

  /// Takes apart an input of one of its nodes.
  [[nodiscard]] InputName read(std::string_view input) const {
    return function ? InputName::in_function(input) : InputName::in_graph(input);
  }
};

using FlowKey = std::pair<std::uint64_t, std::size_t>;

/// An output of a node, or an argument of a function. It is false if it could not be found.
struct FlowTensor {
  const FlowBody* body = nullptr;
  Node node;              ///< Absent for an argument.
  std::size_t index = 0;  ///< Among the node's outputs, or among the arguments.

  explicit operator bool() const { return body != nullptr; }
  /// The same for two that are one tensor, and different for all others in the graph.
  [[nodiscard]] FlowKey key() const;
};

/// Which calls of a function to take as all of its calls.
enum class Callers {
  kControlFlow,  ///< Only a branch or a loop, since a user of Python may call any other function.
  kInModel,
};

/// It indexes a body, and the calls, when it is first asked about them.
class DataFlow {
 public:
  /// `releases` tells where each named output of an op is.
  DataFlow(const Store& releases, Graph graph) : releases_(releases), graph_(graph) {}

  [[nodiscard]] Graph graph() const { return graph_; }
  /// The top level if `function` is absent.
  const FlowBody& body(Function function);
  /// The top level, and then each function.
  std::vector<const FlowBody*> bodies();

  /// What `node` of `body` reads as its data input with that index.
  FlowTensor input(const FlowBody& body, Node node, std::size_t index);
  /// The tensor that `text` names in `body`.
  FlowTensor find(const FlowBody& body, std::string_view text);

  /// The tensors, one step back, of which `tensor` is a copy: the input of an Identity, what each
  /// call passes as an argument, or what a function returns. Empty if there may be any other.
  std::vector<FlowTensor> originals(const FlowTensor& tensor, Callers callers);

 private:
  struct Call {
    const FlowBody* body;
    Node node;
  };

  Function function(std::string_view name);
  std::optional<std::size_t> output_index(Node node, const InputName& name);
  const std::vector<Call>& calls_of(Function function);
  FlowTensor passed_by(const Call& call, const FlowTensor& argument, Callers callers);
  FlowTensor original_of_output(const FlowTensor& output);
  FlowTensor returned(Function function, std::size_t index);
  bool keeps_through_loop(Node loop, std::size_t index);

  const Store& releases_;
  Graph graph_;
  std::optional<NameIndex> functions_;
  std::unordered_map<std::uint32_t, FlowBody> bodies_;  // By the function's record.
  std::optional<std::unordered_map<std::string_view, std::vector<Call>>> calls_;  // By callee.
};

}  // namespace ophist::detail
