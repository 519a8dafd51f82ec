#include "model/limits/ranks.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/compiler.hpp"

namespace ophist::detail {
namespace {

using OperandShape = std::optional<std::vector<std::int64_t>>;

std::size_t known_rank(const OperandShape& shape) { return shape ? shape->size() : 0; }

// `back` is 1 for the last axis. Broadcasting pads a shape with ones in front.
std::int64_t padded_size(const OperandShape& shape, std::size_t back) {
  if (!shape) return kUnknownDim;
  return back > shape->size() ? 1 : (*shape)[shape->size() - back];
}

// Along an axis neither operand is repeated, or the first is, or the second is. TensorFlow merges
// each run of axes of one kind, and passes over an axis where both sizes are 1.
class MergedAxes {
 public:
  void add(std::int64_t first, std::int64_t second) {
    if (first == 1 && second == 1) return;
    const AxisKinds possible = {first != 1 && second != 1, first <= 1 && second != 1,
                                first != 1 && second <= 1};
    most_.add(possible);
    if (first != kUnknownDim && second != kUnknownDim) fewest_.add(possible);
  }

  [[nodiscard]] Truth exceed(std::size_t rank) const {
    if (fewest_.count > rank) return Truth::kYes;
    return most_.count > rank ? Truth::kMaybe : Truth::kNo;
  }

 private:
  using AxisKinds = std::array<bool, 3>;

  // The most runs that the axes so far can make, and the kinds that the last of those may have.
  struct RunCount {
    std::size_t count = 0;
    AxisKinds last = {true, true, true};

    void add(const AxisKinds& possible) {
      const bool has_choice = std::count(last.begin(), last.end(), true) > 1;
      AxisKinds fresh = {};
      for (std::size_t i = 0; i < fresh.size(); ++i) {
        fresh[i] = possible[i] && (has_choice || !last[i]);
      }
      if (fresh == AxisKinds{}) return;
      last = fresh;
      ++count;
    }
  };

  RunCount most_;
  RunCount fewest_;  // Of the axes whose sizes are known. The others can only add to it.
};

OPHIST_NOINLINE Truth broadcast_is_wide(const OperandShape& first, const OperandShape& second,
                                        std::size_t stated_rank) {
  const std::size_t rank = std::max({known_rank(first), known_rank(second), stated_rank});
  MergedAxes axes;
  for (std::size_t back = 1; back <= rank; ++back) {
    const std::int64_t a = padded_size(first, back);
    const std::int64_t b = padded_size(second, back);
    if (a == 0 || b == 0) return Truth::kNo;  // The kernel returns an empty result at once.
    axes.add(a, b);
  }
  return axes.exceed(kSafeRank);
}

OperandShape held_shape(const InputFacts& inputs, std::size_t input) {
  const auto rank = static_cast<std::size_t>(inputs.dim(input, 0).value_or(0));
  if (rank == 0 || rank > kMostKnownItems) return std::nullopt;
  std::vector<std::int64_t> sizes(rank);
  for (std::size_t i = 0; i < rank; ++i) {
    sizes[i] = std::max(inputs.element(input, i).value_or(kUnknownDim), kUnknownDim);
  }
  return sizes;
}

}  // namespace

std::size_t lost_axes(Node node) {
  const std::string_view op = node.op();
  if (op != "StridedSlice") return op == "ArgMax" || op == "ArgMin" ? 1 : 0;
  return std::bitset<64>(static_cast<std::uint64_t>(node.attr("shrink_axis_mask").i())).count();
}

bool has_rank_above(std::size_t rank, const InputFacts& inputs) {
  return inputs.output_rank() > rank || inputs.known_rank(0) > rank;
}

Truth broadcasts_widely(const InputFacts& inputs) {
  const std::optional<std::size_t> stated = inputs.output_rank();
  const std::size_t rank =
      stated ? *stated : std::max({inputs.known_rank(0), inputs.known_rank(1)});
  if (rank <= kSafeRank) return Truth::kNo;
  return broadcast_is_wide(inputs.shape_in_model(0), inputs.shape_in_model(1), rank);
}

Truth expands_widely(const InputFacts& inputs) {
  return broadcast_is_wide(inputs.shape_in_model(0), held_shape(inputs, 1),
                           inputs.output_rank().value_or(0));
}

}  // namespace ophist::detail
