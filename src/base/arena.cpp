#include "base/arena.hpp"

#include <algorithm>

namespace ophist::detail {

void Arena::refill(std::size_t size) {
  // From 4 KB, so that small inputs stay cheap, doubling up to 1 MB.
  size = std::max(size, std::size_t{4096} << std::min<std::size_t>(chunks_.size(), 8));
  std::unique_ptr<char[]> chunk(new char[size]);
  chunks_.push_back(std::move(chunk));
  next_ = chunks_.back().get();
  left_ = size;
}

}  // namespace ophist::detail
