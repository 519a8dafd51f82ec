// The sizes past which input is refused with ErrorCode::kLimit.
#pragma once

#include <cstddef>

namespace ophist {

/// Bytes in one file or buffer. Protobuf itself stops at the same size.
inline constexpr std::size_t kMaxInputBytes = 0x7FFF'FFFF;

/// Messages inside one another.
inline constexpr std::size_t kMaxNesting = 100;

/// Values of one repeated field, and definitions in one store.
inline constexpr std::size_t kMaxListSize = 0xFF'FFFF;

/// Ops with different names in one store.
inline constexpr std::size_t kMaxOps = 2'000'000;

/// Bytes in one store, after interning.
inline constexpr std::size_t kMaxStoreBytes = 0x7FFF'0000;

/// Bytes of op names in one report of problems, where a name counts once for each problem.
inline constexpr std::size_t kMaxReportedNameBytes = 32 << 20;

/// Bytes of documentation that the ops of one C++ source take from named constants.
inline constexpr std::size_t kMaxSharedDocBytes = 64 << 20;

}  // namespace ophist
