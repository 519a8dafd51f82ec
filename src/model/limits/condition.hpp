// The conditions that the table of kernel limits is written in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "model/limits/input_facts.hpp"
#include "model/limits/windows.hpp"
#include "ophist/value.hpp"

namespace ophist::detail {

/// A statement about a node. Make one with the functions in `when`.
struct Condition {
  enum class Test {
    kAlways,
    kMaybe,
    kValueIn,
    kAtLeast,
    kListHas,
    kListLength,
    kDilated,
    kMalformed,
    kMalformedInput,
    kMalformedPaddings,
    kUnevenStrides,
    kPoolsDepthUnevenly,
    kPoolsBatch,
    kPoolsDepth,
    kGrouped,
    kRank,
    kRankAbove,
    kWideBroadcast,
    kWideExpansion,
    kEmptyVector,
    kConstant,
    kFused,
  };

  Test test = Test::kAlways;
  std::string_view name = {};      ///< The attr or the input that it is about.
  std::string_view values = {};    ///< With a space between each two.
  std::string_view fallback = {};  ///< The value of an attr that the node leaves out.
  std::int64_t number = 0;
  std::size_t input = 0;
  unsigned flaws = 0;
  bool is_negated = false;

  constexpr Condition operator!() const {
    Condition opposite = *this;
    opposite.is_negated = !is_negated;
    return opposite;
  }

  /// Such a condition holds only where the model states or implies a high rank.
  [[nodiscard]] constexpr bool is_about_high_rank() const {
    return test == Test::kRankAbove || test == Test::kWideBroadcast || test == Test::kWideExpansion;
  }

  /// kMaybe if it turns on something that the model does not state.
  [[nodiscard]] Truth holds(List<NamedValue> attrs, const InputFacts& inputs) const;
};

/// A string, a dtype or a bool, as a condition spells it. Empty for any other value.
std::string_view condition_spelling(Value value);

namespace when {

using Test = Condition::Test;

/// For a limit that turns on something that is not looked into.
constexpr Condition maybe() { return {Test::kMaybe}; }

/// The string, dtype or bool attr has one of `values`. A node that leaves it out has none of them.
constexpr Condition attr_in(std::string_view attr, std::string_view values) {
  return {Test::kValueIn, attr, values};
}
/// The attr `T` is one of `dtypes`. The ops that have a default for it have float, or bool.
constexpr Condition dtype_in(std::string_view dtypes) {
  return {Test::kValueIn, "T", dtypes, "DT_FLOAT"};
}
constexpr Condition channels_first() { return attr_in("data_format", "NCHW NCDHW CHANNELS_FIRST"); }
constexpr Condition at_least(std::string_view attr, std::int64_t least) {
  return {Test::kAtLeast, attr, {}, {}, least};
}
constexpr Condition list_has(std::string_view attr, std::string_view item) {
  return {Test::kListHas, attr, item};
}
/// The attr is a list of that many ints or strings.
constexpr Condition list_length(std::string_view attr, std::int64_t length) {
  return {Test::kListLength, attr, {}, {}, length};
}
constexpr Condition dilated() { return {Test::kDilated, "dilations"}; }
constexpr Condition uneven_strides() { return {Test::kUnevenStrides, "strides"}; }

/// For an op that takes images of any rank.
inline constexpr std::int64_t kRankOfFilter = 0;

/// The attr, which has a number for each of `rank` axes, has one of `flaws`.
constexpr Condition malformed(std::string_view attr, std::int64_t rank,
                              unsigned flaws = flaw::kAny) {
  return {Test::kMalformed, attr, {}, {}, rank, 0, flaws};
}
/// The same for an input with a number for each of four axes.
constexpr Condition malformed_input(std::string_view name, std::size_t input, unsigned flaws) {
  return {Test::kMalformedInput, name, {}, {}, 0, input, flaws};
}
// These two are explained in windows.hpp.
constexpr Condition malformed_paddings() { return {Test::kMalformedPaddings, "explicit_paddings"}; }
constexpr Condition uneven_depth_window() { return {Test::kPoolsDepthUnevenly, "ksize"}; }

/// The window spans several images. `input` holds its size if there is no such attr.
constexpr Condition pools_batch(std::size_t input = 0) {
  return {Test::kPoolsBatch, "ksize", {}, {}, 0, input};
}
/// The window spans several channels.
constexpr Condition pools_depth(std::size_t input = 0) {
  return {Test::kPoolsDepth, "ksize", {}, {}, 0, input};
}

/// Which of a convolution's first two inputs, if any, is a shape that stands for a tensor.
enum class Given : std::int64_t { kImageShape, kFilterShape, kTensors };

/// The image has more channels than the filter takes.
constexpr Condition grouped(Given given = Given::kTensors) {
  return {Test::kGrouped, {}, {}, {}, static_cast<std::int64_t>(given)};
}
constexpr Condition first_input_has_rank(std::int64_t rank) {
  return {Test::kRank, {}, {}, {}, rank};
}

// These three are explained in ranks.hpp, and each has to be the first condition of its row.
constexpr Condition rank_above(std::int64_t rank) { return {Test::kRankAbove, {}, {}, {}, rank}; }
constexpr Condition wide_broadcast() { return {Test::kWideBroadcast}; }
constexpr Condition wide_expansion() { return {Test::kWideExpansion}; }

constexpr Condition vector_is_empty(std::string_view name, std::size_t input) {
  return {Test::kEmptyVector, name, {}, {}, 0, input};
}
constexpr Condition input_is(std::string_view name, std::size_t input, std::int64_t value) {
  return {Test::kConstant, name, {}, {}, value, input};
}
constexpr Condition fused() { return {Test::kFused}; }

}  // namespace when
}  // namespace ophist::detail
