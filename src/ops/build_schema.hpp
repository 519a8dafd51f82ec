// What there is to know of a TensorFlow build besides its op list. A dump has this in its header,
// and the catalog's source has one for each release. It is never in a store.
#pragma once

#include "ops/schema.hpp"

namespace ophist::detail::schema {

inline constexpr auto kConstraintDefFields = with_slots({
    {"attr", 1, Type::kString},
    {"allowed", 2, kListValue},
});
inline constexpr Message kConstraintDef = describe("ConstraintDef", 56, kConstraintDefFields);

inline constexpr auto kKernelDefFields = with_slots({
    {"constraint", 1, kConstraintDef, kRepeated},
    {"label", 2, Type::kString},
    {"only_with_onednn", 3, Type::kBool},
});
inline constexpr Message kKernelDef = describe("KernelDef", 57, kKernelDefFields);

// All the kernels that each of these ops has on the device.
inline constexpr auto kKernelGroupFields = with_slots({
    {"device", 1, Type::kString},
    {"op", 2, Type::kString, kRepeated},
    {"kernel", 3, kKernelDef, kRepeated},
});
inline constexpr Message kKernelGroup = describe("KernelGroup", 58, kKernelGroupFields);

inline constexpr auto kBuildFields = with_slots({
    {"label", 1, Type::kString},
    {"op_count", 2, Type::kUint32},
    {"graphdef_version", 3, Type::kInt32},
    {"dtype", 4, Type::kUint32,
     kRepeated},  // Numbers, which hold for dtypes newer than this build.
    {"ignores_unknown_attrs", 5, Type::kBool},
    {"falls_back_to_xla", 6, Type::kBool},
    {"test_op", 7, Type::kString, kRepeated},
    {"device", 8, Type::kString, kRepeated},  // Those whose kernels are known.
    {"kernels", 9, kKernelGroup, kRepeated},
});
inline constexpr Message kBuild = describe("Build", 59, kBuildFields);

}  // namespace ophist::detail::schema
