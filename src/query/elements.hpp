// How each dtype lays out one element of a tensor.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ophist/dtype.hpp"

namespace ophist::detail {

enum class ElementKind { kNone, kBool, kSigned, kUnsigned, kFloat, kComplex, kString };

struct ElementFormat {
  ElementKind kind = ElementKind::kNone;
  unsigned bits = 0;  ///< 0 for a string. An element of fewer than 8 still takes a byte.

  [[nodiscard]] std::size_t size() const { return (bits + 7) / 8; }
};

ElementFormat element_format(DType dtype);

/// The number that `bits` stand for in a floating-point dtype.
double float_value(DType dtype, std::uint64_t bits);

}  // namespace ophist::detail
