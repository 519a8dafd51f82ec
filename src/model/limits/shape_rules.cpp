// What common ops do to a shape. A frozen graph states few shapes, and whether a convolution has
// groups turns on the channels of its input, so the rules follow the channels and the rank above
// all. A rule may know less than TensorFlow does, but never anything else.
#include <algorithm>
#include <array>
#include <string_view>

#include "base/words.hpp"
#include "model/fix/name_list.hpp"
#include "model/limits/inference.hpp"
#include "model/limits/layout.hpp"

namespace ophist::detail {
namespace shape_rules {
namespace {

using Dims = std::vector<std::int64_t>;

// The output of a node, with what is known of the node's inputs.
struct Subject {
  const FlowTensor& output;
  Inference& inference;

  [[nodiscard]] Value attr(std::string_view name) const { return output.node.attr(name); }
  [[nodiscard]] const KnownTensor& input(std::size_t index) const {
    return inference.of_input(output, index);
  }
  [[nodiscard]] std::int64_t channel_axis() const {
    return has_channels_first(output.node.attrs()) ? 1 : -1;
  }
};

// A size larger than any real one is taken as unknown, so that no sum or product overflows.
std::int64_t as_size(std::optional<std::int64_t> size) {
  constexpr std::int64_t kLargest = std::int64_t{1} << 30U;
  return size && *size >= 0 && *size <= kLargest ? *size : kUnknownDim;
}

std::int64_t sum(std::int64_t a, std::int64_t b) {
  return as_size(a) < 0 || as_size(b) < 0 ? kUnknownDim : a + b;
}

std::int64_t product(std::int64_t a, std::int64_t b) {
  return as_size(a) < 0 || as_size(b) < 0 ? kUnknownDim : a * b;
}

std::int64_t quotient(std::int64_t a, std::int64_t b) {
  return a < 0 || b <= 0 ? kUnknownDim : a / b;
}

// The place of an axis among `rank` of them, where a negative one counts from the end.
std::optional<std::size_t> place_of(std::optional<std::int64_t> axis, std::size_t rank) {
  if (!axis) return std::nullopt;
  const std::size_t place = static_cast<std::size_t>(*axis) + (*axis < 0 ? rank : 0);
  return place < rank ? std::optional(place) : std::nullopt;
}

KnownTensor image(const Subject& subject, std::size_t rank, std::int64_t channels) {
  if (rank != 4 && rank != 5) return {};
  Dims dims(rank, kUnknownDim);
  dims[subject.channel_axis() == 1 ? 1 : rank - 1] = channels;
  return {dims, true};
}

KnownTensor shaped_by(const KnownTensor& sizes) {
  KnownTensor known{{}, !sizes.elements.empty() || sizes.dim(0) == 0};
  for (const auto size : sizes.elements) known.dims.push_back(as_size(size));
  return known;
}

KnownTensor vector_of(std::vector<std::optional<std::int64_t>> elements) {
  if (elements.size() > KnownTensor::kMostItems) return {};
  return {{static_cast<std::int64_t>(elements.size())}, true, std::move(elements)};
}

template <class T>
std::int64_t element_of(Tensor tensor, List<T> values, std::size_t index) {
  const std::string_view bytes = tensor.tensor_content();
  if (bytes.size() >= (index + 1) * sizeof(T)) return load_as<T>(&bytes[index * sizeof(T)]);
  // The last value stands for all that follow, and no value at all for zeros.
  return values[std::min(index, values.size() - 1)];
}

KnownTensor constant(const Subject& subject) {
  const Tensor tensor = subject.attr("value").tensor();
  KnownTensor known{{}, true};
  known.refine_by(tensor.shape());
  if (known.dims.size() != tensor.shape().dims().size()) return {};
  std::int64_t count = 1;
  for (const std::int64_t size : known.dims) count = product(count, size);
  const DType dtype = tensor.dtype().code();
  if (tensor.is_skipped() || (dtype != DType::kInt32 && dtype != DType::kInt64)) return known;
  if (static_cast<std::size_t>(count) > KnownTensor::kMostItems) return known;
  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
    known.elements.emplace_back(dtype == DType::kInt32 ? element_of(tensor, tensor.int_val(), i)
                                                       : element_of(tensor, tensor.int64_val(), i));
  }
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

KnownTensor like_input(const Subject& subject) {
  if (subject.output.index != 0) return {};
  return {subject.input(0).dims, subject.input(0).has_rank};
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

KnownTensor broadcast(const Subject& subject) {
  const KnownTensor& a = subject.input(0);
  const KnownTensor& b = subject.input(1);
  KnownTensor known{{}, a.has_rank && b.has_rank};
  for (auto axis = -static_cast<std::int64_t>(std::max(a.dims.size(), b.dims.size())); axis < 0;
       ++axis) {
    const auto size_in = [axis](const KnownTensor& operand) {
      const bool lacks = operand.has_rank && static_cast<std::size_t>(-axis) > operand.dims.size();
      return lacks ? 1 : operand.dim(axis);
    };
    const auto [least, most] = std::minmax({size_in(a), size_in(b)});
    known.dims.push_back(most > 1 ? most : least);
  }
  return known;
}

KnownTensor biased(const Subject& subject) {
  KnownTensor known = like_input(subject);
  if (subject.channel_axis() == 1 || subject.input(1).dim(-1) == kUnknownDim) return known;
  if (known.dims.empty()) known = {{kUnknownDim}};
  known.dims.back() = subject.input(1).dim(-1);
  return known;
}

KnownTensor either_input(const Subject& subject) {
  if (subject.output.index != 0) return {};
  KnownTensor known = subject.input(0);
  const std::size_t count = subject.output.node.inputs().size();
  for (std::size_t i = 1; i < count && static_cast<std::int64_t>(i) < subject.attr("N").i(); ++i) {
    known.widen_to(subject.input(i));
  }
  return known;
}

KnownTensor convolved(const Subject& subject) {
  return image(subject, subject.attr("strides").list().ints().size(), subject.input(1).dim(-1));
}

KnownTensor convolved_depthwise(const Subject& subject) {
  return image(subject, 4, product(subject.input(1).dim(-2), subject.input(1).dim(-1)));
}

KnownTensor sized_by_first(const Subject& subject) {
  return subject.input(0).elements.size() >= 4 ? shaped_by(subject.input(0)) : KnownTensor();
}

KnownTensor sized_by_second(const Subject& subject) { return shaped_by(subject.input(1)); }

KnownTensor filled(const Subject& subject) { return shaped_by(subject.input(0)); }

KnownTensor pooled(const Subject& subject) {
  const List<std::int64_t> window = subject.attr("ksize").list().ints();
  const std::int64_t axis = subject.channel_axis();
  if (window[axis == 1 ? 1 : window.size() - 1] != 1) return {};
  return image(subject, window.size(), subject.input(0).dim(axis));
}

KnownTensor resized(const Subject& subject) { return image(subject, 4, subject.input(0).dim(-1)); }

KnownTensor depth_to_space(const Subject& subject) {
  const std::int64_t side = subject.attr("block_size").i();
  const std::int64_t channels = subject.input(0).dim(subject.channel_axis());
  const bool grows = subject.output.node.op() == "SpaceToDepth";
  return image(subject, 4, (grows ? product : quotient)(channels, product(side, side)));
}

// The batch and as many axes as the block has change.
KnownTensor space_to_batch(const Subject& subject) {
  KnownTensor known = like_input(subject);
  const std::int64_t changed = sum(subject.input(1).dim(0), 1);
  if (!known.has_rank || changed < 0) return {};
  std::fill_n(known.dims.begin(), std::min(static_cast<std::size_t>(changed), known.dims.size()),
              kUnknownDim);
  return known;
}

KnownTensor multiplied(const Subject& subject) {
  return {{subject.input(0).dim(subject.attr("transpose_a").b() ? -1 : -2),
           subject.input(1).dim(subject.attr("transpose_b").b() ? -2 : -1)},
          true};
}

KnownTensor gathered(const Subject& subject) {
  const KnownTensor& table = subject.input(0);
  const bool has_axis = subject.output.node.op() == "GatherV2";
  if (!table.has_rank || table.dims.empty() || subject.attr("batch_dims").i() != 0 ||
      (has_axis && subject.input(2).element(0) != 0)) {
    return {};
  }
  KnownTensor known{subject.input(1).dims, subject.input(1).has_rank};
  known.dims.insert(known.dims.end(), table.dims.begin() + 1, table.dims.end());
  return known;
}

KnownTensor padded(const Subject& subject) {
  const KnownTensor& paddings = subject.input(1);
  KnownTensor known{Dims(paddings.elements.size() / 2), !paddings.elements.empty()};
  for (std::size_t i = 0; i < known.dims.size(); ++i) {
    const auto axis = static_cast<std::int64_t>(i) - static_cast<std::int64_t>(known.dims.size());
    const std::int64_t more =
        sum(as_size(paddings.element(2 * i)), as_size(paddings.element(2 * i + 1)));
    known.dims[i] = sum(subject.input(0).dim(axis), more);
  }
  return known;
}

KnownTensor transposed(const Subject& subject) {
  const auto& order = subject.input(1).elements;
  KnownTensor known{{}, !order.empty()};
  for (const auto axis : order) {
    const std::int64_t from_end = as_size(axis) - static_cast<std::int64_t>(order.size());
    known.dims.push_back(as_size(axis) < 0 || from_end >= 0 ? kUnknownDim
                                                            : subject.input(0).dim(from_end));
  }
  return known;
}

KnownTensor concatenated(const Subject& subject) {
  const auto count = static_cast<std::size_t>(subject.attr("N").i());
  if (count >= subject.output.node.inputs().size()) return {};
  KnownTensor known = like_input(subject);
  const std::optional<std::int64_t> axis = subject.input(count).element(0);
  const auto place = place_of(axis, known.dims.size());
  if (!axis || !place || (*axis >= 0 && !known.has_rank)) return {};
  const auto from_end =
      static_cast<std::int64_t>(*place) - static_cast<std::int64_t>(known.dims.size());
  known.dims[*place] = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const KnownTensor& part = subject.input(i);
    known.dims[*place] = sum(known.dims[*place], part.dim(from_end));
    if (known.elements.size() > KnownTensor::kMostItems) continue;
    known.elements.insert(known.elements.end(), part.elements.begin(), part.elements.end());
  }
  const bool is_whole =
      known.has_rank && known.dims == Dims{static_cast<std::int64_t>(known.elements.size())};
  return is_whole ? vector_of(known.elements) : KnownTensor{known.dims, known.has_rank};
}

KnownTensor split(const Subject& subject) {
  KnownTensor known{subject.input(1).dims, subject.input(1).has_rank};
  const auto place = place_of(subject.input(0).element(0), known.dims.size());
  if (!place || !known.has_rank) return {};
  known.dims[*place] = quotient(known.dims[*place], subject.attr("num_split").i());
  return known;
}

KnownTensor expanded(const Subject& subject) {
  KnownTensor known = like_input(subject);
  const auto place = place_of(subject.input(1).element(0), known.dims.size() + 1);
  if (!place || !known.has_rank) return {};
  known.dims.insert(known.dims.begin() + static_cast<std::ptrdiff_t>(*place), 1);
  return known;
}

// `axes` have the size 1 in the result, or are left out of it.
template <class Axes>
KnownTensor collapsed(const KnownTensor& input, const Axes& axes, bool keeps_them) {
  if (!input.has_rank || axes.empty()) return {};
  std::array<bool, KnownTensor::kMostItems> is_named{};
  for (const auto axis : axes) {
    const auto place = place_of(axis, input.dims.size());
    if (!place) return {};
    is_named[*place] = true;
  }
  KnownTensor known{{}, true};
  for (std::size_t i = 0; i < input.dims.size(); ++i) {
    if (!is_named[i] || keeps_them) known.dims.push_back(is_named[i] ? 1 : input.dims[i]);
  }
  return known;
}

KnownTensor squeezed(const Subject& subject) {
  return collapsed(subject.input(0), subject.attr("squeeze_dims").list().ints(), false);
}

KnownTensor reduced(const Subject& subject) {
  return collapsed(subject.input(0), subject.input(1).elements, subject.attr("keep_dims").b());
}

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

// Only `vector[i]` and `vector[i:j]` of a vector of integers, as in arithmetic on shapes.
KnownTensor sliced_vector(const Subject& subject) {
  const auto& items = subject.input(0).elements;
  const bool from_start = subject.attr("begin_mask").i() == 1;
  const auto first = from_start ? 0 : place_of(subject.input(1).element(0), items.size());
  if (!first) return {};
  if (subject.attr("shrink_axis_mask").i() == 1) return {{}, true, {items[*first]}};
  const std::optional<std::int64_t> stop = subject.input(2).element(0);
  const bool to_end =
      subject.attr("end_mask").i() == 1 || stop >= static_cast<std::int64_t>(items.size());
  const auto end = to_end ? items.size() : place_of(stop, items.size());
  if (!end || *end < *first) return {};
  return vector_of({items.begin() + static_cast<std::ptrdiff_t>(*first),
                    items.begin() + static_cast<std::ptrdiff_t>(*end)});
}

KnownTensor sliced(const Subject& subject) {
  const KnownTensor& input = subject.input(0);
  const KnownTensor& steps = subject.input(3);
  if (!input.has_rank || steps.elements.empty()) return {};
  if (subject.attr("ellipsis_mask").i() != 0 || subject.attr("new_axis_mask").i() != 0) return {};
  if (input.dims.size() == 1 && !input.elements.empty() && steps.element(0) == 1) {
    return sliced_vector(subject);
  }
  const auto has = [&](std::string_view mask, std::size_t axis) {
    return (static_cast<std::uint64_t>(subject.attr(mask).i()) >> axis & 1U) != 0;
  };
  KnownTensor known{{}, true};
  for (std::size_t i = 0; i < input.dims.size(); ++i) {
    if (has("shrink_axis_mask", i)) continue;
    const std::int64_t step = steps.element(i).value_or(0);
    const bool is_whole = i >= steps.elements.size() ||
                          (has("begin_mask", i) && has("end_mask", i) && (step == 1 || step == -1));
    known.dims.push_back(is_whole ? input.dims[i] : kUnknownDim);
  }
  return known;
}

// Outside XLA, an op that picks a random algorithm picks Philox, which is 1.
KnownTensor picked_algorithm(const Subject& subject) {
  const bool has_others = subject.output.node.op() == "StatelessRandomGetKeyCounterAlg";
  return subject.output.index == (has_others ? 2 : 0) ? KnownTensor{{}, true, {1}} : KnownTensor();
}

struct Rule {
  std::string_view ops;
  KnownTensor (*apply)(const Subject&);
};

constexpr std::array kRules = {
    Rule{"Const", constant},
    Rule{"Placeholder PlaceholderWithDefault VarHandleOp Variable VariableV2", declared},
    Rule{"ReadVariableOp Relu Relu6 LeakyRelu Elu Selu Sigmoid Tanh Softplus Softsign Softmax Erf "
         "Exp "
         "Log Neg Abs Sign Floor Round Sqrt Rsqrt Square Reciprocal ClipByValue AddN ZerosLike "
         "OnesLike ReverseV2 LRN FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3 "
         "BatchNormWithGlobalNormalization FakeQuantWithMinMaxArgs FakeQuantWithMinMaxVars "
         "FakeQuantWithMinMaxVarsPerChannel QuantizeAndDequantizeV2 QuantizeAndDequantizeV4 "
         "Dequantize ReluGrad Relu6Grad SigmoidGrad TanhGrad MaxPoolGrad FusedBatchNormGrad "
         "FusedBatchNormGradV3",
         like_input},
    Rule{"Cast", cast},
    Rule{"Add AddV2 Sub Mul Div RealDiv DivNoNan Maximum Minimum Pow SquaredDifference", broadcast},
    Rule{"BiasAdd BiasAddV1", biased},
    Rule{"Merge", either_input},
    Rule{"Conv2D Conv3D", convolved},
    Rule{"DepthwiseConv2dNative", convolved_depthwise},
    Rule{"Conv2DBackpropInput Conv3DBackpropInputV2", sized_by_first},
    Rule{"Reshape BroadcastTo", sized_by_second},
    Rule{"Fill RandomUniform RandomStandardNormal TruncatedNormal", filled},
    Rule{"AvgPool MaxPool AvgPool3D MaxPool3D", pooled},
    Rule{"ResizeBilinear ResizeBicubic ResizeNearestNeighbor ResizeArea CropAndResize", resized},
    Rule{"DepthToSpace SpaceToDepth", depth_to_space},
    Rule{"SpaceToBatchND BatchToSpaceND", space_to_batch},
    Rule{"MatMul", multiplied},
    Rule{"Gather GatherV2 ResourceGather", gathered},
    Rule{"Pad PadV2 MirrorPad", padded},
    Rule{"Transpose", transposed},
    Rule{"ConcatV2", concatenated},
    Rule{"Split", split},
    Rule{"ExpandDims", expanded},
    Rule{"Squeeze", squeezed},
    Rule{"Mean Sum Max Min", reduced},
    Rule{"Shape ShapeN", shape_of},
    Rule{"Pack", packed},
    Rule{"StridedSlice", sliced},
    Rule{"StatelessRandomGetAlg StatelessRandomGetKeyCounterAlg", picked_algorithm},
};

}  // namespace
}  // namespace shape_rules

KnownTensor apply_shape_rule(const FlowTensor& output, Inference& inference) {
  for (const auto& rule : shape_rules::kRules) {
    if (is_listed(output.node.op(), rule.ops)) return rule.apply({output, inference});
  }
  return {};
}

}  // namespace ophist::detail
