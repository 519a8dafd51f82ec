#include "base/allocation.hpp"

#include <exception>
#include <new>

namespace ophist::detail {

void* reallocate(void* memory, std::size_t size) {
  if (void* const moved = std::realloc(memory, size)) return moved;
#if defined(__cpp_exceptions)
  throw std::bad_alloc();
#else
  std::terminate();
#endif
}

}  // namespace ophist::detail
