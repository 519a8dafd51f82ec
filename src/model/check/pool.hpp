#pragma once

#include <cstddef>
#include <vector>

namespace ophist::detail {

/// Items that never move. Unlike std::deque, it puts many large items in one allocation.
template <class T>
class Pool {
 public:
  T& add() {
    if (size_ % kChunkSize == 0) chunks_.emplace_back().reserve(kChunkSize);
    T& item = chunks_.back().emplace_back();
    ++size_;
    return item;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  T& operator[](std::size_t index) { return chunks_[index / kChunkSize][index % kChunkSize]; }

 private:
  static constexpr std::size_t kChunkSize = 32;

  std::vector<std::vector<T>> chunks_;
  std::size_t size_ = 0;
};

}  // namespace ophist::detail
