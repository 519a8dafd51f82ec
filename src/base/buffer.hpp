// A growing array of plain values. Unlike std::vector it never fills memory that is about to be
// overwritten, and lets a writer run a little past the end before saying how far it got.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <type_traits>

#include "base/compiler.hpp"

namespace ophist::detail {

template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  [[nodiscard]] T* data() const { return items_.get(); }
  [[nodiscard]] T* end() const { return items_.get() + size_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

  /// Makes room for `count` more items, and returns end().
  OPHIST_INLINE T* room_for(std::size_t count) {
    if (OPHIST_UNLIKELY(capacity_ - size_ < count)) grow(count);
    return end();
  }

  /// Any size up to the room that was made.
  void set_size(std::size_t size) { size_ = size; }

  OPHIST_INLINE void push(T item) {
    *room_for(1) = item;
    ++size_;
  }

  void set_capacity(std::size_t capacity) {
    std::unique_ptr<T[]> items(new T[capacity]);
    if (size_ != 0) std::memcpy(items.get(), data(), size_ * sizeof(T));
    items_ = std::move(items);
    capacity_ = capacity;
  }

  std::unique_ptr<T[]> release() {
    size_ = capacity_ = 0;
    return std::move(items_);
  }

 private:
  OPHIST_COLD void grow(std::size_t count) {
    set_capacity(std::max({size_ + count, capacity_ * 2, std::size_t{64}}));
  }

  std::unique_ptr<T[]> items_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace ophist::detail
