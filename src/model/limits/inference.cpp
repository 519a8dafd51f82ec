#include "model/limits/inference.hpp"

#include <algorithm>

#include "model/limits/shapes/rule.hpp"

namespace ophist::detail {
namespace {

// Bounds the stack. A trace seldom comes near it, since a convolution's filter ends one.
constexpr int kDeepestTrace = 100;
// Finding an argument's attrs is a linear search, and the whole check has to stay linear.
constexpr std::size_t kMostArgumentsSearched = 1024;

bool is_resource_handle(const FlowTensor& tensor) {
  const Node node = tensor.node;
  if (!node) {
    return tensor.body->function.signature().inputs()[tensor.index].type() == DType::kResource;
  }
  return node.op() == "VarHandleOp" || node.attr("T").type() == DType::kResource;
}

KnownTensor apply_shape_rule(const FlowTensor& output, Inference& inference) {
  for (const auto find : {shapes::source_rule, shapes::layer_rule, shapes::rearranging_rule}) {
    if (const shapes::Apply apply = find(output.node.op())) return apply({output, inference});
  }
  return {};
}

}  // namespace

std::int64_t KnownTensor::dim(std::int64_t axis) const {
  const auto size = static_cast<std::int64_t>(dims.size());
  if (axis < -size || axis >= size || (axis >= 0 && !has_rank)) return kUnknownDim;
  return dims[static_cast<std::size_t>(axis < 0 ? axis + size : axis)];
}

void KnownTensor::widen_to(const KnownTensor& other) {
  has_rank = has_rank && other.has_rank && dims.size() == other.dims.size();
  const auto shared = static_cast<std::ptrdiff_t>(std::min(dims.size(), other.dims.size()));
  dims.erase(dims.begin(), dims.end() - shared);
  std::transform(dims.begin(), dims.end(), other.dims.end() - shared, dims.begin(),
                 [](std::int64_t a, std::int64_t b) { return a == b ? a : kUnknownDim; });
  if (elements.size() != other.elements.size()) elements.clear();
  for (std::size_t i = 0; i < elements.size(); ++i) {
    if (elements[i] != other.elements[i]) elements[i].reset();
  }
}

void KnownTensor::refine_by(Shape stated) {
  if (!stated || stated.unknown_rank() || stated.dims().size() > kMostItems) return;
  std::vector<std::int64_t> refined;
  auto axis = -static_cast<std::int64_t>(stated.dims().size());
  for (const Dim each : stated.dims()) {
    refined.push_back(each.size() >= 0 ? each.size() : dim(axis));
    ++axis;
  }
  dims = std::move(refined);
  has_rank = true;
}

Shape stated_shape(const FlowTensor& tensor) {
  if (tensor.node) return tensor.node.attr("_output_shapes").list().shapes()[tensor.index];
  const Function function = tensor.body->function;
  const Shape shape = function.attr("_input_shapes").list().shapes()[tensor.index];
  if (shape || function.signature().inputs().size() > kMostArgumentsSearched) return shape;
  return function.arg_attr(tensor.index, "_output_shapes").list().shapes()[0];
}

const KnownTensor& Inference::of(const FlowTensor& tensor) {
  if (!tensor || depth_ == kDeepestTrace) return nothing_;
  // While a tensor is being worked out nothing is known of it, which ends a cycle.
  const auto [entry, is_new] = known_.try_emplace(tensor.key());
  if (is_new) {
    ++depth_;
    entry->second = infer(tensor);
    --depth_;
  }
  return entry->second;
}

KnownTensor Inference::infer(const FlowTensor& tensor) {
  const std::vector<FlowTensor> originals = flow_.originals(tensor, callers_);
  KnownTensor known;
  if (!originals.empty()) {
    known = of(originals.front());
    for (const FlowTensor& original : originals) known.widen_to(of(original));
  } else if (tensor.node) {
    known = apply_shape_rule(tensor, *this);
  }
  if (known.dims.size() > KnownTensor::kMostItems) known = {};
  if (is_resource_handle(tensor)) {
    const Arg argument = tensor.body->function.signature().inputs()[tensor.index];
    if (!tensor.node) known.refine_by(argument.handle_data()[0].shape());
    return known;
  }
  if (tensor.node.op() == "EnsureShape") known.refine_by(tensor.node.attr("shape").shape());
  known.refine_by(stated_shape(tensor));
  return known;
}

}  // namespace ophist::detail
