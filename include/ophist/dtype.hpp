// TensorFlow's dtypes, and the answer to "which dtypes are allowed?".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ophist/view.hpp"

namespace ophist {

/// TensorFlow's DataType. A reference type is its plain type plus 100.
enum class DType : std::int32_t {
  kUnknown = -1,  ///< Named in a file, but not known to this build. See DTypeValue.
  kInvalid = 0,
  kFloat = 1,
  kDouble = 2,
  kInt32 = 3,
  kUInt8 = 4,
  kInt16 = 5,
  kInt8 = 6,
  kString = 7,
  kComplex64 = 8,
  kInt64 = 9,
  kBool = 10,
  kQInt8 = 11,
  kQUInt8 = 12,
  kQInt32 = 13,
  kBFloat16 = 14,
  kQInt16 = 15,
  kQUInt16 = 16,
  kUInt16 = 17,
  kComplex128 = 18,
  kHalf = 19,
  kResource = 20,
  kVariant = 21,
  kUInt32 = 22,
  kUInt64 = 23,
  kFloat8E5M2 = 24,
  kFloat8E4M3FN = 25,
  kFloat8E4M3FNUZ = 26,
  kFloat8E4M3B11FNUZ = 27,
  kFloat8E5M2FNUZ = 28,
  kInt4 = 29,
  kUInt4 = 30,
  kInt2 = 31,
  kUInt2 = 32,
  kFloat4E2M1FN = 33,
};

/// The enum name, such as "DT_HALF", or empty for a number that has none.
[[nodiscard]] std::string_view dtype_name(DType dtype) noexcept;

/// Reads `DT_HALF`, `half`, `float16` or `tf.float16`, in any case. Empty for any other name.
[[nodiscard]] std::optional<DType> parse_dtype(std::string_view name) noexcept;

/// A dtype as a file gave it, which may be one from a newer TensorFlow.
class DTypeValue {
 public:
  DTypeValue() = default;
  DTypeValue(DType code) noexcept : code_(code) {}
  explicit DTypeValue(std::string_view unknown_name) noexcept
      : code_(DType::kUnknown), unknown_name_(unknown_name) {}
  template <class String, class = detail::IfTemporaryString<String>>
  explicit DTypeValue(String&& temporary) = delete;

  [[nodiscard]] DType code() const noexcept { return code_; }
  /// The enum name, known or not; the digits of a number that has no name.
  [[nodiscard]] std::string name() const;

  friend bool operator==(DTypeValue a, DTypeValue b) noexcept {
    return a.code_ == b.code_ && a.unknown_name_ == b.unknown_name_;
  }
  friend bool operator!=(DTypeValue a, DTypeValue b) noexcept { return !(a == b); }

 private:
  DType code_ = DType::kInvalid;
  std::string_view unknown_name_;
};

/// Not a bool, so that a misspelt name cannot pass for a "no".
enum class Answer { kNo, kYes, kNotFound };

namespace detail {
/// Each dtype below this has a bit in a mask. The top bit is left, so no list has this mask.
inline constexpr std::uint32_t kMaskedDTypes = 63;
inline constexpr std::uint64_t kAnyDType = ~std::uint64_t{1};
inline constexpr DType kLastNamedDType = DType::kFloat4E2M1FN;
}  // namespace detail

/// The dtypes that an attr, input or output allows, or why the question has no answer.
class DTypeSet {
 public:
  enum class Kind : std::uint8_t {
    kNoSuchOp,
    kNoSuchVersion,
    kNoSuchName,
    kNotDType,  ///< The name is there, but is an attr of another type or an arg without a type.
    kListed,    ///< Just those of listed(), which may be none.
    kAny,       ///< But for DType::kInvalid, reference types, and those that its release lacks.
  };

  DTypeSet() = default;
  explicit DTypeSet(Kind kind) noexcept
      : mask_(kind == Kind::kAny ? detail::kAnyDType : 0), kind_(kind) {}

  [[nodiscard]] Kind kind() const noexcept { return is_any() ? Kind::kAny : kind_; }
  /// Whether the question had an answer.
  explicit operator bool() const noexcept { return kind_ >= Kind::kListed; }
  [[nodiscard]] bool is_any() const noexcept {
    return mask_ == detail::kAnyDType || kind_ == Kind::kAny;
  }
  /// Whether it is about a release whose dtypes are known, and so leaves out all others.
  [[nodiscard]] bool is_limited() const noexcept { return is_limited_; }
  [[nodiscard]] bool is_none() const noexcept {
    return kind() == Kind::kListed && listed().empty();
  }

  [[nodiscard]] Answer allows(DTypeValue dtype) const noexcept {
    if (!*this) return Answer::kNotFound;
    const auto bit = static_cast<std::uint32_t>(dtype.code());
    const bool allowed =
        bit < detail::kMaskedDTypes ? ((mask_ >> bit) & 1U) != 0 : allows_unmasked(dtype);
    return allowed ? Answer::kYes : Answer::kNo;
  }

  /// The dtypes in their declared order, with any duplicates. Empty unless the kind is kListed.
  /// If the definition lists one that its release lacks, this has the rest, each once.
  [[nodiscard]] List<DTypeValue> listed() const noexcept;

 private:
  friend detail::Access;
  [[nodiscard]] bool allows_unmasked(DTypeValue dtype) const noexcept;

  std::uint64_t mask_ = 0;
  const void* block_ = detail::kNothing;
  std::uint32_t ref_ = 0;  // The attr, or the arg with a fixed type, that it is the answer for.
  Kind kind_ = Kind::kNoSuchOp;
  bool is_limited_ = false;
  bool lacks_unnamed_ = false;  // Its release has no dtype that this build cannot name.
};

}  // namespace ophist
