// Masks of dtypes in records. A mask is in two slots, the low half first.
#pragma once

#include <cstddef>
#include <cstdint>

#include "message/blob.hpp"
#include "ophist/dtype_mask.hpp"
#include "ops/store_schema.hpp"

namespace ophist::detail {

OPHIST_INLINE DTypeMask read_mask(Blob record, std::size_t low_slot) {
  return DTypeMask::from_bits(std::uint64_t{record[low_slot + 1]} << 32 | record[low_slot]);
}

inline void write_mask(DTypeMask mask, Cell* low_slot) {
  low_slot[0] = static_cast<Cell>(mask.bits());
  low_slot[1] = static_cast<Cell>(mask.bits() >> 32);
}

/// Empty if they are not known. Format version 1 has only the highest.
OPHIST_INLINE DTypeMask release_dtypes(Blob release) {
  const DTypeMask dtypes = read_mask(release, OPHIST_SLOT(kRelease, dtypes_low));
  if (OPHIST_LIKELY(!dtypes.empty())) return dtypes;
  return DTypeMask::up_to(static_cast<DType>(release[OPHIST_SLOT(kRelease, last_dtype)]));
}

/// A file may name a dtype that this build does not know. Only a release with a number that has no
/// name here can have that dtype.
constexpr bool has_unnamed_dtype(DTypeMask dtypes) {
  return !(dtypes - DTypeMask::named()).empty();
}

}  // namespace ophist::detail
