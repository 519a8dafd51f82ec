// The names of nodes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/buffer.hpp"
#include "base/strings.hpp"
#include "base/words.hpp"
#include "message/builder.hpp"

namespace ophist::detail {

enum class NodeNameForm { kInvalid, kPlain, kSegments };

/// A name is segments joined by '>', each of letters, digits and `._-/`. None starts with `-` or
/// `/`, nor outside a function with `_`.
NodeNameForm node_name_form(std::string_view name, bool in_function);

/// Whether a segment may have the byte.
OPHIST_INLINE bool is_segment_byte(char c) {
  // The range is moved to the bottom of the signed bytes, where one comparison tells.
  const auto is_within = [](int byte, char first, char last) {
    return static_cast<int>(static_cast<signed char>(byte - first - 128) <= last - first - 128);
  };
  return (is_within(c | 0x20, 'a', 'z') | is_within(c, '-', '9') | static_cast<int>(c == '_')) != 0;
}

/// A shortcut for the usual name in a Builder's block: true only if its form is kPlain. It reads up
/// to 16 bytes past the name, which such a block always has.
OPHIST_INLINE bool is_plain_node_name(Blob name) {
  // Compilers vectorise this loop, since it has a fixed length and no branch.
  constexpr std::size_t kChunk = sizeof(Padded);
  std::array<unsigned char, kChunk> strays{};
  const auto look_at = [&](const char* bytes) OPHIST_INLINE_LAMBDA {
    for (std::size_t i = 0; i < kChunk; ++i) {
      strays[i] = static_cast<unsigned char>(strays[i] | (is_segment_byte(bytes[i]) ? 0 : 0xFF));
    }
  };
  const std::string_view text = name.text();
  const std::size_t last = std::max(text.size(), kChunk) - kChunk;
  for (std::size_t i = 0; i < last; i += kChunk) look_at(text.data() + i);
  look_at(text.data() + last);
  return Padded::load(strays.data(), text.size() - last) == Padded{0, 0} && !text.empty() &&
         is_lower(static_cast<char>(text[0] | 0x20));
}

/// From the names in one body at a time to their places. The model's strings are interned, so it is
/// an array with an entry for every place that a string can have, and needs no clearing between
/// bodies.
class BodyNames {
 public:
  static constexpr std::uint32_t kAbsent = ~std::uint32_t{0};

  /// The look-ups in one body, as a small value that a loop can keep in registers.
  class Places {
   public:
    [[nodiscard]] std::uint32_t find(Ref name) const {
      const std::uint32_t stamp = stamps_[entry_of(name)];
      return stamp >= base_ ? stamp - base_ : kAbsent;
    }
    [[nodiscard]] std::uint32_t find(std::string_view name) const {
      const Ref ref = builder_->find(name);
      return ref == 0 ? kAbsent : find(ref);
    }

   private:
    friend BodyNames;
    const Builder* builder_ = nullptr;
    const std::uint32_t* stamps_ = nullptr;
    std::uint32_t base_ = 1;
  };

  explicit BodyNames(const Builder& builder) {
    stamps_.assign_zeros(entry_of(builder.size_in_cells()) + 1);
    places_.builder_ = &builder;
    places_.stamps_ = stamps_.data();
  }

  /// Forgets the names so far, and makes room for places below `size`.
  void start_body(std::size_t size) {
    places_.base_ = end_;
    end_ += static_cast<std::uint32_t>(size);
  }

  /// False if the name is there already; it then keeps its place.
  bool add(Ref name, std::size_t place) {
    std::uint32_t& stamp = stamps_[entry_of(name)];
    if (stamp >= places_.base_) return false;
    stamp = places_.base_ + static_cast<std::uint32_t>(place);
    return true;
  }

  [[nodiscard]] const Places& places() const { return places_; }
  [[nodiscard]] std::uint32_t find(Ref name) const { return places_.find(name); }
  [[nodiscard]] std::uint32_t find(std::string_view name) const { return places_.find(name); }

 private:
  // A string that is not empty takes two cells or more.
  static std::size_t entry_of(std::size_t name) { return name / 2; }

  Buffer<std::uint32_t, 1> stamps_;  // A place plus the base of its body.
  Places places_;
  std::uint32_t end_ = 1;
};

}  // namespace ophist::detail
