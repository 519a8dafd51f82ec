// From definitions in a Builder to a Store: chains, the index of names, and releases.
#pragma once

#include <cstddef>
#include <string>

#include "message/builder.hpp"
#include "message/items.hpp"
#include "ophist/result.hpp"
#include "ophist/store.hpp"

namespace ophist::detail {

/// One file or buffer that definitions came from.
struct Origin {
  std::string name;
  std::string label;  ///< Not empty if it is a release. Either all are releases, or none is.
  ReleaseTraits traits;
  std::size_t end = 0;  ///< How many definitions had been read once it was.
};

/// `ops` has the definitions of each origin in turn.
Result<Store> freeze(Builder& builder, const Items& ops, const Origin* origins,
                     std::size_t origin_count);

}  // namespace ophist::detail
