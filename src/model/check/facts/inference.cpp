#include "model/check/facts/inference.hpp"

#include "model/check/facts/shapes/rule.hpp"

namespace ophist::detail {
namespace {

// Finding an argument's attrs is a linear search, and the whole check has to stay linear.
constexpr std::size_t kMostArgumentsSearched = 1024;

}  // namespace

Shape stated_shape(Function function, std::size_t argument) {
  const Shape shape = function.attr("_input_shapes").list().shapes()[argument];
  if (shape || function.signature().inputs().size() > kMostArgumentsSearched) return shape;
  return function.arg_attr(argument, "_output_shapes").list().shapes()[0];
}

OPHIST_INLINE std::uint32_t& Inference::place_of(const FlowTensor& tensor) {
  if (tensor.is_argument() || tensor.index != 0) return others_[tensor.key()];
  if (layout_.role(tensor.node) != Role::kConst) return first_outputs_[tensor.node];
  return constants_[Access::blob(layout_.node(tensor.node))[OPHIST_SLOT(kNode, attr)]];
}

OPHIST_INLINE const KnownTensor& Inference::infer_output(const FlowTensor& output) {
  const Layout::NodeRecord& record = layout_.nodes[output.node];
  Method& method = methods_[record.kind->index];
  if (!method.is_known) method = method_for(output.node);
  const KnownTensor* known = &nothing_;
  if (method.handing != Handing::kNone) {
    known = &of(flow_.original(output, method.handing));
  } else if (method.rule != nullptr) {
    const KnownTensor found = method.rule({output, *this});
    const bool says_something = found.has_rank || !found.dims.empty() || !found.elements.empty();
    if (says_something && found.dims.size() <= kMostKnownItems) known = arena_.copy(&found, 1);
  }
  if (method.gives_handles) return *known;
  if (method.ensures_shape) {
    known = &refined(*known, layout_.node(output.node).attr("shape").shape());
  }
  return record.stated_shapes == 0 ? *known : refined(*known, stated_shape(layout_, output));
}

const KnownTensor& Inference::visit(const FlowTensor& tensor) {
  if (OPHIST_UNLIKELY(known_.empty())) {
    first_outputs_.assign_zeros(layout_.nodes.size());
    methods_.resize(layout_.kind_count);
    known_.reserve(layout_.nodes.size() + 1);
    known_.push_back(nullptr);
  }
  std::uint32_t& place = place_of(tensor);
  if (place != kNotVisited) return *known_[place];

  // While a tensor is being worked out nothing is known of it, which ends a cycle.
  const std::size_t own = place = static_cast<std::uint32_t>(known_.size());
  known_.push_back(&nothing_);
  ++depth_;
  const KnownTensor& known = tensor.is_argument() ? infer_argument(tensor) : infer_output(tensor);
  --depth_;
  known_[own] = &known;
  return known;
}

OPHIST_NOINLINE Inference::Method Inference::method_for(NodeId node) const {
  const Meaning& meaning = *layout_.nodes[node].kind->meaning;
  const std::string_view op = meaning.name;
  Method method;
  method.is_known = true;
  method.gives_handles =
      op == "VarHandleOp" || layout_.node(node).attr("T").type() == DType::kResource;
  method.ensures_shape = op == "EnsureShape";
  method.handing = handing_of(meaning);
  for (const auto find : {shapes::source_rule, shapes::layer_rule, shapes::rearranging_rule}) {
    if (method.rule == nullptr) method.rule = find(op);
  }
  return method;
}

const KnownTensor& Inference::infer_argument(const FlowTensor& argument) {
  const std::vector<FlowTensor> passed = flow_.passed_as(argument, callers_);
  KnownTensor known = passed.empty() ? nothing_ : of(passed.front());
  for (const FlowTensor& each : passed) known.widen_to(of(each), arena_);
  const Arg declared = layout_.bodies[argument.body].function.signature().inputs()[argument.index];
  return refined(known, declared.type() == DType::kResource ? declared.handle_data()[0].shape()
                                                            : stated_shape(layout_, argument));
}

const KnownTensor& Inference::refined(const KnownTensor& known, Shape stated) {
  KnownTensor& copy = *arena_.copy(&known, 1);
  copy.refine_by(stated, arena_);
  return copy;
}

}  // namespace ophist::detail
