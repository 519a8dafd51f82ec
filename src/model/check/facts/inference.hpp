// The shapes of tensors and the values of small ones, where the model states or implies them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/arena.hpp"
#include "model/check/facts/flow.hpp"
#include "model/check/facts/known_tensor.hpp"
#include "model/check/number_map.hpp"

namespace ophist::detail {

namespace shapes {
struct Subject;
using Apply = KnownTensor (*)(const Subject&);
}  // namespace shapes

/// What the model itself says of a shape: `_output_shapes` or `_input_shapes`. It may be absent.
Shape stated_shape(Function function, std::size_t argument);

inline Shape stated_shape(const Layout& layout, const FlowTensor& tensor) {
  if (tensor.is_argument()) return stated_shape(layout.bodies[tensor.body].function, tensor.index);
  const Blob shapes{layout.block, layout.nodes[tensor.node].stated_shapes};
  return Access::view<Shape>(shapes.child(tensor.index));
}

/// It works backwards from the tensor that it is asked about, and visits each tensor once. What it
/// returns is valid while it lives.
class Inference {
 public:
  /// `producer` is the graph's GraphDef version.
  Inference(DataFlow& flow, Callers callers, std::int32_t producer)
      : flow_(flow), layout_(flow.layout()), callers_(callers), producer_(producer) {}

  /// For the handle of a variable, the shape is that of the variable.
  const KnownTensor& of(const FlowTensor& tensor) {
    if (!tensor || depth_ == kDeepestTrace) return nothing_;
    const bool is_by_node = tensor.index == 0 && tensor.node < first_outputs_.size();
    const std::uint32_t place = is_by_node ? first_outputs_[tensor.node] : kNotVisited;
    return place != kNotVisited ? *known_[place] : visit(tensor);
  }
  /// The same for a data input of the node that gives `output`.
  const KnownTensor& of_input(const FlowTensor& output, std::size_t index) {
    return of(flow_.input(output, index));
  }

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] std::int32_t producer() const { return producer_; }
  Arena& arena() { return arena_; }

 private:
  // Bounds the stack. A trace seldom comes near it, since a convolution's filter ends one.
  static constexpr int kDeepestTrace = 100;
  static constexpr std::uint32_t kNotVisited = 0;

  // How the outputs of one kind of node are worked out.
  struct Method {
    bool is_known = false;
    bool gives_handles = false;
    bool ensures_shape = false;
    Handing handing = Handing::kNone;
    shapes::Apply rule = nullptr;
  };

  const KnownTensor& visit(const FlowTensor& tensor);
  std::uint32_t& place_of(const FlowTensor& tensor);
  [[nodiscard]] Method method_for(NodeId node) const;
  const KnownTensor& infer_output(const FlowTensor& output);
  const KnownTensor& infer_argument(const FlowTensor& argument);
  const KnownTensor& refined(const KnownTensor& known, Shape stated);

  DataFlow& flow_;
  const Layout& layout_;
  Callers callers_;
  std::int32_t producer_;
  Arena arena_;
  std::vector<Method> methods_;  // By kind.
  KnownTensor nothing_;
  std::vector<const KnownTensor*> known_;
  // The place in known_ of each tensor that was visited, which is never 0.
  Buffer<std::uint32_t, 1> first_outputs_;  // By node.
  NumberMap constants_;                     // By their attrs, since many are the same.
  NumberMap others_;
  int depth_ = 0;
};

}  // namespace ophist::detail
