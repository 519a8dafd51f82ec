#include "query/equal_values.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "ophist/op.hpp"
#include "ops/access.hpp"
#include "proto/wire.hpp"

namespace ophist::detail {
namespace {

using Elements = std::vector<std::string>;

// The bytes of one element in `tensor_content`, or 0 if that is not a fixed number.
std::size_t element_size(DType dtype) {
  switch (dtype) {
    case DType::kComplex128:
      return 16;
    case DType::kDouble:
    case DType::kInt64:
    case DType::kUInt64:
    case DType::kComplex64:
      return 8;
    case DType::kFloat:
    case DType::kInt32:
    case DType::kUInt32:
    case DType::kQInt32:
      return 4;
    case DType::kInt16:
    case DType::kUInt16:
    case DType::kQInt16:
    case DType::kQUInt16:
    case DType::kHalf:
    case DType::kBFloat16:
      return 2;
    case DType::kInvalid:
    case DType::kString:
    case DType::kResource:
    case DType::kVariant:
      return 0;
    default:
      return dtype > DType::kInvalid && dtype <= DType::kUInt2 ? 1 : 0;
  }
}

// The low `size` bytes of each value, end to end.
template <class T>
std::string pack(List<T> values, std::size_t size = sizeof(T)) {
  std::string bytes;
  for (const T value : values) bytes.append(reinterpret_cast<const char*>(&value), size);
  return bytes;
}

// The field for the tensor's dtype, laid out as `tensor_content` would be.
std::string typed_values(Tensor tensor) {
  const DType dtype = tensor.dtype().code();
  if (dtype >= DType::kFloat8E5M2 && dtype <= DType::kFloat8E5M2FNUZ) {
    return std::string(tensor.float8_val());
  }
  switch (dtype) {
    case DType::kFloat:
      return pack(tensor.float_val());
    case DType::kDouble:
      return pack(tensor.double_val());
    case DType::kComplex64:
      return pack(tensor.scomplex_val());
    case DType::kComplex128:
      return pack(tensor.dcomplex_val());
    case DType::kInt64:
      return pack(tensor.int64_val());
    case DType::kUInt32:
      return pack(tensor.uint32_val());
    case DType::kUInt64:
      return pack(tensor.uint64_val());
    case DType::kBool:
      return pack(tensor.bool_val());
    case DType::kHalf:
    case DType::kBFloat16:
      return pack(tensor.half_val(), 2);
    default:
      return pack(tensor.int_val(), element_size(dtype));
  }
}

std::optional<Elements> fixed_elements(Tensor tensor, std::uint64_t count) {
  const std::size_t size = element_size(tensor.dtype().code());
  if (size == 0) return std::nullopt;
  std::string bytes(tensor.tensor_content());
  if (!bytes.empty() && bytes.size() != count * size) return std::nullopt;
  if (bytes.empty()) bytes = typed_values(tensor);
  if (bytes.size() < size) bytes.assign(size, '\0');
  Elements elements;
  for (std::size_t at = 0; at + size <= bytes.size(); at += size) {
    elements.push_back(bytes.substr(at, size));
  }
  return elements;
}

std::optional<Elements> string_elements(Tensor tensor, std::uint64_t count) {
  Elements elements;
  std::string_view content = tensor.tensor_content();
  if (content.empty()) {
    for (const std::string_view value : tensor.string_val()) elements.emplace_back(value);
    if (elements.empty()) elements.emplace_back();
    return elements;
  }
  // All the sizes, and then all the bytes.
  if (count > content.size()) return std::nullopt;
  WireReader reader(content);
  std::vector<std::uint64_t> sizes(static_cast<std::size_t>(count));
  for (std::uint64_t& size : sizes) size = reader.varint();
  content.remove_prefix(static_cast<std::size_t>(reader.position() - content.data()));
  for (const std::uint64_t size : sizes) {
    if (reader.problem() != nullptr || size > content.size()) return std::nullopt;
    elements.emplace_back(content.substr(0, static_cast<std::size_t>(size)));
    content.remove_prefix(elements.back().size());
  }
  return elements;
}

struct DecodedTensor {
  std::vector<std::int64_t> shape;
  Elements elements;  // The last value fills the rest of a tensor, so repeats of it are left out.
};

// Empty if the tensor is malformed, or of a dtype that has no plain values.
std::optional<DecodedTensor> decode_tensor(Tensor tensor) {
  constexpr std::uint64_t kMostElements = std::uint64_t{1} << 56;
  if (tensor.shape().unknown_rank()) return std::nullopt;
  DecodedTensor decoded;
  std::uint64_t count = 1;
  for (const Dim dim : tensor.shape().dims()) {
    const auto size = static_cast<std::uint64_t>(dim.size());
    if (dim.size() < 0 || (size != 0 && count > kMostElements / size)) return std::nullopt;
    count *= size;
    decoded.shape.push_back(dim.size());
  }
  auto elements = tensor.dtype() == DType::kString ? string_elements(tensor, count)
                                                   : fixed_elements(tensor, count);
  if (!elements) return std::nullopt;
  Elements& kept = decoded.elements = std::move(*elements);
  if (kept.size() > count) kept.resize(static_cast<std::size_t>(count));
  while (kept.size() > 1 && kept.back() == kept[kept.size() - 2]) kept.pop_back();
  return decoded;
}

bool is_skipped(Tensor tensor) {
  return Access::blob(tensor)[OPHIST_SLOT(kTensor, is_skipped)] != 0;
}

bool equal_tensors(Value a, Value b) {
  if (is_skipped(a.tensor()) || is_skipped(b.tensor())) return false;
  if (identical(a, b)) return true;
  if (a.tensor().dtype() != b.tensor().dtype()) return false;
  const auto x = decode_tensor(a.tensor());
  const auto y = decode_tensor(b.tensor());
  return x && y && x->shape == y->shape && x->elements == y->elements;
}

bool equal_funcs(Func a, Func b) {
  if (a.name() != b.name() || a.attrs().size() != b.attrs().size()) return false;
  for (std::size_t i = 0; i < a.attrs().size(); ++i) {
    const NamedValue x = a.attrs()[i];
    const NamedValue y = b.attrs()[i];
    if (x.name() != y.name() || !equal_values(x.value(), y.value())) return false;
  }
  return true;
}

}  // namespace

bool equal_values(Value a, Value b) {
  if (a.kind() != b.kind()) return false;
  if (a.kind() == ValueKind::kTensor) return equal_tensors(a, b);
  if (a.kind() == ValueKind::kFunc) return equal_funcs(a.func(), b.func());
  for (const Tensor tensor : a.list().tensors()) {
    if (is_skipped(tensor)) return false;
  }
  return identical(a, b);
}

}  // namespace ophist::detail
