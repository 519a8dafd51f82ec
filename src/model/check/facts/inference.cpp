#include "model/check/facts/inference.hpp"

#include "model/check/facts/shapes/rule.hpp"

namespace ophist::detail {
namespace {

// Bounds the stack. A trace seldom comes near it, since a convolution's filter ends one.
constexpr int kDeepestTrace = 100;
// Finding an argument's attrs is a linear search, and the whole check has to stay linear.
constexpr std::size_t kMostArgumentsSearched = 1024;

constexpr std::uint32_t kNotVisited = 0;

}  // namespace

Shape stated_shape(const Layout& layout, FlowTensor tensor) {
  if (!tensor.is_argument()) {
    const Blob shapes{layout.block, layout.nodes[tensor.node].stated_shapes};
    return Access::view<Shape>(shapes.child(tensor.index));
  }
  const Function function = layout.bodies[tensor.body].function;
  const Shape shape = function.attr("_input_shapes").list().shapes()[tensor.index];
  if (shape || function.signature().inputs().size() > kMostArgumentsSearched) return shape;
  return function.arg_attr(tensor.index, "_output_shapes").list().shapes()[0];
}

OPHIST_INLINE std::uint32_t& Inference::place_of(FlowTensor tensor) {
  if (tensor.is_argument() || tensor.index != 0) return others_[tensor.key()];
  if (layout_.role(tensor.node) != Role::kConst) return first_outputs_[tensor.node];
  return constants_[Access::blob(layout_.node(tensor.node))[OPHIST_SLOT(kNode, attr)]];
}

const KnownTensor& Inference::of(FlowTensor tensor) {
  if (!tensor || depth_ == kDeepestTrace) return nothing_;
  if (OPHIST_UNLIKELY(known_.size() == 0)) {
    first_outputs_.resize(layout_.nodes.size(), kNotVisited);
    methods_.resize(layout_.kind_count);
    known_.push(nullptr);
  }
  std::uint32_t& place = place_of(tensor);
  if (place != kNotVisited) return *known_[place];

  // While a tensor is being worked out nothing is known of it, which ends a cycle.
  const std::size_t own = place = static_cast<std::uint32_t>(known_.size());
  known_.push(&nothing_);
  ++depth_;
  const KnownTensor known = tensor.is_argument() ? infer_argument(tensor) : infer_output(tensor);
  --depth_;
  if (known.has_rank || !known.dims.empty() || !known.elements.empty()) {
    known_[own] = arena_.copy(&known, 1);
  }
  return *known_[own];
}

OPHIST_INLINE const Inference::Method& Inference::method_for(NodeId node) {
  const NodeKind& kind = *layout_.nodes[node].kind;
  Method& method = methods_[kind.index];
  if (method.is_known) return method;
  const std::string_view op = kind.meaning->name;
  method.is_known = true;
  method.gives_handles =
      op == "VarHandleOp" || layout_.node(node).attr("T").type() == DType::kResource;
  method.ensures_shape = op == "EnsureShape";
  method.handing = handing_of(*kind.meaning);
  for (const auto find : {shapes::source_rule, shapes::layer_rule, shapes::rearranging_rule}) {
    if (method.rule == nullptr) method.rule = find(op);
  }
  return method;
}

OPHIST_INLINE KnownTensor Inference::infer_output(FlowTensor output) {
  const Method& method = method_for(output.node);
  KnownTensor known;
  if (method.handing != Handing::kNone) {
    known = of(flow_.original(output, method.handing));
  } else if (method.rule != nullptr) {
    known = method.rule({output, *this});
    if (known.dims.size() > kMostKnownItems) known = {};
  }
  if (method.gives_handles) return known;
  if (method.ensures_shape) {
    known.refine_by(layout_.node(output.node).attr("shape").shape(), arena_);
  }
  if (layout_.nodes[output.node].stated_shapes != 0) {
    known.refine_by(stated_shape(layout_, output), arena_);
  }
  return known;
}

KnownTensor Inference::infer_argument(FlowTensor argument) {
  const std::vector<FlowTensor> passed = flow_.passed_as(argument, callers_);
  KnownTensor known = passed.empty() ? nothing_ : of(passed.front());
  for (const FlowTensor each : passed) known.widen_to(of(each), arena_);
  const Arg declared = layout_.bodies[argument.body].function.signature().inputs()[argument.index];
  known.refine_by(declared.type() == DType::kResource ? declared.handle_data()[0].shape()
                                                      : stated_shape(layout_, argument),
                  arena_);
  return known;
}

}  // namespace ophist::detail
