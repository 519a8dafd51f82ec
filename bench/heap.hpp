// Counting what a piece of work takes from the heap.
#pragma once

#include <cstddef>
#include <functional>

namespace ophist::bench {

struct HeapUse {
  std::size_t allocations = 0;
  std::size_t bytes_held = 0;  ///< Allocated and not freed when the work returns.
};

HeapUse measure_heap(const std::function<void()>& work);

}  // namespace ophist::bench
