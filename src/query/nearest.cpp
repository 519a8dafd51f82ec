// The nearest release whose kernels are known.
#include <cstdint>
#include <cstdlib>
#include <limits>

#include "ophist/kernels.hpp"
#include "ophist/select.hpp"
#include "query/labels.hpp"

namespace ophist {
namespace detail {
namespace {

// Counts minor releases, so that 1.15 and 2.0 are one apart.
std::optional<std::int64_t> release_ordinal(std::string_view label) {
  const auto number = minor_release(label);
  if (!number) return std::nullopt;
  return std::int64_t{number->first} * (kLastOfTensorFlow1.second + 1) + number->second;
}

// By their numbers if both have one, and else by their places. The older wins a tie.
template <class Accepts>
Release nearest_release(List<Release> releases, std::string_view label, Release place,
                        const Accepts& accepts) {
  if (place.label() == label && accepts(place)) return place;
  const auto ordinal = release_ordinal(label);
  Release nearest;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (const Release release : releases) {
    if (!accepts(release)) continue;
    const auto other = release_ordinal(release.label());
    const std::int64_t distance =
        std::abs(ordinal && other ? *ordinal - *other
                                  : static_cast<std::int64_t>(place.index() - release.index()));
    if (distance < least) {
      least = distance;
      nearest = release;
    }
  }
  return nearest;
}

}  // namespace
}  // namespace detail

Release nearest_with_kernels(List<Release> releases, Release release, Device device) noexcept {
  return detail::nearest_release(releases, release.label(), release,
                                 [&](Release other) { return other.knows_kernels(device); });
}

Release nearest_with_kernels(List<Release> releases, const ReleaseChoice& choice,
                             Device device) noexcept {
  return detail::nearest_release(releases, choice.label, choice.older,
                                 [&](Release other) { return other.knows_kernels(device); });
}

Release nearest_with_kernels(History history, const Selection& selection, Device device) noexcept {
  const auto is_known = [&](Release release) {
    return Kernels(history, release, device).is_known();
  };
  if (selection.release) {
    return detail::nearest_release(history.store_releases(), selection.choice.label,
                                   selection.release, is_known);
  }
  Release newest;
  for (const Release release : history.store_releases()) {
    if (is_known(release) && history.in(release).version() == selection.op.version()) {
      newest = release;
    }
  }
  return newest;
}

}  // namespace ophist
