// A TensorProto has its elements either packed in `tensor_content`, or in a field for its dtype,
// where the last value fills the rest and no value means zeros.
#include <algorithm>
#include <cstring>

#include "base/errors.hpp"
#include "ophist/bindings.hpp"
#include "proto/wire.hpp"
#include "query/elements.hpp"

namespace ophist {
namespace detail {
namespace {

// The low `size` bytes of each value, end to end.
template <class T>
std::string packed_values(List<T> values, std::size_t size = sizeof(T)) {
  std::string bytes;
  for (const T value : values) bytes.append(reinterpret_cast<const char*>(&value), size);
  return bytes;
}

// The field for the tensor's dtype, laid out as `tensor_content` would be.
std::string typed_values(Tensor tensor, ElementFormat format) {
  switch (tensor.dtype().code()) {
    case DType::kFloat:
      return packed_values(tensor.float_val());
    case DType::kDouble:
      return packed_values(tensor.double_val());
    case DType::kComplex64:
      return packed_values(tensor.scomplex_val());
    case DType::kComplex128:
      return packed_values(tensor.dcomplex_val());
    case DType::kInt64:
      return packed_values(tensor.int64_val());
    case DType::kUInt32:
      return packed_values(tensor.uint32_val());
    case DType::kUInt64:
      return packed_values(tensor.uint64_val());
    case DType::kBool:
      return packed_values(tensor.bool_val());
    case DType::kHalf:
    case DType::kBFloat16:
      return packed_values(tensor.half_val(), 2);
    default:
      if (format.kind == ElementKind::kFloat) return std::string(tensor.float8_val());
      return packed_values(tensor.int_val(), format.size());
  }
}

bool read_numbers(Tensor tensor, ElementFormat format, std::uint64_t count, std::string& bytes) {
  bytes = tensor.tensor_content();
  if (!bytes.empty()) return bytes.size() == count * format.size();
  bytes = typed_values(tensor, format);
  if (bytes.size() < format.size()) bytes.assign(format.size(), '\0');
  return true;
}

bool read_strings(Tensor tensor, std::uint64_t count, std::string& bytes,
                  std::vector<std::size_t>& ends) {
  std::string_view content = tensor.tensor_content();
  if (content.empty()) {
    for (const std::string_view value : tensor.string_val())
      ends.push_back((bytes += value).size());
    if (ends.empty()) ends.push_back(0);
    return true;
  }
  // All the sizes, and then all the bytes.
  if (count > content.size()) return false;
  WireReader reader(content);
  for (std::uint64_t end = 0; ends.size() < count;) {
    const std::uint64_t size = reader.varint();
    if (reader.problem() != nullptr || size > content.size() - end) return false;
    ends.push_back(static_cast<std::size_t>(end += size));
  }
  bytes = content.substr(static_cast<std::size_t>(reader.position() - content.data()));
  return ends.empty() || ends.back() <= bytes.size();
}

// Empty if a size is not known, or if there would be too many.
std::optional<std::uint64_t> element_count(Shape shape) {
  constexpr std::uint64_t kMostElements = std::uint64_t{1} << 56;
  if (shape.unknown_rank()) return std::nullopt;
  std::uint64_t count = 1;
  for (const Dim dim : shape.dims()) {
    const auto size = static_cast<std::uint64_t>(dim.size());
    if (dim.size() < 0 || (size != 0 && count > kMostElements / size)) return std::nullopt;
    count *= size;
  }
  return count;
}

std::uint64_t element_bits(std::string_view bytes) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes.data(), bytes.size());
  return bits;
}

// An integer of `format.bits` bits in the low end of a word, as a whole word.
std::uint64_t widened(std::uint64_t bits, ElementFormat format) {
  const std::uint64_t top = std::uint64_t{1} << (format.bits - 1);
  bits &= top | (top - 1);
  return format.kind == ElementKind::kSigned ? (bits ^ top) - top : bits;
}

}  // namespace
}  // namespace detail

using detail::ElementKind;

