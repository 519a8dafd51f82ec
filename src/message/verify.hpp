#pragma once

#include <cstddef>

namespace ophist::detail {

/// Whether every view of this block would stay inside it, and every walk of it come to an end.
bool is_sound_block(const void* block, std::size_t size_in_cells);

}  // namespace ophist::detail
