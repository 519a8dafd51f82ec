// Memory from realloc, which unlike `new` can grow and shrink a large block without copying it.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>

namespace ophist::detail {

/// As std::realloc, but it fails as `new` does.
void* reallocate(void* memory, std::size_t size);

struct Free {
  void operator()(void* memory) const { std::free(memory); }
};

template <class T>
using Allocation = std::unique_ptr<T, Free>;

}  // namespace ophist::detail
