// Whether a value is one that an attr takes: for defaults, and for the nodes of a model.
#pragma once

#include <optional>
#include <string>

#include "ophist/op.hpp"
#include "ops/enums.hpp"
#include "query/evolution.hpp"

namespace ophist::detail {

/// Each of these returns what is wrong, worded to follow "attr 'T' ", or nothing.
using Complaint = std::optional<std::string>;

/// Its kind, and that any dtype in it is a plain one. Whether a release knows it is another matter.
Complaint check_kind(Value value, ValueKind element, bool is_list);

/// The kind, the minimum and the allowed values. `allowed` is `ListedValues(attr)`, which a caller
/// with many values for one attr makes once.
Complaint check_satisfies(Value value, Attr attr, const ListedValues& allowed);

inline Complaint check_satisfies(Value value, Attr attr) {
  return check_satisfies(value, attr, ListedValues(attr));
}

/// Calls `visit` with each dtype of a `type` or `list(type)` value.
template <class Visit>
void each_dtype(Value value, const Visit& visit) {
  if (value.kind() == ValueKind::kType) visit(value.type());
  for (const DTypeValue dtype : value.list().types()) visit(dtype);
}

}  // namespace ophist::detail
