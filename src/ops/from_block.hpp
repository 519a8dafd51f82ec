// Making a Store from a block that is known to be sound. Sizes are in bytes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/allocation.hpp"
#include "ophist/store.hpp"

namespace ophist::detail {

/// The block must outlive the store.
Store borrow_block(const void* block, std::size_t size) noexcept;

Store own_block(Allocation<std::uint32_t> block, std::size_t size) noexcept;

}  // namespace ophist::detail