Result<TensorValues> detail::decode_tensor(Tensor tensor) {
  if (tensor.is_skipped())
    return Error(ErrorCode::kBadRequest, "the tensor's values were not read");
  const ElementFormat format = element_format(tensor.dtype().code());
  if (format.kind == ElementKind::kNone) {
    return Error(ErrorCode::kBadRequest,
                 "a tensor of " + tensor.dtype().name() + " has no plain values");
  }
  const auto count = element_count(tensor.shape());
  if (!count) return Error(ErrorCode::kMalformed, "the tensor's shape is unknown, or too large");
  TensorValues values;
  values.dtype_ = tensor.dtype().code();
  values.size_ = *count;
  for (const Dim dim : tensor.shape().dims()) values.shape_.push_back(dim.size());
  if (!(format.kind == ElementKind::kString
            ? read_strings(tensor, *count, values.bytes_, values.ends_)
            : read_numbers(tensor, format, *count, values.bytes_))) {
    return Error(ErrorCode::kMalformed, "the tensor's contents do not fit its shape");
  }
  auto kept = static_cast<std::size_t>(std::min<std::uint64_t>(values.kept(), *count));
  while (kept > 1 && values.element(kept - 1) == values.element(kept - 2)) --kept;
  values.keep_only(kept);
  return values;
}

Result<TensorValues> TensorValues::decode(Tensor tensor) {
  return detail::guarded([&] { return detail::decode_tensor(tensor); });
}

std::size_t TensorValues::kept() const noexcept {
  const std::size_t size = detail::element_format(dtype_).size();
  return size == 0 ? ends_.size() : bytes_.size() / size;
}

std::string_view TensorValues::element(std::uint64_t index) const noexcept {
  const auto place = static_cast<std::size_t>(std::min<std::uint64_t>(index, kept() - 1));
  const std::size_t size = detail::element_format(dtype_).size();
  if (size != 0) return {&bytes_[place * size], size};
  const std::size_t start = place == 0 ? 0 : ends_[place - 1];
  return {&bytes_[start], ends_[place] - start};
}

void TensorValues::keep_only(std::size_t count) {
  if (dtype_ == DType::kString) ends_.resize(count);
  bytes_.resize(ends_.empty() ? count * detail::element_format(dtype_).size() : ends_.back());
}

std::optional<bool> TensorValues::as_bool(std::uint64_t index) const noexcept {
  if (index >= size_ || dtype_ != DType::kBool) return std::nullopt;
  return element(index)[0] != 0;
}

std::optional<std::int64_t> TensorValues::as_int(std::uint64_t index) const noexcept {
  const detail::ElementFormat format = detail::element_format(dtype_);
  const bool is_signed = format.kind == ElementKind::kSigned;
  if (index >= size_ || (!is_signed && format.kind != ElementKind::kUnsigned)) return std::nullopt;
  const auto value =
      static_cast<std::int64_t>(detail::widened(detail::element_bits(element(index)), format));
  return is_signed || value >= 0 ? std::optional(value) : std::nullopt;
}

std::optional<std::uint64_t> TensorValues::as_uint(std::uint64_t index) const noexcept {
  if (index < size_ && dtype_ == DType::kUInt64) return detail::element_bits(element(index));
  const auto value = as_int(index);
  if (!value || *value < 0) return std::nullopt;
  return static_cast<std::uint64_t>(*value);
}

std::optional<double> TensorValues::as_double(std::uint64_t index) const noexcept {
  if (index >= size_ || detail::element_format(dtype_).kind != ElementKind::kFloat) {
    return std::nullopt;
  }
  return detail::float_value(dtype_, detail::element_bits(element(index)));
}

std::optional<std::pair<double, double>> TensorValues::as_complex(
    std::uint64_t index) const noexcept {
  if (index >= size_ || detail::element_format(dtype_).kind != ElementKind::kComplex) {
    return std::nullopt;
  }
  const std::string_view bytes = element(index);
  const std::size_t half = bytes.size() / 2;
  const DType part = dtype_ == DType::kComplex64 ? DType::kFloat : DType::kDouble;
  return std::pair(detail::float_value(part, detail::element_bits(bytes.substr(0, half))),
                   detail::float_value(part, detail::element_bits(bytes.substr(half))));
}

std::optional<std::string_view> TensorValues::as_string(std::uint64_t index) const& noexcept {
  if (index >= size_ || dtype_ != DType::kString) return std::nullopt;
  return element(index);
}

}  // namespace ophist
