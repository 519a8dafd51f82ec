// A set of dtypes as a value of its own.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "ophist/dtype.hpp"

namespace ophist {

/// Holds the dtypes numbered 1 to 62. It never has a reference type or DType::kUnknown.
class DTypeMask {
 public:
  constexpr DTypeMask() = default;
  constexpr DTypeMask(std::initializer_list<DType> dtypes) noexcept {
    for (const DType dtype : dtypes) bits_ |= bit(dtype);
  }

  /// Bit n stands for dtype n.
  static constexpr DTypeMask from_bits(std::uint64_t bits) noexcept {
    DTypeMask mask;
    mask.bits_ = bits & kAllBits;
    return mask;
  }
  /// Every dtype from DType::kFloat to `last`.
  static constexpr DTypeMask up_to(DType last) noexcept {
    return bit(last) == 0 ? DTypeMask() : from_bits(bit(last) * 2 - 1);
  }
  /// Every dtype that this build has a name for.
  static constexpr DTypeMask named() noexcept { return up_to(detail::kLastNamedDType); }
  /// Those that `dtypes` allows. For "any dtype", no more than named().
  static DTypeMask of(const DTypeSet& dtypes) noexcept;

  [[nodiscard]] constexpr std::uint64_t bits() const noexcept { return bits_; }
  [[nodiscard]] constexpr bool empty() const noexcept { return bits_ == 0; }
  [[nodiscard]] constexpr bool has(DType dtype) const noexcept { return (bits_ & bit(dtype)) != 0; }
  /// The one with the highest number, or DType::kInvalid if it is empty.
  [[nodiscard]] DType last() const noexcept;
  /// In the order of their numbers.
  [[nodiscard]] std::vector<DType> to_vector() const;

  friend constexpr DTypeMask operator|(DTypeMask a, DTypeMask b) noexcept {
    return from_bits(a.bits_ | b.bits_);
  }
  friend constexpr DTypeMask operator&(DTypeMask a, DTypeMask b) noexcept {
    return from_bits(a.bits_ & b.bits_);
  }
  friend constexpr DTypeMask operator-(DTypeMask a, DTypeMask b) noexcept {
    return from_bits(a.bits_ & ~b.bits_);
  }
  friend constexpr bool operator==(DTypeMask a, DTypeMask b) noexcept { return a.bits_ == b.bits_; }
  friend constexpr bool operator!=(DTypeMask a, DTypeMask b) noexcept { return !(a == b); }

 private:
  static constexpr std::uint64_t kAllBits = (std::uint64_t{1} << detail::kMaskedDTypes) - 2;

  static constexpr std::uint64_t bit(DType dtype) noexcept {
    const auto number = static_cast<std::uint32_t>(dtype);
    return number < detail::kMaskedDTypes ? (std::uint64_t{1} << number) & kAllBits : 0;
  }

  std::uint64_t bits_ = 0;
};

}  // namespace ophist
