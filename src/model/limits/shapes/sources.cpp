// Ops that bring a tensor into a graph, and those that make shapes into values and back.
#include <array>

#include "model/limits/shapes/rule.hpp"
#include "ophist/bindings.hpp"

namespace ophist::detail::shapes {
namespace {

KnownTensor constant(const Subject& subject) {
  const Tensor tensor = subject.attr("value").tensor();
  KnownTensor known{{}, true};
  known.refine_by(tensor.shape());
  if (known.dims.size() != tensor.shape().dims().size()) return {};
  if (tensor.dtype() != DType::kInt32 && tensor.dtype() != DType::kInt64) return known;
  const Result<TensorValues> values = decode_tensor(tensor);
  if (!values || values->size() > KnownTensor::kMostItems) return known;
  for (std::uint64_t i = 0; i < values->size(); ++i) known.elements.push_back(values->as_int(i));
  return known;
}

KnownTensor declared(const Subject& subject) {
  constexpr std::int32_t kLastWithoutScalars = 21;  // Up to it, an empty shape meant any shape.
  const Shape shape = subject.attr("shape").shape();
  KnownTensor known;
  if (!shape.dims().empty() || subject.inference.graph().producer() > kLastWithoutScalars) {
    known.refine_by(shape);
  }
  return known;
}

// A handle is itself a scalar, so a shape without dimensions may not be the variable's.
KnownTensor variable(const Subject& subject) {
  return subject.input(0).dims.empty() ? KnownTensor() : like_input(subject);
}

KnownTensor stacked(const Subject& subject) {
  KnownTensor known;
  known.refine_by(subject.attr("element_shape").shape());
  if (known.has_rank) known.dims.insert(known.dims.begin(), kUnknownDim);
  return known;
}

KnownTensor cast(const Subject& subject) {
  KnownTensor known = subject.input(0);
  const DType dtype = subject.attr("DstT").type().code();
  if (dtype != DType::kInt32 && dtype != DType::kInt64) known.elements.clear();
  for (auto& element : known.elements) {
    if (element && dtype == DType::kInt32 && *element != static_cast<std::int32_t>(*element)) {
      element.reset();
    }
  }
  return known;
}

KnownTensor filled(const Subject& subject) { return shaped_by(subject.input(0)); }

KnownTensor shape_of(const Subject& subject) {
  const KnownTensor& input = subject.input(subject.output.index);
  if (!input.has_rank) return {{kUnknownDim}, true};
  std::vector<std::optional<std::int64_t>> sizes;
  for (const std::int64_t size : input.dims)
    sizes.push_back(size < 0 ? std::nullopt : std::optional(size));
  return vector_of(sizes);
}

KnownTensor packed(const Subject& subject) {
  const auto count = static_cast<std::size_t>(subject.attr("N").i());
  if (count > KnownTensor::kMostItems) return {};
  std::vector<std::optional<std::int64_t>> items;
  bool are_scalars = false;  // All have one shape, so it is enough to know that of one.
  for (std::size_t i = 0; i < count; ++i) {
    const KnownTensor& item = subject.input(i);
    are_scalars = are_scalars || (item.has_rank && item.dims.empty());
    items.push_back(item.element(0));
  }
  return are_scalars ? vector_of(items) : KnownTensor();
}

// Outside XLA, an op that picks a random algorithm picks Philox, which is 1.
KnownTensor picked_algorithm(const Subject& subject) {
  const bool has_others = subject.output.node.op() == "StatelessRandomGetKeyCounterAlg";
  return subject.output.index == (has_others ? 2 : 0) ? KnownTensor{{}, true, {1}} : KnownTensor();
}

constexpr std::array kSourceRules = {
    Rule{"Const", constant},
    Rule{"Placeholder PlaceholderWithDefault VarHandleOp Variable VariableV2", declared},
    Rule{"ReadVariableOp", variable},
    Rule{"TensorArrayGatherV3", stacked},
    Rule{"Cast", cast},
    Rule{"Fill RandomUniform RandomStandardNormal TruncatedNormal", filled},
    Rule{"Shape ShapeN", shape_of},
    Rule{"Pack", packed},
    Rule{"StatelessRandomGetAlg StatelessRandomGetKeyCounterAlg", picked_algorithm},
};

}  // namespace

Apply source_rule(std::string_view op) { return rule_in<kSourceRules>(op); }

}  // namespace ophist::detail::shapes
