// The lists that say how a convolution or a pool slides its window. An op's definition leaves most
// of what they must be like to its kernel.
#pragma once

#include <cstddef>
#include <string_view>

#include "model/limits/input_facts.hpp"
#include "ophist/value.hpp"

namespace ophist::detail {

constexpr Truth truth_of(bool is_so) { return is_so ? Truth::kYes : Truth::kNo; }

/// What may be wrong with a list that has a number for each axis of an image, as bits.
namespace flaw {
inline constexpr unsigned kShort = 1U << 0;
inline constexpr unsigned kLong = 1U << 1;
inline constexpr unsigned kSide = 1U << 2;   ///< The number for a spatial axis is below 1.
inline constexpr unsigned kBatch = 1U << 3;  ///< That for the batch is not 1.
inline constexpr unsigned kDepth = 1U << 4;  ///< That for the channels is not 1.
inline constexpr unsigned kLength = kShort | kLong;
inline constexpr unsigned kAny = kLength | kSide | kBatch | kDepth;
}  // namespace flaw

/// The flaws of the attr, for images of that rank. None if the node has no such list.
unsigned flaws_of_attr(List<NamedValue> attrs, std::string_view name, std::size_t rank);

/// Whether an input of four numbers has any of `flaws`.
Truth input_has_flaws(List<NamedValue> attrs, const InputFacts& inputs, std::size_t input,
                      unsigned flaws);

/// Whether the rate of a spatial axis is above 1.
bool is_dilated(List<NamedValue> attrs);

/// Whether `explicit_paddings` is anything but two sizes for each of four axes, with none below 0
/// and 0 for the batch and the channels.
bool has_malformed_paddings(List<NamedValue> attrs);

/// Whether a 2D pool spans channels, and either spans pixels too or has another stride across
/// channels. Without the attrs, its inputs 1 and 2 are the window and the strides.
Truth pools_depth_unevenly(List<NamedValue> attrs, const InputFacts& inputs);

}  // namespace ophist::detail
