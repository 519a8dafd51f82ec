// The traits of the catalog's releases. They are small, so a program has them even if it leaves the
// catalog out.
#include "history/load/traits.hpp"

#include <algorithm>
#include <iterator>

#include "base/errors.hpp"
#include "ophist/load.hpp"
#include "query/labels.hpp"

namespace ophist {
namespace detail {
namespace {

struct KnownBuild {
  MinorRelease number;
  std::uint64_t dtypes;
  std::int32_t graphdef_version;
  bool ignores_unknown_attrs;
  bool falls_back_to_xla;
};

constexpr KnownBuild kKnownBuilds[] = {
#include "history/load/known_builds.inc"
};

}  // namespace

std::optional<ReleaseTraits> traits_of_label(std::string_view label) {
  const auto number = minor_release(label);
  if (!number || *number < kKnownBuilds[0].number || never_was(*number)) return std::nullopt;
  const KnownBuild* const newer =
      std::find_if(std::begin(kKnownBuilds), std::end(kKnownBuilds),
                   [&](const KnownBuild& build) { return build.number >= *number; });
  ReleaseTraits traits;
  if (newer == std::end(kKnownBuilds)) {  // It may have any new dtype.
    traits.ignores_unknown_attrs = newer[-1].ignores_unknown_attrs;
    return traits;
  }
  // Between two builds, a dtype is ruled out only if both lack it, and undeclared attrs are safe
  // only if both ignore them.
  const KnownBuild& older = newer->number == *number ? *newer : newer[-1];
  traits.graphdef_version = &older == newer ? older.graphdef_version : 0;
  traits.dtypes = DTypeMask::from_bits(older.dtypes | newer->dtypes);
  traits.last_dtype = traits.dtypes.last();
  traits.ignores_unknown_attrs = older.ignores_unknown_attrs && newer->ignores_unknown_attrs;
  traits.falls_back_to_xla = older.falls_back_to_xla || newer->falls_back_to_xla;
  return traits;
}

}  // namespace detail

Result<ReleaseTraits> release_traits(std::string_view version) {
  return detail::guarded([&]() -> Result<ReleaseTraits> {
    const std::string first = detail::minor_label(detail::kKnownBuilds[0].number);
    const std::string last = detail::minor_label(std::end(detail::kKnownBuilds)[-1].number);
    if (const auto traits = detail::traits_of_label(version == "latest" ? last : version)) {
      return *traits;
    }
    return Error(ErrorCode::kNotFound, "there is no release " + detail::in_quotes(version),
                 "those that are known run from " + first + " to " + last);
  });
}

}  // namespace ophist
