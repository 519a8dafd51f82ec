// The limits of kernels, as tools/kernel_limits measures them. A row is only asked about a node
// that is valid and has a kernel, so its releases may reach back to before its ops were there.
//
// To add a row, add its trial to that tool, its test to tests/limits/table.cpp and its line to
// docs/kernel-limits.md.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

#include "model/limits/limit.hpp"
#include "model/limits/window_rows.hpp"

namespace ophist::detail::when {

inline constexpr std::string_view kFloat8s = "DT_FLOAT8_E5M2 DT_FLOAT8_E4M3FN";
inline constexpr std::string_view kInt4s = "DT_INT4 DT_UINT4";
inline constexpr std::string_view kNoIntegers =
    "DT_FLOAT DT_DOUBLE DT_HALF DT_BFLOAT16 DT_COMPLEX64 DT_COMPLEX128 DT_BOOL DT_FLOAT8_E5M2 "
    "DT_FLOAT8_E4M3FN";

inline constexpr std::int64_t kThreeFry = 2;
inline constexpr std::int64_t kAutoSelect = 3;
inline constexpr std::string_view kStatelessGenerators =
    "StatelessRandomUniformV2 StatelessRandomUniformIntV2 StatelessRandomUniformFullIntV2 "
    "StatelessRandomNormalV2 StatelessTruncatedNormalV2 StatelessRandomGammaV3 StatelessShuffle";
inline constexpr std::string_view kStatefulGenerators =
    "StatefulUniform StatefulUniformInt StatefulUniformFullInt StatefulStandardNormalV2 "
    "StatefulTruncatedNormal RngSkip RngReadAndSkip";

inline constexpr std::string_view kChannelsLastOnly = "takes only channels last, not {data_format}";
inline constexpr std::string_view kNoGroups = "does not take groups of channels";
inline constexpr std::string_view kCrashOnGroups = "sometimes crashes on groups of channels";
inline constexpr std::string_view kNoDilations = "does not take dilations";
inline constexpr std::string_view kNoBatchPooling = "does not pool across the batch";
inline constexpr std::string_view kNoDepthPooling = "does not pool across channels";
inline constexpr std::string_view kNoWideBroadcast =
    "does not broadcast over more than five dimensions, once like neighbours are merged";
inline constexpr std::string_view kNoSuchDType = "does not take {T}";
inline constexpr std::string_view kNoSuchCast = "does not convert {SrcT} to {DstT}";
inline constexpr std::string_view kNoThreeFry = "has random algorithm 2 (ThreeFry) only under XLA";
inline constexpr std::string_view kNoAutoSelect = "does not know random algorithm 3 (auto-select)";
inline constexpr std::string_view kNoSuchModule = "does not read a module of version {version}";
inline constexpr std::string_view kOtherPlatform = "has a module that was made for other platforms";

// clang-format off
inline constexpr std::array kWellFormedRows = {
    // Layouts.
    Row{"channels-first",
        "Conv2D Conv2DBackpropInput Conv2DBackpropFilter Conv3D Conv3DBackpropInputV2 "
        "Conv3DBackpropFilterV2 DepthwiseConv2dNative DepthwiseConv2dNativeBackpropInput "
        "DepthwiseConv2dNativeBackpropFilter AvgPool AvgPoolGrad AvgPool3D AvgPool3DGrad MaxPool "
        "MaxPoolGrad MaxPool3D MaxPool3DGrad",
        kEveryRelease, {channels_first()}, kChannelsLastOnly, kOneDnnFloats},
    Row{"channels-first-even-with-onednn",
        "Conv MaxPoolV2 MaxPoolGradV2 MaxPoolGradGrad MaxPoolGradGradV2 MaxPool3DGradGrad "
        "DepthToSpace SpaceToDepth",
        kEveryRelease, {channels_first()}, kChannelsLastOnly},
    Row{"channels-first-norm-training",
        "FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3 FusedBatchNormGrad FusedBatchNormGradV2 "
        "FusedBatchNormGradV3",
        only({1, 14}), {channels_first(), !attr_in("is_training", "false")}, kChannelsLastOnly},
    Row{"channels-first-norm", "FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3",
        only({1, 14}), {channels_first(), attr_in("is_training", "false"), maybe()},
        "takes {data_format} only where Grappler can fold its statistics away"},
    Row{"channels-first-norm-gradient",
        "FusedBatchNormGrad FusedBatchNormGradV2 FusedBatchNormGradV3",
        kEveryRelease, {channels_first(), attr_in("is_training", "false")},
        "takes {data_format} only while training", kOneDnnFloats},
    Row{"channels-first-bias", "BiasAdd BiasAddGrad",
        up_to({2, 6}), {channels_first(), first_input_has_rank(2)},
        "does not take a matrix as {data_format}"},

    // Convolutions.
    Row{"grouped", "Conv2D", up_to({2, 4}), {grouped()}, kNoGroups},
    Row{"grouped-fused", "Conv2D",
        from({2, 6}), {dtype_in("DT_FLOAT DT_DOUBLE"), grouped(), fused()},
        "does not take groups of channels once Grappler has fused it with a BiasAdd or a batch norm",
        "DT_FLOAT DT_DOUBLE"},
    Row{"grouped-transposed", "Conv2DBackpropInput",
        from({2, 4}), {grouped(Given::kImageShape)}, kNoGroups, kOneDnnFloats},
    Row{"grouped-filter-gradient", "Conv2DBackpropFilter",
        from({2, 4}), {grouped(Given::kFilterShape)}, kNoGroups, kOneDnnFloats},
    Row{"grouped-3d", "Conv3D", kEveryRelease, {grouped()}, kNoGroups},
    Row{"grouped-3d-transposed", "Conv3DBackpropInputV2",
        from({2, 4}), {grouped(Given::kImageShape)}, kNoGroups},
    Row{"grouped-3d-filter-gradient", "Conv3DBackpropFilterV2",
        from({2, 4}), {grouped(Given::kFilterShape)}, kNoGroups},
    Row{"grouped-transposed-unchecked", "Conv2DBackpropInput Conv3DBackpropInputV2",
        only({1, 14}), {grouped(Given::kImageShape), maybe()}, kCrashOnGroups},
    Row{"grouped-filter-gradient-unchecked", "Conv2DBackpropFilter Conv3DBackpropFilterV2",
        only({1, 14}), {grouped(Given::kFilterShape), maybe()}, kCrashOnGroups},
    Row{"dilated",
        "Conv2DBackpropInput Conv2DBackpropFilter Conv3D Conv3DBackpropInputV2 "
        "Conv3DBackpropFilterV2",
        kEveryRelease, {dilated()}, kNoDilations, kOneDnnFloats},
    Row{"dilated-depthwise", "DepthwiseConv2dNative",
        from({2, 10}), {dilated()}, kNoDilations, kOneDnnFloats},
    Row{"dilated-depthwise-gradient",
        "DepthwiseConv2dNativeBackpropInput DepthwiseConv2dNativeBackpropFilter",
        kEveryRelease, {dilated(), !attr_in("padding", "SAME")}, kNoDilations},
    Row{"uneven-depthwise", "DepthwiseConv2dNative",
        kEveryRelease, {uneven_strides()}, "needs one stride for rows and columns", kOneDnnFloats},
    Row{"conv-grouped", "Conv", kEveryRelease, {at_least("groups", 2)}, kNoGroups},
    Row{"conv-dilated-3d", "Conv",
        kEveryRelease, {dilated(), list_length("strides", 5)}, "does not take dilations in 3D"},
    Row{"conv-explicit-3d", "Conv",
        kEveryRelease, {attr_in("padding", "EXPLICIT"), list_length("strides", 5)},
        "does not take explicit padding in 3D"},

    // Pooling. The V2 ops take the window's size as an input.
    Row{"pool-batch",
        "AvgPool AvgPoolGrad AvgPool3D AvgPool3DGrad MaxPool MaxPoolGrad MaxPoolGradGrad MaxPool3D "
        "MaxPool3DGrad MaxPool3DGradGrad MaxPoolV2 MaxPoolWithArgmax MaxPoolGradWithArgmax "
        "QuantizedAvgPool QuantizedMaxPool",
        kEveryRelease, {pools_batch(1)}, kNoBatchPooling},
    Row{"pool-batch-gradient", "MaxPoolGradV2 MaxPoolGradGradV2",
        kEveryRelease, {pools_batch(3)}, kNoBatchPooling},
    Row{"pool-depth",
        "AvgPoolGrad AvgPool3DGrad MaxPoolGrad MaxPoolGradGrad MaxPool3D MaxPool3DGrad "
        "MaxPool3DGradGrad MaxPoolGradV2 MaxPoolGradGradV2 QuantizedAvgPool",
        kEveryRelease, {pools_depth(3)}, kNoDepthPooling},
    Row{"argmax-depth", "MaxPoolWithArgmax",
        kEveryRelease, {pools_depth(), maybe()}, "sometimes crashes on a window across channels"},
    Row{"average-depth", "AvgPool AvgPool3D",
        kEveryRelease, {pools_depth()}, kNoDepthPooling, kOneDnnFloats},

    // Dtypes that a kernel is registered for, but refuses when it runs.
    Row{"bfloat16-average", "AvgPool AvgPoolGrad",
        {{2, 11}, {2, 12}}, {dtype_in("DT_BFLOAT16")}, kNoSuchDType, kOneDnnFloats},
    Row{"bfloat16-norm", "FusedBatchNormV3 FusedBatchNormGradV3",
        {{2, 11}, {2, 13}}, {dtype_in("DT_BFLOAT16")}, kNoSuchDType, kOneDnnFloats},
    Row{"half-where", "Where", kEveryRelease, {dtype_in("DT_HALF")}, kNoSuchDType},
    Row{"tile", "Tile", kEveryRelease,
        {dtype_in("DT_UINT16 DT_QINT8 DT_QINT16 DT_QINT32 DT_QUINT8 DT_QUINT16 DT_FLOAT8_E5M2 "
                  "DT_FLOAT8_E4M3FN DT_INT4 DT_UINT4")},
        kNoSuchDType},
    Row{"tile-unsigned", "Tile", only({1, 14}), {dtype_in("DT_UINT32 DT_UINT64")}, kNoSuchDType},
    Row{"to-bool", "ToBool", kEveryRelease,
        {!dtype_in("DT_BOOL DT_FLOAT DT_DOUBLE DT_INT8 DT_INT16 DT_INT32 DT_INT64 DT_UINT8 DT_STRING"),
         first_input_has_rank(0)},
        "does not take a scalar of {T}"},
    Row{"in-place", "DeepCopy InplaceAdd InplaceSub InplaceUpdate", kEveryRelease,
        {dtype_in("DT_QINT8 DT_QINT16 DT_QINT32 DT_QUINT8 DT_QUINT16 DT_FLOAT8_E5M2 "
                  "DT_FLOAT8_E4M3FN DT_INT4 DT_UINT4")},
        kNoSuchDType},
    Row{"in-place-unsigned", "DeepCopy InplaceAdd InplaceSub InplaceUpdate",
        only({1, 14}), {dtype_in("DT_UINT32 DT_UINT64")}, kNoSuchDType},
    Row{"in-place-sum", "InplaceAdd InplaceSub",
        kEveryRelease, {dtype_in("DT_BOOL DT_STRING")}, kNoSuchDType},
    Row{"copy-string", "DeepCopy", only({1, 14}), {dtype_in("DT_STRING")}, kNoSuchDType},
    Row{"short-axis", "ArgMax", kEveryRelease, {attr_in("Tidx", "DT_INT16"), maybe()},
        "reads an axis of {Tidx} as if it had 32 bits"},
    Row{"cast-from-string", "Cast",
        kEveryRelease, {attr_in("SrcT", "DT_STRING"), !attr_in("DstT", "DT_STRING")}, kNoSuchCast},
    Row{"cast-to-string", "Cast",
        kEveryRelease, {attr_in("DstT", "DT_STRING"), !attr_in("SrcT", "DT_STRING")}, kNoSuchCast},
    Row{"cast-to-float8", "Cast", kEveryRelease,
        {attr_in("DstT", kFloat8s),
         !attr_in("SrcT", "DT_FLOAT DT_DOUBLE DT_HALF DT_BFLOAT16 DT_FLOAT8_E5M2 DT_FLOAT8_E4M3FN")},
        kNoSuchCast},
    Row{"cast-double-to-float8", "Cast",
        only({2, 12}), {attr_in("DstT", kFloat8s), attr_in("SrcT", "DT_DOUBLE")}, kNoSuchCast},
    Row{"cast-to-int4", "Cast",
        kEveryRelease, {attr_in("DstT", kInt4s), attr_in("SrcT", kNoIntegers)}, kNoSuchCast},
    Row{"cast-from-int4", "Cast",
        kEveryRelease, {attr_in("SrcT", kInt4s), attr_in("DstT", kNoIntegers)}, kNoSuchCast},

    // High ranks. These were measured in 2.4, 2.8 and 2.15.
    Row{"wide-broadcast",
        "Add AddV2 Sub Mul MulNoNan Div RealDiv DivNoNan FloorDiv FloorMod Mod TruncateMod Maximum "
        "Minimum Pow SquaredDifference Atan2 Xdivy Xlogy Xlog1py Igamma Igammac IgammaGradA Zeta "
        "Polygamma NextAfter Complex Equal NotEqual Less LessEqual Greater GreaterEqual BitwiseAnd "
        "BitwiseOr BitwiseXor LeftShift RightShift LogicalAnd LogicalOr",
        kEveryRelease, {wide_broadcast()}, kNoWideBroadcast, {}, Truth::kMaybe},
    Row{"wide-broadcast-to", "BroadcastTo",
        kEveryRelease, {wide_expansion()}, kNoWideBroadcast, {}, Truth::kMaybe},
    Row{"high-rank-bias", "BiasAdd BiasAddV1",
        up_to({2, 4}), {rank_above(5)}, "takes at most five dimensions", {}, Truth::kMaybe},
    Row{"high-rank-bias-unmeasured", "BiasAdd BiasAddV1",
        {{2, 6}, {2, 7}}, {rank_above(5), maybe()}, "may take at most five dimensions"},
    Row{"high-rank-arg", "ArgMax ArgMin",
        kEveryRelease, {rank_above(7)}, "takes at most seven dimensions", {}, Truth::kMaybe},
    Row{"high-rank-reverse", "ReverseV2",
        kEveryRelease, {rank_above(8)}, "takes at most eight dimensions", {}, Truth::kMaybe},
    Row{"high-rank-slice", "Slice StridedSlice SelectV2", kEveryRelease, {rank_above(8), maybe()},
        "takes more than eight dimensions only in simple cases", {}, Truth::kMaybe},

    // Random numbers.
    Row{"threefry-stateless", kStatelessGenerators,
        kEveryRelease, {input_is("alg", 3, kThreeFry)}, kNoThreeFry, {}, Truth::kMaybe},
    Row{"threefry-stateful", kStatefulGenerators,
        kEveryRelease, {input_is("algorithm", 1, kThreeFry)}, kNoThreeFry, {}, Truth::kMaybe},
    Row{"auto-select-stateless", kStatelessGenerators,
        up_to({2, 6}), {input_is("alg", 3, kAutoSelect)}, kNoAutoSelect, {}, Truth::kMaybe},
    Row{"auto-select-stateful", kStatefulGenerators,
        up_to({2, 10}), {input_is("algorithm", 1, kAutoSelect)}, kNoAutoSelect, {}, Truth::kMaybe},

    // Compiled modules, as from jax2tf.
    Row{"module-after-3", "XlaCallModule",
        up_to({2, 12}), {at_least("version", 4)}, kNoSuchModule, {}, Truth::kYes},
    Row{"module-after-5", "XlaCallModule",
        only({2, 13}), {at_least("version", 6)}, kNoSuchModule, {}, Truth::kYes},
    Row{"module-after-8", "XlaCallModule",
        {{2, 14}, {2, 15}}, {at_least("version", 9)}, kNoSuchModule, {}, Truth::kYes},
    Row{"module-after-9", "XlaCallModule",
        from({2, 16}), {at_least("version", 10)}, kNoSuchModule, {}, Truth::kYes},
    Row{"module-before-2", "XlaCallModule",
        only({2, 13}), {!at_least("version", 2)}, kNoSuchModule, {}, Truth::kYes},
    Row{"module-before-4", "XlaCallModule",
        from({2, 14}), {!at_least("version", 4)}, kNoSuchModule, {}, Truth::kYes},
    Row{"module-for-no-platform", "XlaCallModule",
        from({2, 14}), {list_length("platforms", 0), at_least("version", 6)},
        "needs a list of platforms from version 6 on", {}, Truth::kYes},
    Row{"module-for-others", "XlaCallModule",
        only({2, 13}), {!list_length("platforms", 0), !list_has("platforms", "CPU")},
        kOtherPlatform},
    Row{"module-for-others-checked", "XlaCallModule", from({2, 14}),
        {!list_length("platforms", 0), !list_has("platforms", "CPU"),
         !list_has("disabled_checks", "platform")},
        kOtherPlatform},

    // These share one kernel, which compiles the node.
    Row{"no-compiler",
        "XlaBroadcastHelper XlaConv XlaConvV2 XlaDequantize XlaDot XlaDotV2 XlaDynamicSlice "
        "XlaDynamicUpdateSlice XlaEinsum XlaGather XlaIf XlaKeyValueSort XlaPad XlaRecv XlaReduce "
        "XlaReduceWindow XlaReplicaId XlaRngBitGenerator XlaScatter XlaSelectAndScatter "
        "XlaSelfAdjointEig XlaSend XlaSharding XlaSort XlaSpmdShardToFullShape XlaSvd "
        "XlaVariadicReduce XlaVariadicReduceV2 XlaVariadicSort XlaWhile",
        {{2, 4}, {2, 7}}, {}, "needs XLA, which the release's build lacks"},
    Row{"sharding-alone", "XlaSharding", {{2, 8}, {2, 11}}, {}, "crashes outside a compiled function"},

    Row{"resize-flags",
        "ResizeBicubic ResizeBicubicGrad ResizeBilinear ResizeBilinearGrad ResizeNearestNeighbor",
        kEveryRelease, {attr_in("half_pixel_centers", "true"), attr_in("align_corners", "true")},
        "does not take half_pixel_centers together with align_corners", {}, Truth::kMaybe},
    Row{"anonymous-table", "AnonymousHashTable", kEveryRelease, {maybe()},
        "is made anew in each run of a session, so it is empty unless that same run fills it", {},
        Truth::kYes},
    Row{"norm-training-with-mean", "FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3",
        only({1, 14}), {!attr_in("is_training", "false"), !vector_is_empty("mean", 3)},
        "needs an empty mean and variance while training"},
    Row{"python-callback", "PyFunc PyFuncStateless EagerPyFunc", kEveryRelease, {},
        "calls a Python function of the process that built the graph, which is not in the model",
        {}, Truth::kYes},
};
// clang-format on

template <std::size_t... Indexes>
constexpr std::array<Row, sizeof...(Indexes)> joined_rows(
    std::index_sequence<Indexes...> /*indexes*/) {
  constexpr std::size_t kFirst = kWellFormedRows.size();
  return {
      (Indexes < kFirst ? kWellFormedRows[Indexes] : kMalformedWindowRows[Indexes - kFirst])...};
}

inline constexpr auto kKernelLimits =
    joined_rows(std::make_index_sequence<kWellFormedRows.size() + kMalformedWindowRows.size()>());

}  // namespace ophist::detail::when
