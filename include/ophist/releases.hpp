// Sets of releases, and how to say them without claiming what a store does not know.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ophist/store.hpp"

namespace ophist {

/// Whether the numbers in the labels show that releases between these two are missing.
[[nodiscard]] bool has_gap(Release older, Release newer) noexcept;

/// The releases that have this version of the op, oldest first.
[[nodiscard]] std::vector<Release> releases_with(History history, std::size_t version);

/// The releases that have the op in any version, oldest first.
[[nodiscard]] std::vector<Release> releases_with(History history);

/// Whether describe_releases() says that a range may start or end inside a gap.
enum class Gaps { kOmit, kShow };

/// `some`, which is a subset of `all` in the same order, as ranges: "1.14.0 to 2.11.1, 2.15.0".
/// With Gaps::kShow: "2.6.0 (or earlier, after 2.4.3) to 2.19.1", and "1.3.0 (or earlier)" for the
/// first of `all` if its label is a number. "no release" if it is empty.
[[nodiscard]] std::string describe_releases(List<Release> all, const std::vector<Release>& some,
                                            Gaps gaps = Gaps::kOmit);

}  // namespace ophist
