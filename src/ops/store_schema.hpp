// The records that a store has besides its ops. schema.hpp says how these may change.
#pragma once

#include "ops/schema.hpp"

namespace ophist::detail::schema {

// No kernel record names its op, device or release, so that most of them are shared.
inline constexpr auto kConstraintFields = with_slots({
    {"attr", 1, Type::kString},
    {"dtypes_low", 2, Type::kUint32},  // Bit n is set if the kernel takes dtype n.
    {"dtypes_high", 3, Type::kUint32},
    {"others", 4, kListValue},  // The strings, ints and bools that it takes.
});
inline constexpr Message kConstraint = describe("Constraint", 62, kConstraintFields);

inline constexpr auto kKernelFields = with_slots({
    {"constraints", 1, kConstraint, kRepeated},
    {"label", 2, Type::kString},
    {"only_with_onednn", 3, Type::kBool},
});
inline constexpr Message kKernel = describe("Kernel", 61, kKernelFields);

inline constexpr auto kKernelSetFields = with_slots({
    {"kernels", 1, kKernel, kRepeated},  // Those that need oneDNN come after those that do not.
});
inline constexpr Message kKernelSet = describe("KernelSet", 60, kKernelSetFields);

inline constexpr auto kChainFields = with_slots({
    {"name", 1, Type::kString},
    {"versions", 2, kOp, kRepeated},
    {"version_in_release", 3, Type::kUint32, kRepeated},  // 0 where the release lacks the op.
    // From format version 2. By release: 0 where it lacks the op, or its kernels are not known.
    {"cpu_kernels", 4, kKernelSet, kRepeated},
    {"gpu_kernels", 5, kKernelSet, kRepeated},
    {"is_test_op", 6, Type::kBool},
});
inline constexpr Message kChain = describe("Chain", 12, kChainFields);

inline constexpr auto kReleaseFields = with_slots({
    {"label", 1, Type::kString},
    {"index", 2, Type::kUint32},
    {"op_count", 3, Type::kUint32},
    {"graphdef_version", 4, Type::kInt32},
    {"last_dtype", 5, Type::kInt32},
    {"ignores_unknown_attrs", 6, Type::kBool},
    // From format version 2.
    {"dtypes_low", 7, Type::kUint32},
    {"dtypes_high", 8, Type::kUint32},
    {"devices", 9, Type::kUint32},  // Bit n is set if the kernels of Device n are known.
    {"falls_back_to_xla", 10, Type::kBool},
    {"is_from_checkout", 11, Type::kBool},
    {"is_added", 12, Type::kBool},
});
inline constexpr Message kRelease = describe("Release", 13, kReleaseFields);

inline constexpr auto kRootFields = with_slots({
    {"chains", 1, kChain, kRepeated},  // Sorted by name.
    {"index", 2, kChain, kRepeated},   // A hash table of the same, by name. 0 is a free place.
    {"releases", 3, kRelease, kRepeated},
});
inline constexpr Message kRoot = describe("Root", 11, kRootFields);

}  // namespace ophist::detail::schema
