// The ops of TensorFlow's releases, built in. Link libophist-catalog.a to use it.
#pragma once

#include "ophist/store.hpp"

namespace ophist {

/// Allocates nothing and reads no file. Its views stay valid for the life of the program.
[[nodiscard]] Store catalog() noexcept;

}  // namespace ophist
