// Ops that reshape, join, cut or reduce a tensor.
#include <algorithm>
#include <array>

#include "model/check/facts/shapes/rule.hpp"

namespace ophist::detail::shapes {
namespace {

KnownTensor sized_by_second(const Subject& subject) { return shaped_by(subject, subject.input(1)); }

KnownTensor padded(const Subject& subject) {
  const KnownTensor& paddings = subject.input(1);
  const std::size_t rank = paddings.elements.size() / 2;
  NewNumbers dims;
  for (std::size_t i = 0; i < rank; ++i) {
    const auto axis = static_cast<std::int64_t>(i) - static_cast<std::int64_t>(rank);
    const std::int64_t more = sum(paddings.elements[2 * i], paddings.elements[2 * i + 1]);
    dims.push(sum(subject.input(0).dim(axis), more));
  }
  return subject.shaped(dims, !paddings.elements.empty());
}

KnownTensor transposed(const Subject& subject) {
  const KeptNumbers order = subject.input(1).elements;
  NewNumbers dims;
  for (const std::int64_t axis : order) {
    const std::int64_t from_end = as_size(axis) - static_cast<std::int64_t>(order.size());
    dims.push(as_size(axis) < 0 || from_end >= 0 ? kUnknownDim : subject.input(0).dim(from_end));
  }
  return subject.shaped(dims, !order.empty());
}

KnownTensor concatenated(const Subject& subject) {
  const auto count = static_cast<std::size_t>(subject.attr("N").i());
  if (count >= subject.node().inputs().size()) return {};
  const KnownTensor known = like_input(subject);
  const std::optional<std::int64_t> axis = subject.input(count).element(0);
  const auto place = place_of(axis, known.dims.size());
  if (!axis || !place || (*axis >= 0 && !known.has_rank)) return {};
  const auto from_end =
      static_cast<std::int64_t>(*place) - static_cast<std::int64_t>(known.dims.size());
  NewNumbers dims;
  NewNumbers elements;
  append(dims, known.dims);
  dims[*place] = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const KnownTensor& part = subject.input(i);
    dims[*place] = sum(dims[*place], part.dim(from_end));
    if (elements.size() <= kMostKnownItems) append(elements, part.elements);
  }
  const bool is_whole =
      known.has_rank && dims.size() == 1 && dims[0] == static_cast<std::int64_t>(elements.size());
  return is_whole ? vector_of(subject, keep(elements, subject.arena()))
                  : subject.shaped(dims, known.has_rank);
}

KnownTensor split(const Subject& subject) {
  const KnownTensor& whole = subject.input(1);
  const auto place = place_of(subject.input(0).element(0), whole.dims.size());
  if (!place || !whole.has_rank) return {};
  NewNumbers dims;
  append(dims, whole.dims);
  dims[*place] = quotient(dims[*place], subject.attr("num_split").i());
  return subject.shaped(dims);
}

KnownTensor expanded(const Subject& subject) {
  const KnownTensor known = like_input(subject);
  const auto place = place_of(subject.input(1).element(0), known.dims.size() + 1);
  if (!place || !known.has_rank) return {};
  NewNumbers dims;
  append(dims, known.dims.begin(), known.dims.begin() + *place);
  dims.push(1);
  append(dims, known.dims.begin() + *place, known.dims.end());
  return subject.shaped(dims);
}

// The `axes` of the first input have the size 1 in the result, or are left out of it.
template <class Axes>
KnownTensor collapsed(const Subject& subject, const Axes& axes, bool keeps_them) {
  const KnownTensor& input = subject.input(0);
  if (!input.has_rank || axes.empty()) return {};
  std::array<bool, kMostKnownItems> is_named{};
  for (const auto axis : axes) {
    const auto place = place_of(axis, input.dims.size());
    if (!place) return {};
    is_named[*place] = true;
  }
  NewNumbers dims;
  for (std::size_t i = 0; i < input.dims.size(); ++i) {
    if (!is_named[i] || keeps_them) dims.push(is_named[i] ? 1 : input.dims[i]);
  }
  return subject.shaped(dims);
}

KnownTensor squeezed(const Subject& subject) {
  return collapsed(subject, subject.attr("squeeze_dims").list().ints(), false);
}

KnownTensor reduced(const Subject& subject) {
  return collapsed(subject, subject.input(1).elements, subject.attr("keep_dims").b());
}

// Only `vector[i]` and `vector[i:j]` of a vector of integers, as in arithmetic on shapes.
KnownTensor sliced_vector(const Subject& subject) {
  const KeptNumbers items = subject.input(0).elements;
  const bool from_start = subject.attr("begin_mask").i() == 1;
  const auto first = from_start ? 0 : place_of(subject.input(1).element(0), items.size());
  if (!first) return {};
  if (subject.attr("shrink_axis_mask").i() == 1) return {{}, true, {&items[*first], 1}};
  const std::optional<std::int64_t> stop = subject.input(2).element(0);
  const bool to_end =
      subject.attr("end_mask").i() == 1 || stop >= static_cast<std::int64_t>(items.size());
  const auto end = to_end ? items.size() : place_of(stop, items.size());
  if (!end || *end < *first) return {};
  return vector_of(subject, {items.begin() + *first, *end - *first});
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
  NewNumbers dims;
  for (std::size_t i = 0; i < input.dims.size(); ++i) {
    if (has("shrink_axis_mask", i)) continue;
    const std::int64_t step = steps.element(i).value_or(0);
    const bool is_whole = i >= steps.elements.size() ||
                          (has("begin_mask", i) && has("end_mask", i) && (step == 1 || step == -1));
    dims.push(is_whole ? input.dims[i] : kUnknownDim);
  }
  return subject.shaped(dims);
}

constexpr std::array kRearrangingRules = {
    Rule{"Reshape BroadcastTo", sized_by_second},
    Rule{"Pad PadV2 MirrorPad", padded},
    Rule{"Transpose", transposed},
    Rule{"ConcatV2", concatenated},
    Rule{"Split", split},
    Rule{"ExpandDims", expanded},
    Rule{"Squeeze", squeezed},
    Rule{"Mean Sum Max Min", reduced},
    Rule{"StridedSlice", sliced},
};

}  // namespace

Apply rearranging_rule(std::string_view op) { return rule_in<kRearrangingRules>(op); }

}  // namespace ophist::detail::shapes
