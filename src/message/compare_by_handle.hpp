// The body of compare.hpp, over the handles of handles.hpp. A caller that compares many records can
// have code generated for their message, and remember which of their children were the same.
#pragma once

#include <algorithm>
#include <cmath>

#include "message/blob.hpp"
#include "message/handles.hpp"

namespace ophist::detail {

/// As same_value(), for anything but a message.
OPHIST_INLINE bool same_scalar(FieldType type, Blob a, Blob b) {
  if (type.type == Type::kFloat && std::isnan(bit_cast<float>(a.ref))) {
    return std::isnan(bit_cast<float>(b.ref));
  }
  if (type.type == Type::kDouble && std::isnan(bit_cast<double>(a.wide()))) {
    return std::isnan(bit_cast<double>(b.wide()));
  }
  if (is_reference(type.type)) return same_bytes(a.text(), b.text());
  if (type.type == Type::kEnum && OPHIST_UNLIKELY(a.ref >= kSpelt || b.ref >= kSpelt)) {
    // A block from an older build may hold, as it was spelt, a name that now has a number.
    return enum_text(*type.enumeration, a) == enum_text(*type.enumeration, b);
  }
  return a.ref == b.ref;
}

/// As same_field(). For a message, it asks `same_child(field.child(), x, y)`.
template <class F, class SameChild>
OPHIST_INLINE bool same_field_by(F field, Blob a, Blob b, const SameChild& same_child) {
  if (field->label == Label::kOneof && !(is_set(a, *field) && is_set(b, *field))) {
    return is_set(a, *field) == is_set(b, *field);
  }
  const auto is_same = [&](Blob x, Blob y) OPHIST_INLINE_LAMBDA {
    return field->is_message() ? same_child(field.child(), x, y) : same_scalar(*field, x, y);
  };
  const Blob x = a.child(field->slot);
  const Blob y = b.child(field->slot);
  if (x.ref == 0 && y.ref == 0) return true;
  if (!field->is_list()) return is_same(x, y);
  if (x.size() != y.size()) return false;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (!is_same(x.at(x.item(i)), y.at(y.item(i)))) return false;
  }
  return true;
}

/// As same_value(), for two records of `message`.
template <class M, class SameChild>
OPHIST_INLINE bool same_record_by(M message, Blob a, Blob b, FieldTraits omitted,
                                  const SameChild& same_child) {
  if (a.ref == 0 || b.ref == 0) return a.ref == b.ref;
  const std::size_t slots = std::max(a.size(), b.size());
  return !message.any_field([&](auto field) OPHIST_INLINE_LAMBDA {
    return field->slot < slots && field->label != Label::kIgnored && !field->has(omitted) &&
           !same_field_by(field, a, b, same_child);
  });
}

}  // namespace ophist::detail
