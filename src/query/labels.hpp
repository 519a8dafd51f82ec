// Release labels that are version numbers.
#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "ophist/store.hpp"

namespace ophist::detail {

using MinorRelease = std::pair<unsigned, unsigned>;

/// {2, 15} for `2.15`, `2.15.0`, `v2.15` or `2.15.0-rc1`. Empty for anything else.
std::optional<MinorRelease> minor_release(std::string_view label);

/// Whether a release has the dtype at all. True where that is not known.
inline bool knows_dtype(Release release, DTypeValue dtype) {
  const DType last = release.traits().last_dtype;
  return last == DType::kInvalid || (dtype.code() != DType::kUnknown && dtype.code() <= last);
}

}  // namespace ophist::detail
