// For programs that generate bindings: which attrs a caller need not pass, and what a tensor holds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ophist/op.hpp"
#include "ophist/result.hpp"
#include "ophist/value.hpp"

namespace ophist {

class TensorValues;

namespace detail {
/// TensorValues::decode(), but it throws if memory runs out.
Result<TensorValues> decode_tensor(Tensor tensor);
}  // namespace detail

/// An attr whose value follows from an input, so that a wrapper takes no argument for it.
struct InferredAttr {
  enum class From {
    kDType,      ///< The input's dtype.
    kDTypeList,  ///< The dtypes of a list of inputs.
    kLength,     ///< How many tensors a list of inputs has.
  };

  Attr attr;
  Arg input;  ///< The first that decides it.
  From from = From::kDType;
};

/// In the order of the op's attrs.
Result<std::vector<InferredAttr>> inferred_attrs(Op op);

/// The elements of a tensor in row-major order, whichever of its fields held them. It has its own
/// copy of them. A value that fills the rest of a tensor is kept once, so a huge shape costs
/// nothing.
class TensorValues {
 public:
  /// kMalformed if the contents do not fit the shape, and kBadRequest for a tensor that was skipped
  /// or has no plain values, as a resource or a variant has none.
  static Result<TensorValues> decode(Tensor tensor);

  [[nodiscard]] DType dtype() const noexcept { return dtype_; }
  [[nodiscard]] const std::vector<std::int64_t>& shape() const noexcept { return shape_; }
  [[nodiscard]] std::uint64_t size() const noexcept { return size_; }

  /// Each is empty past the end, and for a dtype of another kind.
  [[nodiscard]] std::optional<bool> as_bool(std::uint64_t index) const noexcept;
  /// Of any integer dtype, quantized ones too. Empty if the value does not fit.
  [[nodiscard]] std::optional<std::int64_t> as_int(std::uint64_t index) const noexcept;
  [[nodiscard]] std::optional<std::uint64_t> as_uint(std::uint64_t index) const noexcept;
  /// Of any floating-point dtype, exactly.
  [[nodiscard]] std::optional<double> as_double(std::uint64_t index) const noexcept;
  /// The real part and the imaginary part.
  [[nodiscard]] std::optional<std::pair<double, double>> as_complex(
      std::uint64_t index) const noexcept;
  [[nodiscard]] std::optional<std::string_view> as_string(std::uint64_t index) const& noexcept;
  [[nodiscard]] std::optional<std::string_view> as_string(std::uint64_t index) const&& = delete;

  /// The same dtype and shape, and the same bits in each element.
  friend bool operator==(const TensorValues& a, const TensorValues& b) noexcept {
    return a.dtype_ == b.dtype_ && a.shape_ == b.shape_ && a.bytes_ == b.bytes_ &&
           a.ends_ == b.ends_;
  }
  friend bool operator!=(const TensorValues& a, const TensorValues& b) noexcept {
    return !(a == b);
  }

 private:
  friend Result<TensorValues> detail::decode_tensor(Tensor tensor);
  TensorValues() = default;
  [[nodiscard]] std::size_t kept() const noexcept;
  [[nodiscard]] std::string_view element(std::uint64_t index) const noexcept;
  void keep_only(std::size_t count);

  DType dtype_ = DType::kInvalid;
  std::vector<std::int64_t> shape_;
  std::uint64_t size_ = 0;
  std::string bytes_;              // The elements that are kept, end to end.
  std::vector<std::size_t> ends_;  // Where each ends, if they are strings.
};

}  // namespace ophist
