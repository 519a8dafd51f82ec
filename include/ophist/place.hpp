// Where in a list of ops a problem is.
#pragma once

#include <cstddef>

namespace ophist {

/// A definition in an OpList, or one of its inputs, outputs, attrs or unknown fields.
struct Place {
  enum class Part { kOp, kInput, kOutput, kAttr, kUnknownField };
  std::size_t op = 0;  ///< An index into OpList::ops().
  Part part = Part::kOp;
  std::size_t index = 0;  ///< Which one of that part, from 0.
};

}  // namespace ophist
