#pragma once

#include <cstddef>

namespace ophist::detail {

/// Some neighbouring items of an array that lies elsewhere.
template <class T>
class Slice {
 public:
  Slice() = default;
  Slice(const T* first, std::size_t size) : first_(first), size_(size) {}

  [[nodiscard]] const T* begin() const { return first_; }
  [[nodiscard]] const T* end() const { return first_ + size_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  const T& operator[](std::size_t index) const { return first_[index]; }

 private:
  const T* first_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace ophist::detail
