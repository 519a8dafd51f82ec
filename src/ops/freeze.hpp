// From definitions in a Builder to a Store: chains, the index of names, and releases.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "message/builder.hpp"
#include "message/items.hpp"
#include "ophist/result.hpp"
#include "ophist/store.hpp"
#include "ops/kernel_records.hpp"

namespace ophist::detail {

/// One file, buffer or release that definitions came from.
struct Origin {
  std::string name;
  std::size_t end = 0;  ///< How many definitions had been read once it was.
};

struct ReleaseFacts {
  std::string label;
  ReleaseTraits traits = {};
  std::array<bool, kDeviceCount> knows_kernels = {};
  bool is_added = false;
};

/// What a release has for one op, besides its definition.
struct OpFacts {
  std::array<Ref, kDeviceCount> kernels = {};  ///< Each a KernelSet, or 0 if it is not known.
  bool is_test_op = false;
};

/// What makes the origins releases.
struct ReleaseTable {
  std::vector<ReleaseFacts> releases;  ///< One for each origin.
  std::vector<OpFacts> ops;            ///< One for each definition.
};

/// `ops` has the definitions of each origin in turn. Without a `table`, they are histories.
Result<Store> freeze(Builder& builder, const Items& ops, const Origin* origins,
                     std::size_t origin_count, const ReleaseTable* table = nullptr);

}  // namespace ophist::detail
