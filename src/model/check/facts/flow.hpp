// Where the tensors of a graph come from, across the calls of its functions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "model/check/layout.hpp"

namespace ophist::detail {

/// An output of a node, or an argument of a function. It is false if it could not be found.
struct FlowTensor {
  std::uint32_t body = 0;
  NodeId node = kNoNodeId;                  ///< kNoNodeId for an argument.
  std::uint32_t index = Source::kNoTensor;  ///< Among the node's outputs, or among the arguments.

  explicit operator bool() const { return index != Source::kNoTensor; }
  [[nodiscard]] bool is_argument() const { return node == kNoNodeId; }
  /// The same for two that are one tensor, and different for all others in the graph.
  [[nodiscard]] std::uint64_t key() const {
    // Bodies are counted down from the top, which the numbers of nodes never come near.
    return std::uint64_t{is_argument() ? ~body : node} << 32U | index;
  }
};

/// Which calls of a function to take as all of its calls.
enum class Callers {
  kControlFlow,  ///< Only a branch or a loop, since a user of Python may call any other function.
  kInModel,
};

/// How an op hands tensors on unchanged.
enum class Handing : std::uint8_t { kNone, kFirstInput, kEachInput, kCall, kBranch, kLoop };

Handing handing_of(const Meaning& meaning);

class DataFlow {
 public:
  /// All the bodies of `layout` are wired.
  DataFlow(const Layout& layout, const Meanings& meanings) : layout_(layout), meanings_(meanings) {}

  [[nodiscard]] const Layout& layout() const { return layout_; }

  /// What the node that gives `output` reads as its input with that index.
  [[nodiscard]] FlowTensor input(const FlowTensor& output, std::size_t index) const {
    return tensor_in(output.body, layout_.sources_of(output.node), index);
  }
  /// The op of the node that gives `tensor`. Empty if no node does.
  [[nodiscard]] std::string_view op_of(const FlowTensor& tensor) const;

  /// The tensor, one step back, of which `output` is a copy: the input of an Identity, say, or what
  /// a function returns. `handing` is that of the node's op.
  [[nodiscard]] FlowTensor original(const FlowTensor& output, Handing handing) const;
  /// What each call passes as `argument`. Empty if it may be anything else.
  std::vector<FlowTensor> passed_as(const FlowTensor& argument, Callers callers);

 private:
  // A call in the list of those of one function.
  struct Link {
    std::uint32_t caller;  // The body that it is in.
    std::uint32_t next;
  };

  static constexpr std::uint32_t kNoCall = ~std::uint32_t{0};

  static FlowTensor tensor_in(std::uint32_t body, Slice<Source> sources, std::size_t index) {
    if (index >= sources.size()) return {};
    return {body, sources[index].node, sources[index].index};
  }

  void link_calls();
  [[nodiscard]] FlowTensor passed_by(std::uint32_t call, std::uint32_t index,
                                     Callers callers) const;
  [[nodiscard]] std::size_t function_in(NodeId node, std::string_view attr) const;
  [[nodiscard]] FlowTensor returned(std::size_t function, std::size_t index) const;
  [[nodiscard]] bool keeps_through_loop(NodeId loop, std::size_t index) const;

  const Layout& layout_;
  const Meanings& meanings_;
  // These two are filled when an argument is first asked about.
  std::vector<std::uint32_t> first_calls_;  // By the body that is called.
  std::vector<Link> links_;                 // By call.
};

}  // namespace ophist::detail
