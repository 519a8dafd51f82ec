// Ops that bring a tensor into a graph, and those that make shapes into values and back.
#include <array>

#include "model/check/facts/shapes/rule.hpp"
#include "ophist/bindings.hpp"

namespace ophist::detail::shapes {
namespace {

// A shortcut for decode_tensor(), for a scalar or a short vector of int32 that has each value
// written out. False for any other tensor.
bool read_plain_int32s(Blob tensor, KeptNumbers dims, NewNumbers& elements) {
  const std::string_view bytes = tensor.child(OPHIST_SLOT(kTensor, tensor_content)).text();
  const Blob listed = tensor.child(OPHIST_SLOT(kTensor, int_val));
  const auto count = static_cast<std::uint64_t>(dims.empty() ? 1 : dims[0]);
  if (tensor[OPHIST_SLOT(kTensor, dtype)] != static_cast<Cell>(DType::kInt32) || dims.size() > 1 ||
      count > kMostKnownItems ||
      (bytes.empty() ? listed.size() * sizeof(Cell) : bytes.size()) != count * sizeof(Cell)) {
    return false;
  }
  for (std::size_t i = 0; i < count; ++i) {
    const Cell cell = bytes.empty() ? listed.item(i) : load32(&bytes[i * sizeof(Cell)]);
    elements.push(bit_cast<std::int32_t>(cell));
  }
  return true;
}

KnownTensor constant(const Subject& subject) {
  const Tensor tensor = subject.attr("value").tensor();
  const Shape shape = tensor.shape();
  KnownTensor known{{}, true};
  known.refine_by(shape, subject.arena());
  if (known.dims.size() != shape.dims().size()) return {};
  const DType dtype = tensor.dtype().code();
  if (dtype != DType::kInt32 && dtype != DType::kInt64) return known;
  if (shape.unknown_rank() || tensor.is_skipped()) return known;
  NewNumbers elements;
  if (!read_plain_int32s(Access::blob(tensor), known.dims, elements)) {
    const Result<TensorValues> values = decode_tensor(tensor);
    if (!values || values->size() > kMostKnownItems) return known;
    for (std::uint64_t i = 0; i < values->size(); ++i) {
      elements.push(values->as_int(i).value_or(KnownTensor::kUnknownElement));
    }
  }
  known.elements = keep(elements, subject.arena());
  return known;
}

KnownTensor declared(const Subject& subject) {
  constexpr std::int32_t kLastWithoutScalars = 21;  // Up to it, an empty shape meant any shape.
  const Shape shape = subject.attr("shape").shape();
  KnownTensor known;
  if (!shape.dims().empty() || subject.inference.producer() > kLastWithoutScalars) {
    known.refine_by(shape, subject.arena());
  }
  return known;
}

// A handle is itself a scalar, so a shape without dimensions may not be the variable's.
KnownTensor variable(const Subject& subject) {
  return subject.input(0).dims.empty() ? KnownTensor() : like_input(subject);
}

KnownTensor stacked(const Subject& subject) {
  KnownTensor element;
  element.refine_by(subject.attr("element_shape").shape(), subject.arena());
  if (!element.has_rank) return {};
  NewNumbers dims;
  dims.push(kUnknownDim);
  append(dims, element.dims);
  return subject.shaped(dims);
}

KnownTensor cast(const Subject& subject) {
  const KnownTensor& input = subject.input(0);
  if (input.elements.empty()) return input;
  const DType dtype = subject.attr("DstT").type().code();
  if (dtype != DType::kInt32 && dtype != DType::kInt64) return {input.dims, input.has_rank};
  NewNumbers elements;
  for (const std::int64_t element : input.elements) {
    const bool fits = dtype == DType::kInt64 || element == static_cast<std::int32_t>(element);
    elements.push(fits ? element : KnownTensor::kUnknownElement);
  }
  return {input.dims, input.has_rank, keep(elements, subject.arena())};
}

KnownTensor filled(const Subject& subject) { return shaped_by(subject, subject.input(0)); }

KnownTensor shape_of(const Subject& subject) {
  const KnownTensor& input = subject.input(subject.output.index);
  if (!input.has_rank) return {{&kUnknownDim, 1}, true};
  NewNumbers sizes;
  for (const std::int64_t size : input.dims) {
    sizes.push(size < 0 ? KnownTensor::kUnknownElement : size);
  }
  return vector_of(subject, keep(sizes, subject.arena()));
}

KnownTensor packed(const Subject& subject) {
  const auto count = static_cast<std::size_t>(subject.attr("N").i());
  if (count > kMostKnownItems) return {};
  NewNumbers items;
  bool are_scalars = false;  // All have one shape, so it is enough to know that of one.
  for (std::size_t i = 0; i < count; ++i) {
    const KnownTensor& item = subject.input(i);
    are_scalars = are_scalars || (item.has_rank && item.dims.empty());
    items.push(item.element(0).value_or(KnownTensor::kUnknownElement));
  }
  return are_scalars ? vector_of(subject, keep(items, subject.arena())) : KnownTensor();
}

// Outside XLA, an op that picks a random algorithm picks Philox.
KnownTensor picked_algorithm(const Subject& subject) {
  static constexpr std::int64_t kPhilox = 1;
  const bool has_others = subject.node().op() == "StatelessRandomGetKeyCounterAlg";
  if (subject.output.index != (has_others ? 2 : 0)) return {};
  return {{}, true, {&kPhilox, 1}};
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
