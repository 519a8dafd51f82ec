// upb, protobuf's C runtime, as a second peer for binary input.
#pragma once

#include <cstddef>
#include <string>

namespace ophist::bench {

/// False if this was built without upb; then nothing else here may be called.
bool has_upb();

/// Decodes a binary OpList on a new arena, drops it, and returns how many ops there were.
/// Strings are left in `bytes` and not copied, which is upb's fastest way.
std::size_t upb_count_ops(const std::string& bytes);

}  // namespace ophist::bench
