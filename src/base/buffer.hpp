// A growing array of plain values. Unlike std::vector it never fills memory that is about to be
// overwritten, lets a writer run a little past the end before saying how far it got, and holds
// its first `N` items itself, so that small inputs allocate nothing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <type_traits>

#include "base/allocation.hpp"
#include "base/compiler.hpp"

namespace ophist::detail {

template <class T, std::size_t N>
class Buffer {
  static_assert(std::is_trivial_v<T>);

 public:
  // NOLINTNEXTLINE(modernize-use-equals-default): that would let `Buffer()` zero the items.
  Buffer() {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  Buffer(Buffer&&) = delete;
  Buffer& operator=(Buffer&&) = delete;
  ~Buffer() {
    if (first_ != held_) std::free(first_);
  }

  [[nodiscard]] T* begin() const { return first_; }
  [[nodiscard]] T* end() const { return end_; }
  [[nodiscard]] T* data() const { return first_; }
  T& operator[](std::size_t index) const { return first_[index]; }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end_ - first_); }
  [[nodiscard]] std::size_t room() const { return static_cast<std::size_t>(limit_ - end_); }

  /// Makes room for `count` more items, and returns end().
  OPHIST_INLINE T* room_for(std::size_t count) {
    if (OPHIST_UNLIKELY(room() < count)) grow(count);
    return end_;
  }

  /// Any size up to the room that was made.
  void set_size(std::size_t size) { end_ = first_ + size; }

  /// Adds the `count` items that were written at end().
  OPHIST_INLINE void keep(std::size_t count) { end_ += count; }

  OPHIST_INLINE void push(T item) {
    if (OPHIST_UNLIKELY(end_ == limit_)) grow(1);
    *end_++ = item;
  }

  /// Takes off the last `count` items. They stay where they are until more are added.
  OPHIST_INLINE T* pop(std::size_t count) { return end_ -= count; }

  /// Drops the items for `size` that are all zero.
  void assign_zeros(std::size_t size) {
    set_size(0);
    std::memset(room_for(size), 0, size * sizeof(T));
    set_size(size);
  }

  /// Hands over the items, in memory of just their size. There must be some.
  Allocation<T> release() {
    move_to(size());
    Allocation<T> items(first_);
    first_ = end_ = held_;
    limit_ = held_ + N;
    return items;
  }

 private:
  OPHIST_COLD void grow(std::size_t count) { move_to(std::max(size() + count, 2 * size())); }

  void move_to(std::size_t capacity) {
    const std::size_t count = size();
    const bool was_held = first_ == held_;
    T* const items = static_cast<T*>(reallocate(was_held ? nullptr : first_, capacity * sizeof(T)));
    if (was_held) std::memcpy(items, held_, count * sizeof(T));
    first_ = items;
    end_ = items + count;
    limit_ = items + capacity;
  }

  T* first_ = held_;
  T* end_ = held_;
  T* limit_ = held_ + N;
  T held_[N];
};

}  // namespace ophist::detail
