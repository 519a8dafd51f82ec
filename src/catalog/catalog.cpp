#include "ophist/catalog.hpp"

#include <cstdint>

#include "ops/from_block.hpp"

namespace ophist {
namespace {

// The frozen block that the build makes from data/. Op signatures by the TensorFlow Authors.
constexpr std::uint32_t kCatalogBlock[] = {
#include "catalog_block.inc"
};

}  // namespace

Store catalog() noexcept { return detail::borrow_block(kCatalogBlock, sizeof kCatalogBlock); }

}  // namespace ophist
