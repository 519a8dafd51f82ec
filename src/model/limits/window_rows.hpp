// The rows of the table of limits that are about malformed windows. No Python API of TensorFlow
// writes such a node, but a converter or an edit by hand may. Kernels differ in what they overlook.
#pragma once

#include <array>
#include <string_view>

#include "model/limits/limit.hpp"

namespace ophist::detail::when {

inline constexpr unsigned kButLong = flaw::kAny & ~flaw::kLong;
inline constexpr unsigned kButDepth = flaw::kAny & ~flaw::kDepth;

inline constexpr std::string_view kBadStrides =
    "needs a stride for each axis, of at least 1, and of 1 for the batch and the channels, not "
    "{strides}";
inline constexpr std::string_view kBadDilations =
    "needs a dilation for each axis, of at least 1, and of 1 for the batch and the channels, not "
    "{dilations}";
inline constexpr std::string_view kBadRates =
    "needs a rate for each axis, of at least 1, and of 1 for the batch and the channels, not "
    "{rates}";
inline constexpr std::string_view kBadPatchSizes =
    "needs a size for each axis, of at least 1, and of 1 for the batch and the channels, not "
    "{ksizes}";
inline constexpr std::string_view kBadWindow =
    "needs a window size for each axis, of at least 1, not {ksize}";
inline constexpr std::string_view kBadStridesInput =
    "needs four strides, of at least 1, and of 1 for the batch and the channels";
inline constexpr std::string_view kBadWindowInput = "needs four window sizes, of at least 1";
inline constexpr std::string_view kBadPaddings =
    "needs two paddings for each axis, of at least 0, and of 0 for the batch and the channels";

/// Kernels for a GPU check their attrs with much the same code, but were not measured.
constexpr Row window_row(std::string_view name, std::string_view ops, Row::Releases releases,
                         std::array<Condition, 3> conditions, std::string_view message,
                         std::string_view onednn_dtypes = {}) {
  return {name, ops, releases, conditions, message, onednn_dtypes, Truth::kMaybe};
}

// clang-format off
inline constexpr std::array kMalformedWindowRows = {
    window_row("strides",
        "Conv2D Conv2DBackpropInput Conv2DBackpropFilter DepthwiseConv2dNative "
        "DepthwiseConv2dNativeBackpropInput DepthwiseConv2dNativeBackpropFilter Dilation2D "
        "Dilation2DBackpropInput Dilation2DBackpropFilter FusedPadConv2D FusedResizeAndPadConv2D "
        "QuantizedConv2D MaxPoolGrad MaxPoolGradGrad",
        kEveryRelease, {malformed("strides", 4)}, kBadStrides),
    window_row("strides-3d",
        "Conv3D Conv3DBackpropInputV2 Conv3DBackpropFilterV2 MaxPool3D MaxPool3DGrad "
        "MaxPool3DGradGrad",
        kEveryRelease, {malformed("strides", 5)}, kBadStrides),
    window_row("strides-conv", "Conv",
        kEveryRelease, {malformed("strides", kRankOfFilter)}, kBadStrides),
    window_row("strides-pool", "AvgPool AvgPoolGrad MaxPool QuantizedAvgPool QuantizedMaxPool",
        kEveryRelease, {malformed("strides", 4, kButLong & kButDepth)}, kBadStrides),
    window_row("strides-pool-long", "AvgPool AvgPoolGrad MaxPool QuantizedAvgPool QuantizedMaxPool",
        kEveryRelease, {malformed("strides", 4, flaw::kLong)}, kBadStrides,
        "DT_FLOAT DT_BFLOAT16 DT_QINT8 DT_QUINT8"),
    window_row("strides-argmax", "MaxPoolWithArgmax MaxPoolGradWithArgmax",
        kEveryRelease, {malformed("strides", 4, kButDepth)}, kBadStrides),
    window_row("strides-average-3d", "AvgPool3D AvgPool3DGrad",
        kEveryRelease, {malformed("strides", 5, kButDepth)}, kBadStrides),
    window_row("strides-average-3d-depth", "AvgPool3D AvgPool3DGrad",
        kEveryRelease, {malformed("strides", 5, flaw::kDepth)}, kBadStrides, kOneDnnFloats),
    window_row("strides-input", "MaxPoolV2",
        kEveryRelease, {malformed_input("strides", 2, kButDepth)}, kBadStridesInput),
    window_row("strides-input-gradient", "MaxPoolGradV2 MaxPoolGradGradV2",
        kEveryRelease, {malformed_input("strides", 4, flaw::kAny)}, kBadStridesInput),

    window_row("dilations", "Conv2D Conv2DBackpropInput Conv2DBackpropFilter QuantizedConv2D",
        kEveryRelease, {malformed("dilations", 4)}, kBadDilations),
    window_row("dilations-3d", "Conv3D Conv3DBackpropInputV2 Conv3DBackpropFilterV2",
        kEveryRelease, {malformed("dilations", 5, flaw::kLength | flaw::kSide)}, kBadDilations),
    window_row("dilations-3d-ends", "Conv3D Conv3DBackpropInputV2 Conv3DBackpropFilterV2",
        kEveryRelease, {malformed("dilations", 5, flaw::kBatch | flaw::kDepth)}, kBadDilations,
        kOneDnnFloats),
    window_row("dilations-conv", "Conv",
        kEveryRelease, {!list_length("dilations", 0), malformed("dilations", kRankOfFilter)},
        kBadDilations),
    window_row("dilations-depthwise", "DepthwiseConv2dNative",
        from({2, 10}), {malformed("dilations", 4, flaw::kSide | flaw::kBatch | flaw::kDepth),
                        list_length("dilations", 4)},
        kBadDilations),
    window_row("dilations-depthwise-onednn", "DepthwiseConv2dNative",
        from({2, 9}), {malformed("dilations", 4), maybe()}, kBadDilations),
    window_row("rates", "Dilation2D Dilation2DBackpropInput Dilation2DBackpropFilter",
        kEveryRelease, {malformed("rates", 4, flaw::kAny & ~flaw::kSide)}, kBadRates),

    // The sizes for the batch and the channels are in the rows `pool-batch` and `pool-depth`.
    window_row("window-length",
        "AvgPool AvgPoolGrad MaxPool MaxPoolGrad MaxPoolGradGrad MaxPoolWithArgmax "
        "MaxPoolGradWithArgmax QuantizedAvgPool QuantizedMaxPool",
        kEveryRelease, {malformed("ksize", 4, flaw::kLength)}, kBadWindow),
    window_row("window-length-3d", "AvgPool3D AvgPool3DGrad MaxPool3D MaxPool3DGrad MaxPool3DGradGrad",
        kEveryRelease, {malformed("ksize", 5, flaw::kLength)}, kBadWindow),
    window_row("window-empty",
        "AvgPool MaxPool MaxPoolGrad MaxPoolGradGrad MaxPoolWithArgmax MaxPoolGradWithArgmax "
        "QuantizedAvgPool QuantizedMaxPool",
        from({2, 11}), {malformed("ksize", 4, flaw::kSide)}, kBadWindow),
    window_row("window-empty-max", "MaxPool QuantizedMaxPool",
        {{2, 4}, {2, 10}}, {malformed("ksize", 4, flaw::kSide)}, kBadWindow),
    window_row("window-empty-unchecked",
        "AvgPool MaxPoolGrad MaxPoolGradGrad MaxPoolWithArgmax MaxPoolGradWithArgmax "
        "QuantizedAvgPool",
        up_to({2, 10}), {malformed("ksize", 4, flaw::kSide), maybe()}, kBadWindow),
    window_row("window-empty-onednn", "AvgPoolGrad",
        from({2, 9}), {malformed("ksize", 4, flaw::kSide), maybe()}, kBadWindow),
    window_row("window-empty-3d", "AvgPool3D AvgPool3DGrad MaxPool3D MaxPool3DGrad MaxPool3DGradGrad",
        from({2, 14}), {malformed("ksize", 5, flaw::kSide)}, kBadWindow),
    window_row("window-empty-3d-unchecked",
        "AvgPool3D AvgPool3DGrad MaxPool3D MaxPool3DGrad MaxPool3DGradGrad",
        up_to({2, 13}), {malformed("ksize", 5, flaw::kSide), maybe()}, kBadWindow),
    window_row("window-input", "MaxPoolV2",
        kEveryRelease, {malformed_input("ksize", 1, flaw::kLength)}, kBadWindowInput),
    window_row("window-input-empty", "MaxPoolV2",
        from({2, 13}), {malformed_input("ksize", 1, flaw::kSide)}, kBadWindowInput),
    window_row("window-input-gradient", "MaxPoolGradV2 MaxPoolGradGradV2",
        from({2, 7}), {malformed_input("ksize", 3, flaw::kLength | flaw::kSide)}, kBadWindowInput),
    window_row("window-input-gradient-unchecked", "MaxPoolGradV2 MaxPoolGradGradV2",
        up_to({2, 6}), {malformed_input("ksize", 3, flaw::kLength | flaw::kSide), maybe()},
        kBadWindowInput),
    window_row("window-depth",
        "MaxPool MaxPoolV2 MaxPoolWithArgmax MaxPoolGradWithArgmax QuantizedMaxPool",
        kEveryRelease, {uneven_depth_window()},
        "pools across channels only with a stride of the window's size, and not across pixels too"),

    window_row("paddings",
        "Conv Conv2DBackpropInput Conv2DBackpropFilter DepthwiseConv2dNativeBackpropInput "
        "DepthwiseConv2dNativeBackpropFilter MaxPool MaxPoolGrad",
        kEveryRelease,
        {malformed_paddings(), attr_in("padding", "EXPLICIT"), !list_length("strides", 5)},
        kBadPaddings),
    window_row("paddings-forward", "Conv2D DepthwiseConv2dNative",
        kEveryRelease, {malformed_paddings(), attr_in("padding", "EXPLICIT")}, kBadPaddings,
        kOneDnnFloats),
    window_row("paddings-unasked",
        "Conv Conv2D Conv2DBackpropInput Conv2DBackpropFilter DepthwiseConv2dNative "
        "DepthwiseConv2dNativeBackpropInput DepthwiseConv2dNativeBackpropFilter",
        kEveryRelease, {!list_length("explicit_paddings", 0), attr_in("padding", "SAME VALID")},
        "takes no explicit paddings with {padding} padding", kOneDnnFloats),

    window_row("patch-strides", "ExtractImagePatches",
        kEveryRelease, {malformed("strides", 4, kButLong)}, kBadStrides),
    window_row("patch-sizes", "ExtractImagePatches",
        kEveryRelease, {malformed("ksizes", 4, kButLong)}, kBadPatchSizes),
    window_row("patch-rates", "ExtractImagePatches",
        kEveryRelease, {malformed("rates", 4, kButLong)}, kBadRates),
    window_row("patch-strides-3d", "ExtractVolumePatches",
        kEveryRelease, {malformed("strides", 5, kButLong)}, kBadStrides),
    window_row("patch-sizes-3d", "ExtractVolumePatches",
        kEveryRelease, {malformed("ksizes", 5, kButLong)}, kBadPatchSizes),
};
// clang-format on

}  // namespace ophist::detail::when
