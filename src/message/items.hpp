#pragma once

#include "base/buffer.hpp"
#include "message/schema.hpp"

namespace ophist::detail {

/// A message in a file that is one long repeated field.
struct Item {
  Ref ref;
  Cell start;  ///< Its offset in the file.
};

using Items = Buffer<Item, 16>;

}  // namespace ophist::detail
