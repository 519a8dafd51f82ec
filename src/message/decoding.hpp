// What the text decoder and the wire decoder share.
#pragma once

#include <cstddef>

#include "message/block_cache.hpp"
#include "message/builder.hpp"
#include "ops/freeze.hpp"

namespace ophist::detail {

/// A model's tensors that take more bytes than this are weights, and are not read.
inline constexpr std::size_t kLargestModelTensor = 1024;

/// The state of one load, which may decode many files.
struct Decoding {
  /// `text_size` is the sum of size_as_text() over the inputs.
  explicit Decoding(std::size_t text_size) : builder(text_size), cache(text_size) {}

  Builder builder;
  BlockCache cache;
  bool skips_weights = false;
  OpRecords ops;  ///< Those at the top of each OpList, in order.
};

}  // namespace ophist::detail
