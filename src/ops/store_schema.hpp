// The records that a store has besides its ops. schema.hpp says how these may change.
#pragma once

#include "ops/schema.hpp"

namespace ophist::detail::schema {

inline constexpr auto kChainFields = with_slots({
    {"name", 1, Type::kString},
    {"versions", 2, kOp, kRepeated},
    {"version_in_release", 3, Type::kUint32, kRepeated},  // 0 where the release lacks the op.
});
inline constexpr Message kChain = describe("Chain", 12, kChainFields);

inline constexpr auto kReleaseFields = with_slots({
    {"label", 1, Type::kString},
    {"index", 2, Type::kUint32},
    {"op_count", 3, Type::kUint32},
    {"graphdef_version", 4, Type::kInt32},
    {"last_dtype", 5, Type::kInt32},
    {"ignores_unknown_attrs", 6, Type::kBool},
});
inline constexpr Message kRelease = describe("Release", 13, kReleaseFields);

inline constexpr auto kRootFields = with_slots({
    {"chains", 1, kChain, kRepeated},  // Sorted by name.
    {"index", 2, kChain, kRepeated},   // A hash table of the same, by name. 0 is a free place.
    {"releases", 3, kRelease, kRepeated},
});
inline constexpr Message kRoot = describe("Root", 11, kRootFields);

}  // namespace ophist::detail::schema
