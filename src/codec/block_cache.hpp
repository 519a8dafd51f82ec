// Most `attr` and `input_arg` blocks repeat byte for byte, so their records are remembered by
// their bytes. A hit is confirmed by comparing the whole block, so it never changes an answer.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

#include "store/blob.hpp"

namespace ophist::detail {

/// Whether messages of `type` inside a `parent` repeat often enough to be worth remembering.
constexpr bool is_worth_caching(Type parent, const Field& field) {
  return parent == Type::kOp     ? field.is_list()
         : parent == Type::kAttr ? field.name == "allowed_values"
                                 : parent == Type::kNode;
}

/// The input that it points into must outlive it.
class BlockCache {
 public:
  static constexpr std::size_t kLongestBlock = 2048;

  struct Entry {
    const char* bytes;
    Ref record;
    std::uint16_t size;
    std::uint16_t context;

    /// Whether `input` starts with the block.
    [[nodiscard]] OPHIST_INLINE bool starts(std::string_view input, std::uint16_t wanted) const {
      return context == wanted && size <= input.size() &&
             std::memcmp(bytes, input.data(), size) == 0;
    }
  };

  explicit BlockCache(std::size_t input_size) {
    while (mask_ < std::min<std::size_t>(input_size / 128, 8191)) mask_ = 2 * mask_ + 1;
    entries_ = std::make_unique<Entry[]>(mask_ + 1);
  }

  /// Tells apart blocks that have the same bytes but another meaning, or room to nest. Never 0.
  static constexpr std::uint16_t context(Type type, std::size_t depth, bool binary) {
    return static_cast<std::uint16_t>(
        depth << 8 | std::size_t{static_cast<std::uint8_t>(type)} << 1 | (binary ? 1U : 0U));
  }

  Entry& entry(std::uint64_t hash) { return entries_[hash & mask_]; }

  static void remember(Entry& entry, std::string_view block, std::uint16_t context, Ref record) {
    if (block.size() > kLongestBlock) return;
    entry = {block.data(), record, static_cast<std::uint16_t>(block.size()), context};
  }

 private:
  std::size_t mask_ = 31;
  std::unique_ptr<Entry[]> entries_;
};

}  // namespace ophist::detail
