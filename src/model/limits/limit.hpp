// The form of one row in the table of kernel limits.
#pragma once

#include <array>
#include <string_view>

#include "model/limits/condition.hpp"
#include "query/labels.hpp"

namespace ophist::detail {

/// The releases in which every limit was measured, oldest first.
inline constexpr std::array<MinorRelease, 16> kMeasuredReleases = {{{1, 14},
                                                                    {2, 4},
                                                                    {2, 6},
                                                                    {2, 7},
                                                                    {2, 8},
                                                                    {2, 9},
                                                                    {2, 10},
                                                                    {2, 11},
                                                                    {2, 12},
                                                                    {2, 13},
                                                                    {2, 14},
                                                                    {2, 15},
                                                                    {2, 16},
                                                                    {2, 17},
                                                                    {2, 18},
                                                                    {2, 19}}};

/// From this release on, TensorFlow turns oneDNN on by itself where the processor suits it.
inline constexpr MinorRelease kFirstWithOneDnnByDefault = {2, 9};

/// A kind of node that a kernel refuses, though its op's definition allows it.
struct KernelLimit {
  /// The oldest and the newest of the measured releases that have the limit.
  struct Releases {
    MinorRelease first = kMeasuredReleases.front();
    MinorRelease last = kMeasuredReleases.back();
  };

  std::string_view name;
  std::string_view ops;  ///< With a space between each two.
  Releases releases;
  /// All of them hold for a node that is refused. Those that look at inputs cost most, and go last.
  std::array<Condition, 3> conditions;
  /// What is said of the op. `{T}` stands for the value of the attr `T`.
  std::string_view message;
  /// The values of `T` for which oneDNN has a kernel of its own that takes the node.
  std::string_view onednn_dtypes = {};
  /// Whether it holds on a GPU, where nothing was measured: kMaybe if the kernels share code, and
  /// kYes if the cause has nothing to do with the device.
  Truth on_gpu = Truth::kNo;
};

// What rows are written in, besides their conditions.
namespace when {

using Row = KernelLimit;

inline constexpr Row::Releases kEveryRelease;
constexpr Row::Releases up_to(MinorRelease last) { return {kEveryRelease.first, last}; }
constexpr Row::Releases from(MinorRelease first) { return {first, kEveryRelease.last}; }
constexpr Row::Releases only(MinorRelease release) { return {release, release}; }

inline constexpr std::string_view kOneDnnFloats = "DT_FLOAT DT_BFLOAT16";

}  // namespace when
}  // namespace ophist::detail
