// What the text decoder and the wire decoder share.
#pragma once

#include <cstddef>
#include <vector>

#include "codec/block_cache.hpp"
#include "store/builder.hpp"

namespace ophist::detail {

/// A model's tensors that take more bytes than this are weights, and are not read.
inline constexpr std::size_t kLargestModelTensor = 1024;

/// The state of one load, which may decode many files.
struct Decoding {
  explicit Decoding(std::size_t input_size) : builder(input_size), cache(input_size) {}

  Builder builder;
  BlockCache cache;
  bool skips_weights = false;
  std::vector<Ref> ops;               ///< The definitions at the top of each OpList, in order,
  std::vector<std::uint32_t> starts;  ///< and the offset of each in its file.
};

}  // namespace ophist::detail
