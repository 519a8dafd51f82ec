// What a model states about the inputs of one node. Some limits of kernels turn on that.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace ophist::detail {

/// In this order, so that the lesser of two is their conjunction.
enum class Truth { kNo, kMaybe, kYes };

/// The size of a dimension that the model does not state.
inline constexpr std::int64_t kUnknownDim = -1;

/// No op that matters here has a larger rank, or a longer vector of integers as an input.
inline constexpr std::size_t kMostKnownItems = 16;

/// Inputs are counted from 0. This class itself knows nothing; a subclass overrides what it knows.
class InputFacts {
 public:
  InputFacts() = default;
  InputFacts(const InputFacts&) = default;
  InputFacts& operator=(const InputFacts&) = default;
  virtual ~InputFacts() = default;

  // These two hold whoever calls the node's function, so a rewrite may rely on them.

  /// Empty if the rank is not known. A dimension may be kUnknownDim.
  [[nodiscard]] virtual std::optional<std::vector<std::int64_t>> shape(
      std::size_t /*input*/) const {
    return std::nullopt;
  }
  /// The value of an input that is one integer.
  [[nodiscard]] virtual std::optional<std::int64_t> constant(std::size_t /*input*/) const {
    return std::nullopt;
  }

  // The rest hold at the calls that the model itself makes.

  /// As shape(), but it may know more.
  [[nodiscard]] virtual std::optional<std::vector<std::int64_t>> shape_in_model(
      std::size_t input) const {
    return shape(input);
  }
  /// The rank of shape_in_model(), or 0 if that is not known.
  [[nodiscard]] virtual std::size_t known_rank(std::size_t input) const {
    const auto dims = shape_in_model(input);
    return dims ? dims->size() : 0;
  }
  /// The rank of the node's first output, if the node itself states it.
  [[nodiscard]] virtual std::optional<std::size_t> output_rank() const { return std::nullopt; }
  /// The size of one dimension. A negative `axis` counts from the end.
  [[nodiscard]] virtual std::optional<std::int64_t> dim(std::size_t input, int axis) const {
    const auto dims = shape(input);
    if (!dims) return std::nullopt;
    const auto index = static_cast<std::size_t>(axis) + (axis < 0 ? dims->size() : 0);
    if (index >= dims->size() || (*dims)[index] == kUnknownDim) return std::nullopt;
    return (*dims)[index];
  }
  /// One element of a vector of integers. A scalar has the element 0.
  [[nodiscard]] virtual std::optional<std::int64_t> element(std::size_t input,
                                                            std::size_t index) const {
    return index == 0 ? constant(input) : std::nullopt;
  }
  /// Whether Grappler fuses the node with a BiasAdd or a batch norm that reads its output.
  [[nodiscard]] virtual Truth is_fused() const { return Truth::kMaybe; }
};

}  // namespace ophist::detail
