// Most `attr` and `input_arg` blocks repeat byte for byte, so their records are remembered by
// their bytes. A hit is confirmed by comparing the whole block, so it never changes an answer.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "base/buffer.hpp"
#include "message/blob.hpp"

namespace ophist::detail {

/// Whether messages of `type` inside a `parent` repeat often enough to be worth remembering.
constexpr bool is_worth_caching(Type parent, const Field& field) {
  return parent == Type::kOp ? field.is_list() : parent == Type::kAttr || parent == Type::kNode;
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

  /// Below this much text there is too little to remember.
  static constexpr std::size_t kSmallestInput = 4096;

  explicit BlockCache(std::size_t text_size) {
    if (text_size < kSmallestInput) return;
    while (mask_ < std::min<std::size_t>(text_size / 128, 8191)) mask_ = 2 * mask_ + 1;
    entries_.assign_zeros(mask_ + 1);
  }

  /// Tells apart blocks that have the same bytes but another meaning, or room to nest. Never 0.
  static constexpr std::uint16_t context(Type type, std::size_t depth, bool binary) {
    return static_cast<std::uint16_t>(
        depth << 8 | std::size_t{static_cast<std::uint8_t>(type)} << 1 | (binary ? 1U : 0U));
  }

  /// False for most blocks of a type while those have long been missing, so that input with no
  /// repetition pays little for the looking.
  bool is_worth_trying(Type type) {
    const unsigned misses = ++misses_[static_cast<std::size_t>(type)];
    return mask_ != 0 && (misses < 32 || misses % 16 == 0);
  }

  Ref hit(Type type, Entry& entry, const char* bytes) {
    // The newer copy is the likelier to be in the processor's cache next time.
    entry.bytes = bytes;
    misses_[static_cast<std::size_t>(type)] = 0;
    return entry.record;
  }

  Entry& entry(std::uint64_t hash) { return entries_[hash & mask_]; }

  static void remember(Entry& entry, std::string_view block, std::uint16_t context, Ref record) {
    if (block.size() > kLongestBlock) return;
    entry = {block.data(), record, static_cast<std::uint16_t>(block.size()), context};
  }

 private:
  std::size_t mask_ = 0;
  std::array<std::uint16_t, kTypeCount> misses_{};  // In a row.
  Buffer<Entry, 1> entries_;
};

}  // namespace ophist::detail
