// Dtypes as specs spell them: `half`, `float16`, `int32_ref`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ophist/dtype.hpp"

namespace ophist::detail {

/// TensorFlow reads only such lower-case names as dtypes, and forbids them as the names of attrs.
std::optional<DType> bare_dtype(std::string_view name);

/// "did you mean 'half'?" for a name that bare_dtype() refuses, or empty if none is near.
std::string bare_dtype_hint(std::string_view name);

}  // namespace ophist::detail
