// Remembers the record that a span of input gave, for messages that often recur byte for byte. A
// hit is confirmed by comparing the whole span, so it never changes an answer.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "base/buffer.hpp"
#include "base/hash.hpp"
#include "message/blob.hpp"

namespace ophist::detail {

/// The input that it points into must outlive it.
class SpanCache {
 public:
  static constexpr std::size_t kLongestSpan = 2048;

  struct Entry {
    const char* bytes;
    Ref record;
    std::uint16_t size;
    std::uint16_t context;

    /// Whether `input` starts with the span.
    [[nodiscard]] OPHIST_INLINE bool starts(std::string_view input, std::uint16_t wanted) const {
      return context == wanted && size <= input.size() &&
             std::memcmp(bytes, input.data(), size) == 0;
    }
  };

  /// Below this much text there is too little to remember.
  static constexpr std::size_t kSmallestInput = 4096;

  explicit SpanCache(std::size_t text_size) {
    if (text_size < kSmallestInput) return;
    while (mask_ < std::min<std::size_t>(text_size / 128, 8191)) mask_ = 2 * mask_ + 1;
    entries_.assign_zeros(mask_ + 1);
  }

  /// Forgets every span, so that the input may go.
  void clear() { entries_.assign_zeros(entries_.size()); }

  /// The same bytes may mean something else as another message or in another encoding, and may
  /// nest too deeply at another depth. So a span is only found in the same context. Never 0.
  static constexpr std::uint16_t context(Tag tag, std::size_t depth, bool binary) {
    return static_cast<std::uint16_t>(depth << 8 | std::size_t{tag} << 1 | (binary ? 1U : 0U));
  }

  /// Where a message ends is not known until it is parsed. But its first closing brace is quick to
  /// find, and the bytes near the two ends of that stretch tell nearly all messages apart.
  static OPHIST_INLINE std::uint64_t hash_of_text(std::string_view input) {
    const char* const p = input.data();
    const std::size_t size = input.substr(0, kLongestSpan).find('}');
    if (size == std::string_view::npos || size < 16) {
      return hash_bytes(input.substr(0, std::min<std::size_t>(size, 32)));
    }
    const auto word = [&](std::size_t offset) { return load64(p + std::min(offset, size - 8)); };
    return quick_hash(load64(p + 8) + size, word(16) + word(24), load64(p + size - 16), word(size));
  }

  /// After 32 misses in a row for one message, only every 16th span is looked up. So input with no
  /// repetition pays little for the cache.
  bool is_worth_trying(Tag tag) {
    const unsigned misses = ++misses_[tag];
    return mask_ != 0 && (misses < 32 || misses % 16 == 0);
  }

  Ref hit(Tag tag, const Entry& entry) {
    misses_[tag] = 0;
    return entry.record;
  }

  Entry& entry(std::uint64_t hash) { return entries_[hash & mask_]; }

  static void remember(Entry& entry, std::string_view span, std::uint16_t context, Ref record) {
    if (span.size() > kLongestSpan) return;
    entry = {span.data(), record, static_cast<std::uint16_t>(span.size()), context};
  }

 private:
  std::size_t mask_ = 0;
  std::array<std::uint16_t, kTagCount> misses_{};  // In a row.
  Buffer<Entry, 1> entries_;
};

}  // namespace ophist::detail
