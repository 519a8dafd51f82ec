// Convolutions and pooling that an older kernel does not do in one step.
#include <utility>

#include "model/fix/adapter.hpp"

namespace ophist::detail::adapt {
namespace {

// Each group becomes a node, so there has to be a bound.
constexpr std::int64_t kMostGroups = 128;

Operand split(NewNodes& nodes, Operand value, DType dtype, Numbers shape, std::int64_t parts) {
  shape[3] /= parts;
  const Operand first = nodes.add("Split", {nodes.scalar(DType::kInt32, 3), value},
                                  Attrs{{"T", type_value(dtype)}, {"num_split", int_value(parts)}});
  return nodes.with_shape(first, std::move(shape), static_cast<std::size_t>(parts));
}

struct Groups {
  Numbers image;   // Batch, height, width and channels.
  Numbers filter;  // Height, width, the channels of a group, and the channels of the result.
  std::int64_t count;
};

// Empty unless the shapes show that there are several.
std::optional<Groups> groups_of(const Subject& subject) {
  if (subject.attr("data_format").s() != "NHWC") return std::nullopt;
  const Numbers image = subject.facts().shape(0).value_or(Numbers());
  const Numbers filter = subject.facts().shape(1).value_or(Numbers());
  if (image.size() != 4 || filter.size() != 4) return std::nullopt;
  if (filter[2] <= 0 || image[3] <= filter[2] || image[3] % filter[2] != 0) return std::nullopt;
  const std::int64_t count = image[3] / filter[2];
  if (filter[3] <= 0 || filter[3] % count != 0) return std::nullopt;
  return Groups{image, filter, count};
}

// The depthwise kernel has one stride and no dilation, and adds up half in half.
Proposals as_depthwise(const Subject& subject) {
  const DType dtype = subject.dtype("T");
  const Numbers strides = subject.ints("strides");
  if (dtype != DType::kFloat && dtype != DType::kDouble) return {};
  if (strides.size() != 4 || strides[1] != strides[2]) return {};
  if (subject.ints("dilations") != Numbers{1, 1, 1, 1}) return {};
  const std::optional<Groups> groups = groups_of(subject);
  if (!groups) return {};
  const Numbers& filter = groups->filter;
  if (filter[0] < 0 || filter[1] < 0 || filter[2] != 1) return {};
  const Numbers shape = {filter[0], filter[1], groups->count, filter[3] / groups->count};
  NewNodes nodes(subject);
  const Operand reshaped =
      nodes.add("Reshape", {input(1), nodes.vector(DType::kInt32, shape)}, dtype);
  nodes.add("DepthwiseConv2dNative", {input(0), nodes.with_shape(reshaped, shape)},
            subject.attrs("use_cudnn_on_gpu"));
  return proposal_of(std::move(nodes));
}

Proposals group_by_group(const Subject& subject) {
  const std::optional<Groups> groups = groups_of(subject);
  if (!groups || groups->count > kMostGroups) return {};
  const DType dtype = subject.dtype("T");
  const Attrs attrs = subject.attrs();
  NewNodes nodes(subject);
  const Operand images = split(nodes, input(0), dtype, groups->image, groups->count);
  const Operand filters = split(nodes, input(1), dtype, groups->filter, groups->count);
  Operands parts;
  for (std::size_t i = 0; i < static_cast<std::size_t>(groups->count); ++i) {
    parts.push_back(nodes.add("Conv2D", {images.output(i), filters.output(i)}, attrs));
  }
  parts.push_back(nodes.scalar(DType::kInt32, 3));
  nodes.add("ConcatV2", parts, Attrs{{"T", type_value(dtype)}, {"N", int_value(groups->count)}});
  return proposal_of(std::move(nodes));
}

// `values` has the same number of items for each axis.
Numbers in_order(const Numbers& values, const Numbers& order) {
  const auto width = static_cast<std::int64_t>(values.size() / order.size());
  Numbers result;
  for (const std::int64_t axis : order) {
    result.insert(result.end(), values.begin() + axis * width, values.begin() + (axis + 1) * width);
  }
  return result;
}

Proposals channels_last(const Subject& subject) {
  const std::string_view format = subject.attr("data_format").s();
  if (format != "NCHW" && format != "NCDHW") return {};
  const bool is_flat = format == "NCHW";
  const Numbers there = is_flat ? Numbers{0, 2, 3, 1} : Numbers{0, 2, 3, 4, 1};
  const Numbers back = is_flat ? Numbers{0, 3, 1, 2} : Numbers{0, 4, 1, 2, 3};
  Attrs attrs = subject.attrs();
  attrs["data_format"] = string_value(is_flat ? "NHWC" : "NDHWC");
  for (const char* name : {"dilations", "explicit_paddings", "ksize", "strides"}) {
    const Numbers values = subject.ints(name);
    if (values.size() % there.size() != 0) return {};
    if (attrs.count(name) != 0) attrs[name] = ints_value(in_order(values, there));
  }
  const DType dtype = subject.dtype("T");
  NewNodes nodes(subject);
  Operands operands = first_inputs(subject.inputs().size());
  operands[0] = nodes.transpose(input(0), dtype, there);
  if (const auto shape = subject.facts().shape(0); shape && shape->size() == there.size()) {
    nodes.with_shape(operands[0], in_order(*shape, there));
  }
  Operands outputs =
      outputs_of(nodes.add(subject.op(), operands, std::move(attrs)), subject.outputs().size());
  outputs[0] = nodes.transpose(outputs[0], dtype, back);
  nodes.finish(outputs);
  return proposal_of(std::move(nodes));
}

// Conv2D and Conv3D work the number of groups out from the shapes.
Proposals convolution_of_its_rank(const Subject& subject) {
  const std::size_t rank = subject.ints("strides").size();
  if (subject.attr("batch_dims").i() != 1 || (rank != 4 && rank != 5)) return {};
  if (subject.attr("data_format").s() != "CHANNELS_LAST") return {};
  Attrs attrs = subject.attrs("batch_dims data_format groups");
  for (const char* name : {"dilations", "explicit_paddings"}) {
    if (subject.ints(name).empty()) attrs.erase(name);
  }
  return as_op(subject, rank == 4 ? "Conv2D" : "Conv3D", 2, std::move(attrs));
}

constexpr std::array kConvolutionAdapters = {
    Adapter{"depthwise", "Conv2D", "groups of one channel are what the depthwise op convolves",
            as_depthwise},
    Adapter{"convolution-groups", "Conv2D", "each group is a convolution of its own channels",
            group_by_group},
    Adapter{"channels-last",
            "AvgPool AvgPool3D Conv2D Conv3D DepthwiseConv2dNative FusedBatchNorm FusedBatchNormV2 "
            "FusedBatchNormV3 MaxPool MaxPool3D",
            "transposes only change the layout", channels_last},
    Adapter{"convolution-rank", "Conv", "it is Conv2D or Conv3D, by its rank",
            convolution_of_its_rank},
};

}  // namespace

AdapterTable convolution_adapters() { return AdapterTable::of<kConvolutionAdapters, 32>(); }

}  // namespace ophist::detail::adapt
