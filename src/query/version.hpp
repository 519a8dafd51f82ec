// A version as it was typed, made ready to apply to any op of one store.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

#include "ophist/select.hpp"

namespace ophist::detail {

/// The older and the newer neighbour that can speak for this op, passing over any release that may
/// omit it. They are the same for a release that lists the op, and for one after the newest.
std::pair<Release, Release> witnesses(History history, const ReleaseChoice& choice);

class Version {
 public:
  static Result<Version> parse(List<Release> releases, std::string_view text);

  /// Empty unless it is a release.
  [[nodiscard]] const ReleaseChoice& release() const { return release_; }

  /// Either definition in it may be absent.
  [[nodiscard]] Selection select(History history) const;

  /// The older and the newer definition, for a list of all ops. A release that the store has then
  /// speaks for itself, even of an op that it may omit.
  [[nodiscard]] std::pair<Op, Op> listed(History history) const;

 private:
  std::optional<std::size_t> number_;
  ReleaseChoice release_;
};

}  // namespace ophist::detail
