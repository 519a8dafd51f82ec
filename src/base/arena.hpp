// Memory that never moves and is all freed at once.
#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <new>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/compiler.hpp"

namespace ophist::detail {

class Arena {
 public:
  /// Aligned for any pointer or 64-bit number.
  char* allocate(std::size_t size) {
    size = (size + 7) / 8 * 8;
    if (OPHIST_UNLIKELY(size > left_)) refill(size);
    char* const memory = next_;
    next_ += size;
    left_ -= size;
    return memory;
  }

  template <class T>
  T* copy(const T* items, std::size_t count) {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 8);
    if (count == 0) return nullptr;
    const std::size_t size = sizeof(T[1]) * count;
    return static_cast<T*>(std::memcpy(allocate(size), items, size));
  }

  std::string_view copy(std::string_view text) {
    return {copy(text.data(), text.size()), text.size()};
  }

 private:
  void refill(std::size_t size);

  std::vector<std::unique_ptr<char[]>> chunks_;
  char* next_ = nullptr;
  std::size_t left_ = 0;
};

}  // namespace ophist::detail
