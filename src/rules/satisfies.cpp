#include "rules/satisfies.hpp"

#include <array>
#include <utility>

#include "base/errors.hpp"
#include "ophist/print.hpp"
#include "ops/attr_kind.hpp"

namespace ophist::detail {
namespace {

std::array<std::pair<ValueKind, std::size_t>, 8> sizes_by_kind(ListValue list) {
  return {{{ValueKind::kString, list.strings().size()},
           {ValueKind::kInt, list.ints().size()},
           {ValueKind::kFloat, list.floats().size()},
           {ValueKind::kBool, list.bools().size()},
           {ValueKind::kType, list.types().size()},
           {ValueKind::kShape, list.shapes().size()},
           {ValueKind::kTensor, list.tensors().size()},
           {ValueKind::kFunc, list.funcs().size()}}};
}

std::string type_name(ValueKind element, bool is_list) {
  const std::string name(kind_name(element));
  return is_list ? "list(" + name + ')' : name;
}

Complaint check_minimum(Value value, Attr attr) {
  std::int64_t amount = value.i();
  if (attr.is_list()) {
    for (const auto& [kind, size] : sizes_by_kind(value.list())) {
      amount += static_cast<std::int64_t>(size);
    }
  }
  if (amount >= attr.minimum()) return std::nullopt;
  return (attr.is_list() ? "has length " : "is ") + std::to_string(amount) +
         ", below its minimum of " + std::to_string(attr.minimum());
}

Complaint check_allowed_strings(Value value, const ListedValues& allowed) {
  const auto refuse = [](std::string_view text) { return "does not allow " + in_quotes(text); };
  if (value.kind() == ValueKind::kString && !allowed.has(value.s())) return refuse(value.s());
  for (const std::string_view text : value.list().strings()) {
    if (!allowed.has(text)) return refuse(text);
  }
  return std::nullopt;
}

Complaint check_allowed(Value value, Attr attr, const ListedValues& allowed) {
  if (attr.element_kind() == ValueKind::kString) return check_allowed_strings(value, allowed);
  if (attr.element_kind() != ValueKind::kType) {
    return "has allowed values, which only type and string attrs support";
  }
  Complaint complaint;
  each_dtype(value, [&](DTypeValue dtype) {
    if (!complaint && !allowed.has(dtype)) complaint = "does not allow " + summarize(dtype);
  });
  return complaint;
}

}  // namespace

Complaint check_kind(Value value, ValueKind element, bool is_list) {
  const auto mismatch = [&](ValueKind kind, bool in_list) {
    return "needs " + type_name(element, is_list) + ", not " + type_name(kind, in_list);
  };
  if (value.kind() == ValueKind::kList && is_list) {
    for (const auto& [kind, size] : sizes_by_kind(value.list())) {
      if (size != 0 && kind != element) return mismatch(kind, true);
    }
  } else if (value.kind() != (is_list ? ValueKind::kUnset : element)) {
    return mismatch(value.kind(), false);
  }
  Complaint complaint;
  each_dtype(value, [&](DTypeValue dtype) {
    if (dtype == DType::kInvalid || is_ref_dtype(dtype.code())) {
      complaint = "cannot be " + dtype.name();
    }
  });
  return complaint;
}

Complaint check_satisfies(Value value, Attr attr, const ListedValues& allowed) {
  if (attr.element_kind() == ValueKind::kUnset) {
    return "has the invalid type " + in_quotes(attr.type());
  }
  Complaint complaint = check_kind(value, attr.element_kind(), attr.is_list());
  if (!complaint && attr.has_minimum()) complaint = check_minimum(value, attr);
  if (!complaint && attr.allowed_values()) complaint = check_allowed(value, attr, allowed);
  return complaint;
}

}  // namespace ophist::detail
