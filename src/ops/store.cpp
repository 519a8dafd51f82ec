#include "ophist/store.hpp"

#include <utility>

#include "ops/access.hpp"
#include "ops/from_block.hpp"

namespace ophist {

// An empty store needs no special case in look-ups. Its block is two zero cells, which read as an
// index whose only place is free.
Store::Store() noexcept : block_(detail::kNothing), size_(sizeof detail::kNothing) {}

Store::Store(Store&& other) noexcept : Store() { swap(other); }

Store& Store::operator=(Store&& other) noexcept {
  Store(std::move(other)).swap(*this);
  return *this;
}

Store::~Store() { std::free(owned_); }

void Store::swap(Store& other) noexcept {
  std::swap(block_, other.block_);
  std::swap(size_, other.size_);
  std::swap(owned_, other.owned_);
  std::swap(index_, other.index_);
  std::swap(index_mask_, other.index_mask_);
  sources_.swap(other.sources_);
  paths_.swap(other.paths_);
}

List<History> Store::histories() const& noexcept {
  return detail::Access::list<History>(detail::root_of(block_).child(OPHIST_SLOT(kRoot, chains)));
}

List<Release> Store::releases() const& noexcept {
  return detail::Access::list<Release>(detail::root_of(block_).child(OPHIST_SLOT(kRoot, releases)));
}

Store detail::borrow_block(const void* block, std::size_t size) noexcept {
  return Access::store(block, size, nullptr);
}

Store detail::own_block(Allocation<std::uint32_t> block, std::size_t size) noexcept {
  const void* const address = block.get();
  return Access::store(address, size, std::move(block));
}

Store detail::Access::store(const void* block, std::size_t size, Allocation<Cell> owned) {
  Store store;
  const Blob index = root_of(block).child(OPHIST_SLOT(kRoot, index));
  if (index.ref == 0) return store;
  store.block_ = block;
  store.size_ = size;
  store.owned_ = owned.release();
  store.index_ = index.ref;
  store.index_mask_ = static_cast<Cell>(index.size() - 1);
  return store;
}

}  // namespace ophist
