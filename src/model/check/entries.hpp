// What Serving's loader asks a session to run.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/check/layout.hpp"
#include "model/check/names.hpp"

namespace ophist::detail {

/// A signature, the restore op or the init op.
struct EntryPoint {
  std::string_view signature;  ///< Empty if it is not one. Not all of its feeds are known then.
  std::vector<NodeId> feeds;
  std::vector<NodeId> fetches;
};

/// `names` has those of the top level, and `wanted` the signatures to take, or none for all.
/// A name that leads nowhere adds a fault to the layout.
std::vector<EntryPoint> find_entry_points(MetaGraph meta_graph,
                                          const std::vector<std::string>& wanted,
                                          const BodyNames& names, const ReleaseSet& all,
                                          Layout& layout);

}  // namespace ophist::detail
