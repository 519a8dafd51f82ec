#pragma once

#include <cstddef>

#include "message/schema.hpp"

namespace ophist::detail {

/// Whether every view of this block would stay inside it, and every walk of it come to an end.
/// Its root must be a `root`, and each `printed` record in it small enough to print.
bool is_sound_block(const void* block, std::size_t size_in_cells, const Message& root,
                    const Message& printed);

}  // namespace ophist::detail
