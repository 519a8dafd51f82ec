#include "model/limits/windows.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "model/find_entry.hpp"
#include "model/limits/layout.hpp"

namespace ophist::detail {
namespace {

constexpr std::size_t kRankIn2D = 4;
using NumbersIn2D = std::array<std::int64_t, kRankIn2D>;

// Where an image has its channels. Its batch is axis 0, and every other axis is spatial.
std::size_t depth_axis(List<NamedValue> attrs, std::size_t rank) {
  return has_channels_first(attrs) ? 1 : rank - 1;
}

unsigned flaws_of_length(std::size_t length, std::size_t rank) {
  return (length < rank ? flaw::kShort : 0) | (length > rank ? flaw::kLong : 0);
}

template <class Numbers>
unsigned flaws_of_numbers(const Numbers& numbers, std::size_t rank, std::size_t depth) {
  unsigned flaws = flaws_of_length(numbers.size(), rank);
  for (std::size_t axis = 0; axis < std::min(rank, numbers.size()); ++axis) {
    if (axis != 0 && axis != depth) {
      flaws |= numbers[axis] < 1 ? flaw::kSide : 0;
    } else if (numbers[axis] != 1) {
      flaws |= axis == 0 ? flaw::kBatch : flaw::kDepth;
    }
  }
  return flaws;
}

// The first four numbers of the attr, or else of the input. Empty if the model does not state them.
std::optional<NumbersIn2D> numbers_in_2d(Value attr, const InputFacts& inputs, std::size_t input) {
  NumbersIn2D numbers{};
  for (std::size_t axis = 0; axis < kRankIn2D; ++axis) {
    const auto number = attr ? attr.list().ints()[axis] : inputs.element(input, axis);
    if (!number) return std::nullopt;
    numbers[axis] = *number;
  }
  return numbers;
}

}  // namespace

unsigned flaws_of_attr(List<NamedValue> attrs, std::string_view name, std::size_t rank) {
  const Value value = find_value(attrs, name);
  if (value.kind() != ValueKind::kList) return 0;
  return flaws_of_numbers(value.list().ints(), rank, depth_axis(attrs, rank));
}

Truth input_has_flaws(List<NamedValue> attrs, const InputFacts& inputs, std::size_t input,
                      unsigned flaws) {
  if (const std::optional<std::int64_t> length = inputs.dim(input, -1)) {
    const unsigned found = flaws_of_length(static_cast<std::size_t>(*length), kRankIn2D);
    if (found != 0) return truth_of((found & flaws) != 0);
  }
  const std::optional<NumbersIn2D> numbers = numbers_in_2d({}, inputs, input);
  if (!numbers) return Truth::kMaybe;
  const unsigned found = flaws_of_numbers(*numbers, kRankIn2D, depth_axis(attrs, kRankIn2D));
  return truth_of((found & flaws) != 0);
}

bool is_dilated(List<NamedValue> attrs) {
  const List<std::int64_t> rates = find_value(attrs, "dilations").list().ints();
  for (std::size_t axis = 1; axis < rates.size(); ++axis) {
    if (rates[axis] > 1 && axis != depth_axis(attrs, rates.size())) return true;
  }
  return false;
}

bool has_malformed_paddings(List<NamedValue> attrs) {
  const List<std::int64_t> sizes = find_value(attrs, "explicit_paddings").list().ints();
  if (sizes.size() != 2 * kRankIn2D) return true;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const bool is_spatial = i / 2 != 0 && i / 2 != depth_axis(attrs, kRankIn2D);
    if (is_spatial ? sizes[i] < 0 : sizes[i] != 0) return true;
  }
  return false;
}

Truth pools_depth_unevenly(List<NamedValue> attrs, const InputFacts& inputs) {
  const std::size_t depth = depth_axis(attrs, kRankIn2D);
  const std::optional<NumbersIn2D> window = numbers_in_2d(find_value(attrs, "ksize"), inputs, 1);
  if (!window) return Truth::kMaybe;
  if ((*window)[depth] == 1) return Truth::kNo;
  const bool spans_only_depth =
      (*window)[depth] > 1 && std::count(window->begin(), window->end(), 1) == kRankIn2D - 1;
  if (!spans_only_depth) return Truth::kYes;
  const std::optional<NumbersIn2D> strides = numbers_in_2d(find_value(attrs, "strides"), inputs, 2);
  return strides ? truth_of((*strides)[depth] != (*window)[depth]) : Truth::kMaybe;
}

}  // namespace ophist::detail
