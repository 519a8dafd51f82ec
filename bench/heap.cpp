#include "heap.hpp"

#include <malloc.h>

#include <cstdlib>
#include <new>

namespace {

// Null except while measuring, so that timings do not pay for the counting.
ophist::bench::HeapUse* counting = nullptr;

}  // namespace

void* operator new(std::size_t size) {
  void* const memory = std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  if (counting != nullptr) {
    ++counting->allocations;
    counting->bytes_held += ::malloc_usable_size(memory);
  }
  return memory;
}

void operator delete(void* memory) noexcept {
  if (counting != nullptr) counting->bytes_held -= ::malloc_usable_size(memory);
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

ophist::bench::HeapUse ophist::bench::measure_heap(const std::function<void()>& work) {
  HeapUse use;
  counting = &use;
  work();
  counting = nullptr;
  return use;
}
