// Computing in another dtype, with casts around the node.
#include "model/fix/adapters/dtypes.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "model/fix/adapter.hpp"
#include "model/name_list.hpp"

namespace ophist::detail::adapt {
namespace {

using D = DType;

bool is_short_integer(DType dtype) {
  return dtype == D::kInt8 || dtype == D::kUInt8 || dtype == D::kInt16 || dtype == D::kUInt16;
}

bool is_short_float(DType dtype) { return dtype == D::kHalf || dtype == D::kBFloat16; }

// Takes a tensor into the dtype that the node is to compute in, or back.
using Convert = Operand (*)(NewNodes& nodes, Operand value, DType from, DType to);

Operand plain_cast(NewNodes& nodes, Operand value, DType from, DType to) {
  return nodes.cast(value, from, to);
}

// An elementwise op of an int64 tensor and one number.
Operand with_scalar(NewNodes& nodes, std::string_view op, Operand value, std::int64_t number) {
  return nodes.shaped_as_input(nodes.add(op, {value, nodes.scalar(D::kInt64, number)}, D::kInt64));
}

// Flipping the top bit maps the order of uint64 onto that of int64.
Operand cast_keeping_order(NewNodes& nodes, Operand value, DType from, DType to) {
  const Operand as_signed = nodes.cast(value, from, D::kInt64);
  constexpr std::int64_t kTopBit = std::numeric_limits<std::int64_t>::min();
  return nodes.cast(with_scalar(nodes, "BitwiseXor", as_signed, kTopBit), D::kInt64, to);
}

// An index that is out of range must stay so, and not wrap round to a good one.
Operand cast_saturating(NewNodes& nodes, Operand value, DType from, DType to) {
  using Limits = std::numeric_limits<std::int32_t>;
  if (from == D::kInt64) {
    value = with_scalar(nodes, "Minimum", value, Limits::max());
    value = with_scalar(nodes, "Maximum", value, Limits::min());
  }
  return nodes.cast(value, from, to);
}

// The subject with each of the attrs `names` set to `dtype`, and its ports converted to match.
NewNodes retyped(const Subject& subject, const std::vector<std::string_view>& names, DType dtype,
                 Convert convert = plain_cast) {
  const auto is_changed = [&](const Port& port) {
    return std::find(names.begin(), names.end(), port.type_attr) != names.end();
  };
  NewNodes nodes(subject);
  Operands operands = first_inputs(subject.inputs().size());
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const Port& port = subject.inputs()[i];
    if (is_changed(port)) operands[i] = convert(nodes, operands[i], port.dtype, dtype);
  }
  Attrs attrs = subject.attrs();
  for (const std::string_view name : names) {
    // A default is left unsaid, since the release may not have the attr at all.
    attrs.erase(std::string(name));
    if (subject.definition().attr(name).default_value().type() != dtype) {
      attrs.emplace(name, type_value(dtype));
    }
  }
  const Operand node = nodes.add(subject.op(), operands, std::move(attrs));
  Operands outputs;
  for (const Port& port : subject.outputs()) {
    const Operand output = node.output(outputs.size());
    outputs.push_back(is_changed(port) ? convert(nodes, output, dtype, port.dtype) : output);
  }
  nodes.finish(outputs);
  return nodes;
}

// The attr that sets the dtype of the op's data.
std::string_view data_attr(const Subject& subject) {
  return subject.definition().attr("T") ? "T" : subject.definition().inputs()[0].type_attr();
}

// One proposal for each of the usual dtypes in which `keeps_result(wide, own)`.
template <class Test>
Proposals widened(const Subject& subject, const Test& keeps_result) {
  const std::string_view attr = data_attr(subject);
  const DType own = subject.dtype(attr);
  Proposals proposals;
  if (own == D::kInt32 || own == D::kInt64 || own == D::kFloat) return proposals;
  for (const DType wide : {D::kInt32, D::kInt64, D::kFloat}) {
    if (keeps_result(wide, own)) proposals.push_back(retyped(subject, {attr}, wide));
  }
  return proposals;
}

bool holds_integers(DType wide, DType own) {
  return own != D::kBool && wide != D::kFloat && holds_every_value(wide, own);
}

bool is_signed_twin(DType other, DType own) {
  return (other == D::kInt32 && own == D::kUInt32) || (other == D::kInt64 && own == D::kUInt64);
}

bool holds_bits(DType wide, DType own) {
  return is_signed_twin(wide, own) || holds_integers(wide, own);
}

bool holds_floats(DType wide, DType own) { return wide == D::kFloat && is_short_float(own); }

bool holds_numbers(DType wide, DType own) {
  return holds_integers(wide, own) || holds_floats(wide, own);
}

bool holds_alike(DType wide, DType own) {
  return holds_numbers(wide, own) || (wide == D::kInt32 && own == D::kBool);
}

Proposals copied_wider(const Subject& subject) {
  return widened(subject, [](DType wide, DType own) {
    return holds_alike(wide, own) || holds_bits(wide, own);
  });
}

Proposals copied_as_signed(const Subject& subject) { return widened(subject, is_signed_twin); }
Proposals wrapped_wider(const Subject& subject) { return widened(subject, holds_bits); }
Proposals integers_wider(const Subject& subject) { return widened(subject, holds_integers); }
Proposals computed_in_float(const Subject& subject) { return widened(subject, holds_floats); }

// Only two ops put bools in order. The others refuse them in every release, or spell them as words.
Proposals compared_wider(const Subject& subject) {
  return widened(subject, is_listed(subject.op(), "ArgMax ArgMin") ? holds_alike : holds_numbers);
}

Proposals bfloat16_in_float(const Subject& subject) {
  return subject.dtype("T") == D::kBFloat16 ? computed_in_float(subject) : Proposals();
}

// The float kernel of 1.14 is only an estimate, which is wrong for an infinity and for -0.
Proposals computed_in_double(const Subject& subject) {
  if (!is_short_float(subject.dtype("T"))) return {};
  return proposal_of(retyped(subject, {"T"}, D::kDouble));
}

// The float kernels of some releases go through int32, so they are trusted only with small values.
Proposals rounded_in_float(const Subject& subject) {
  const DType own = subject.dtype("T");
  if (!is_short_float(own)) return {};
  NewNodes nodes(subject);
  const Operand value = nodes.cast(input(0), own, D::kFloat);
  const Operand size = nodes.add("Abs", {value}, D::kFloat);
  const Operand always_whole = nodes.float_scalar(1 << 23);
  const Operand is_small = nodes.add("Less", {size, always_whole}, D::kFloat);
  Attrs attrs = subject.attrs();
  attrs["T"] = type_value(D::kFloat);
  const Operand rounded = nodes.add(subject.op(), {value}, std::move(attrs));
  nodes.cast(nodes.add("Select", {is_small, rounded, value}, D::kFloat), D::kFloat, own);
  return proposal_of(std::move(nodes));
}

Proposals ordered_as_signed(const Subject& subject) {
  if (subject.dtype("T") != D::kUInt64) return {};
  return proposal_of(retyped(subject, {"T"}, D::kInt64, cast_keeping_order));
}

// Sets to int32 each attr of the list `names` whose dtype passes `is_chosen`.
template <class Test>
Proposals indexed_by_int32(const Subject& subject, std::string_view names, const Test& is_chosen) {
  std::vector<std::string_view> chosen;
  for (const Attr attr : subject.definition().attrs()) {
    if (is_listed(attr.name(), names) && is_chosen(subject.dtype(attr.name()))) {
      chosen.push_back(attr.name());
    }
  }
  if (chosen.empty()) return {};
  return proposal_of(retyped(subject, chosen, D::kInt32, cast_saturating));
}

Proposals wider_index(const Subject& subject) {
  return indexed_by_int32(subject, "Index TI Tidx Tindices Tk Tlen index_type output_type",
                          is_short_integer);
}

Proposals narrower_index(const Subject& subject) {
  return indexed_by_int32(subject, "Tidx Tindex Tk Tsegmentids index_type",
                          [](DType dtype) { return dtype == D::kInt64; });
}

constexpr std::array kDTypeAdapters = {
    Adapter{
        "wider-index",
        "ArgMax ArgMin GatherNd GatherV2 OneHot ScatterNd SplitV StridedSlice TensorScatterUpdate "
        "TopKV2 UnsortedSegmentSum",
        "int32 holds every index of the narrower dtype", wider_index},
    Adapter{
        "int32-index",
        "DenseBincount MatrixBandPart SparseSegmentMean SparseSegmentMeanGrad "
        "SparseSegmentMeanWithNumSegments SparseSegmentSqrtN SparseSegmentSqrtNGrad "
        "SparseSegmentSqrtNWithNumSegments SparseSegmentSum SparseSegmentSumWithNumSegments TopKV2",
        "int32 holds every index into an axis of under 2^31 elements", narrower_index},
    Adapter{
        "wider-copy",
        "BroadcastTo Concat ConcatV2 Diag DiagPart DynamicPartition DynamicStitch Equal "
        "ExtractImagePatches Fill Gather GatherNd GatherV2 ListDiff MatrixBandPart MatrixDiag "
        "MatrixDiagPart MatrixSetDiag MirrorPad NotEqual OneHot OnesLike Pack Pad PadV2 "
        "ResizeNearestNeighbor ReverseSequence Select SelectV2 Slice Split SplitV StridedSlice "
        "TensorScatterUpdate Tile Unique UniqueV2 UniqueWithCounts UniqueWithCountsV2 Unpack Where "
        "ZerosLike",
        "it only moves or matches values, and the casts lose none", copied_wider},
    // Grappler moves each of these in front of a cast to a wider dtype, which would undo that.
    Adapter{"signed-copy",
            "BatchToSpace BatchToSpaceND DepthToSpace Reverse ReverseV2 Roll SpaceToBatch "
            "SpaceToBatchND "
            "SpaceToDepth Transpose",
            "it only moves values, and the casts keep their bits", copied_as_signed},
    Adapter{"wider-order",
            "Abs ArgMax ArgMin AsString ClipByValue Greater GreaterEqual Less LessEqual LowerBound "
            "MaxPool MaxPool3D Maximum Minimum NthElement Relu Relu6 ResizeArea ResizeBicubic "
            "ResizeBilinear TopK TopKV2 UpperBound",
            "it only reads and compares values, and the wider dtype holds each", compared_wider},
    Adapter{"uint64-order",
            "ArgMax ArgMin Greater GreaterEqual Less LessEqual LowerBound Maximum Minimum "
            "NthElement TopK "
            "TopKV2 UpperBound",
            "with the top bit flipped, int64 has the order of uint64", ordered_as_signed},
    Adapter{
        "wider-wrapping",
        "Add AddN AddV2 BatchMatMul BatchMatMulV2 BiasAdd BitwiseAnd BitwiseOr BitwiseXor Cumprod "
        "Cumsum Invert MatMul Mul Neg Prod ScatterNd SegmentProd SegmentSum Square "
        "SquaredDifference Sub Sum TensorScatterAdd TensorScatterSub UnsortedSegmentProd "
        "UnsortedSegmentSum",
        "integers wrap round, so the low bits of the wider result are the same", wrapped_wider},
    Adapter{"wider-integer", "Div FloorDiv FloorMod Mod Pow Sign TruncateDiv TruncateMod",
            "the wider dtype holds each operand, and gives the same whole number", integers_wider},
    // Not here are the kernels that round more than once, or add up in the short dtype: Sigmoid,
    // Softmax, Elu, Conv3D, Cumsum and others.
    Adapter{"float-inside",
            "Acos Acosh Add AddV2 Asin Asinh Atan Atan2 Atanh BatchMatMul BatchMatMulV2 Conv2D Cos "
            "Cosh "
            "Digamma Div DivNoNan Erf Erfc Exp Expm1 FloorMod FusedBatchNormV2 FusedBatchNormV3 "
            "ImageProjectiveTransformV2 ImageProjectiveTransformV3 Inv IsFinite IsInf IsNan L2Loss "
            "Lgamma "
            "Log Log1p MatMul MatrixInverse Mul MulNoNan Neg Pow RealDiv Reciprocal Sin Sinh "
            "SparseSegmentMean SparseSegmentMeanWithNumSegments SparseSegmentSqrtN "
            "SparseSegmentSqrtNWithNumSegments Square StatelessMultinomial Sub Tan Tanh Xdivy",
            "the kernel for half and bfloat16 computes in float too, and rounds once",
            computed_in_float},
    // From 2.6 to 2.10, oneDNN's are the only kernels that these have for bfloat16 on a CPU.
    Adapter{"float-sums",
            "AvgPool AvgPoolGrad Conv2DBackpropInput DepthwiseConv2dNative FusedBatchNormGradV3",
            "the kernels of oneDNN and of a GPU add bfloat16 up in float too", bfloat16_in_float},
    Adapter{"double-inside", "Rsqrt Sqrt", "the kernel for half and bfloat16 rounds only once too",
            computed_in_double},
    Adapter{"float-rounding", "Ceil Floor Round", "the whole number is the same in float",
            rounded_in_float},
};

}  // namespace

bool holds_every_value(DType wide, DType narrow) {
  if (wide == narrow) return true;
  if (wide == D::kInt32) return is_short_integer(narrow);
  if (wide == D::kInt64) return narrow == D::kUInt32 || holds_every_value(D::kInt32, narrow);
  return wide == D::kFloat && is_short_float(narrow);
}

AdapterTable dtype_adapters() { return AdapterTable::of<kDTypeAdapters, 512>(); }

}  // namespace ophist::detail::adapt
