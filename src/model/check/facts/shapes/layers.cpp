// The ops that layers are made of: elementwise ones, products, convolutions and pooling.
#include <algorithm>
#include <array>

#include "model/check/facts/shapes/rule.hpp"

namespace ophist::detail::shapes {
namespace {

KnownTensor image(const Subject& subject, std::size_t rank, std::int64_t channels) {
  if (rank != 4 && rank != 5) return {};
  NewNumbers dims;
  while (dims.size() < rank) dims.push(kUnknownDim);
  dims[subject.channel_axis() == 1 ? 1 : rank - 1] = channels;
  return subject.shaped(dims);
}

KnownTensor broadcast(const Subject& subject) {
  const KnownTensor& a = subject.input(0);
  const KnownTensor& b = subject.input(1);
  if (b.has_rank && b.dims.empty()) return {a.dims, a.has_rank};
  NewNumbers dims;
  for (auto axis = -static_cast<std::int64_t>(std::max(a.dims.size(), b.dims.size())); axis < 0;
       ++axis) {
    const auto size_in = [axis](const KnownTensor& operand) {
      const bool lacks = operand.has_rank && static_cast<std::size_t>(-axis) > operand.dims.size();
      return lacks ? 1 : operand.dim(axis);
    };
    const auto [least, most] = std::minmax({size_in(a), size_in(b)});
    dims.push(most > 1 ? most : least);
  }
  return subject.shaped(dims, a.has_rank && b.has_rank);
}

KnownTensor biased(const Subject& subject) {
  const KnownTensor known = like_input(subject);
  if (subject.channel_axis() == 1 || subject.input(1).dim(-1) == kUnknownDim) return known;
  NewNumbers dims;
  if (!known.dims.empty()) append(dims, known.dims.begin(), known.dims.end() - 1);
  dims.push(subject.input(1).dim(-1));
  return subject.shaped(dims, known.has_rank && !known.dims.empty());
}

KnownTensor either_input(const Subject& subject) {
  if (subject.output.index != 0) return {};
  KnownTensor known = subject.input(0);
  const std::size_t count = subject.node().inputs().size();
  for (std::size_t i = 1; i < count && static_cast<std::int64_t>(i) < subject.attr("N").i(); ++i) {
    known.widen_to(subject.input(i), subject.arena());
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
  return subject.input(0).elements.size() >= 4 ? shaped_by(subject, subject.input(0))
                                               : KnownTensor();
}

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
  const bool grows = subject.node().op() == "SpaceToDepth";
  return image(subject, 4, (grows ? product : quotient)(channels, product(side, side)));
}

// The batch and as many axes as the block has change.
KnownTensor space_to_batch(const Subject& subject) {
  const KnownTensor known = like_input(subject);
  const std::int64_t changed = sum(subject.input(1).dim(0), 1);
  if (!known.has_rank || changed < 0) return {};
  NewNumbers dims;
  append(dims, known.dims);
  std::fill_n(dims.begin(), std::min(static_cast<std::size_t>(changed), dims.size()), kUnknownDim);
  return subject.shaped(dims);
}

KnownTensor multiplied(const Subject& subject) {
  NewNumbers dims;
  dims.push(subject.input(0).dim(subject.attr("transpose_a").b() ? -1 : -2));
  dims.push(subject.input(1).dim(subject.attr("transpose_b").b() ? -2 : -1));
  return subject.shaped(dims);
}

KnownTensor gathered(const Subject& subject) {
  const KnownTensor& table = subject.input(0);
  const bool has_axis = subject.node().op() == "GatherV2";
  if (!table.has_rank || table.dims.empty() || subject.attr("batch_dims").i() != 0 ||
      (has_axis && subject.input(2).element(0) != 0)) {
    return {};
  }
  NewNumbers dims;
  append(dims, subject.input(1).dims);
  append(dims, table.dims.begin() + 1, table.dims.end());
  return subject.shaped(dims, subject.input(1).has_rank);
}

constexpr std::array kLayerRules = {
    Rule{"Relu Relu6 LeakyRelu Elu Selu Sigmoid Tanh Softplus Softsign Softmax Erf Exp "
         "Log Neg Abs Sign Floor Round Sqrt Rsqrt Square Reciprocal ClipByValue AddN ZerosLike "
         "OnesLike ReverseV2 LRN FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3 "
         "BatchNormWithGlobalNormalization FakeQuantWithMinMaxArgs FakeQuantWithMinMaxVars "
         "FakeQuantWithMinMaxVarsPerChannel QuantizeAndDequantizeV2 QuantizeAndDequantizeV4 "
         "Dequantize ReluGrad Relu6Grad SigmoidGrad TanhGrad MaxPoolGrad FusedBatchNormGrad "
         "FusedBatchNormGradV3",
         like_input},
    Rule{"Add AddV2 Sub Mul Div RealDiv DivNoNan Maximum Minimum Pow SquaredDifference", broadcast},
    Rule{"BiasAdd BiasAddV1", biased},
    Rule{"Merge", either_input},
    Rule{"Conv2D Conv3D", convolved},
    Rule{"DepthwiseConv2dNative", convolved_depthwise},
    Rule{"Conv2DBackpropInput Conv3DBackpropInputV2", sized_by_first},
    Rule{"AvgPool MaxPool AvgPool3D MaxPool3D", pooled},
    Rule{"ResizeBilinear ResizeBicubic ResizeNearestNeighbor ResizeArea CropAndResize", resized},
    Rule{"DepthToSpace SpaceToDepth", depth_to_space},
    Rule{"SpaceToBatchND BatchToSpaceND", space_to_batch},
    Rule{"MatMul", multiplied},
    Rule{"Gather GatherV2 ResourceGather", gathered},
};

}  // namespace

Apply layer_rule(std::string_view op) { return rule_in<kLayerRules>(op); }

}  // namespace ophist::detail::shapes
