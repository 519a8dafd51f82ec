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

/// What the model itself says of the shape: `_output_shapes` or `_input_shapes`. It may be absent.
Shape stated_shape(const Layout& layout, FlowTensor tensor);

/// It works backwards from the tensor that it is asked about, and visits each tensor once. What it
/// returns is valid while it lives.
class Inference {
 public:
  /// `producer` is the graph's GraphDef version.
  Inference(DataFlow& flow, Callers callers, std::int32_t producer)
      : flow_(flow), layout_(flow.layout()), callers_(callers), producer_(producer) {}

  /// For the handle of a variable, the shape is that of the variable.
  const KnownTensor& of(FlowTensor tensor);
  /// The same for a data input of the node that gives `output`.
  const KnownTensor& of_input(FlowTensor output, std::size_t index) {
    return of(flow_.input(output, index));
  }

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] std::int32_t producer() const { return producer_; }
  Arena& arena() { return arena_; }

 private:
  // How the outputs of one kind of node are worked out.
  struct Method {
    bool is_known = false;
    bool gives_handles = false;
    bool ensures_shape = false;
    Handing handing = Handing::kNone;
    shapes::Apply rule = nullptr;
  };

  std::uint32_t& place_of(FlowTensor tensor);
  const Method& method_for(NodeId node);
  KnownTensor infer_output(FlowTensor output);
  KnownTensor infer_argument(FlowTensor argument);

  DataFlow& flow_;
  const Layout& layout_;
  Callers callers_;
  std::int32_t producer_;
  Arena arena_;
  std::vector<Method> methods_;  // By kind.
  KnownTensor nothing_;
  Buffer<const KnownTensor*, 16> known_;
  // The place in known_ of each tensor that was visited, which is never 0.
  std::vector<std::uint32_t> first_outputs_;  // By node.
  NumberMap constants_;                       // By their attrs, since many are the same.
  NumberMap others_;
  int depth_ = 0;
};

}  // namespace ophist::detail
