#include "query/equal_values.hpp"

#include "ophist/bindings.hpp"

namespace ophist::detail {
namespace {

bool equal_tensors(Value a, Value b) {
  if (a.tensor().is_skipped() || b.tensor().is_skipped()) return false;
  if (identical(a, b)) return true;
  if (a.tensor().dtype() != b.tensor().dtype()) return false;
  const auto x = decode_tensor(a.tensor());
  const auto y = decode_tensor(b.tensor());
  return x && y && *x == *y;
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
    if (tensor.is_skipped()) return false;
  }
  return identical(a, b);
}

}  // namespace ophist::detail
