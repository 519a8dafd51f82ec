#pragma once

#include "ophist/dtype.hpp"

namespace ophist::detail::adapt {

/// Whether a cast from `narrow` to `wide` is known to change no value.
bool holds_every_value(DType wide, DType narrow);

}  // namespace ophist::detail::adapt
