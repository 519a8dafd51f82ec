// Reading the store's records of kernels.
#pragma once

#include <cstddef>

#include "ops/access.hpp"
#include "ops/masks.hpp"
#include "ops/store_schema.hpp"

namespace ophist::detail {

inline constexpr std::size_t kDeviceCount = 2;

constexpr std::size_t device_index(Device device) { return static_cast<std::size_t>(device); }

/// The slot of a chain that has the device's kernels.
constexpr std::size_t kernels_slot(Device device) {
  static_assert(OPHIST_SLOT(kChain, gpu_kernels) == OPHIST_SLOT(kChain, cpu_kernels) + 1);
  return OPHIST_SLOT(kChain, cpu_kernels) + device_index(device);
}

constexpr Cell bool_cell(bool flag) { return flag ? 1 : 0; }

/// Absent if the release lacks the op, is of another store, or has no known kernels for the device.
OPHIST_INLINE Blob kernel_set(History history, Release release, Device device) {
  const Blob chain = Access::blob(history);
  const Blob record = Access::blob(release);
  if (record.ref == 0 || record.block != chain.block) return chain.at(0);
  return chain.child(kernels_slot(device)).child(record[OPHIST_SLOT(kRelease, index)]);
}

inline bool is_placeholder(Blob kernel) {
  return kernel[OPHIST_SLOT(kKernel, only_with_onednn)] != 0;
}

}  // namespace ophist::detail
