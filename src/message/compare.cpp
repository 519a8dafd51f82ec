#include "message/compare.hpp"

#include <algorithm>
#include <cmath>

namespace ophist::detail {
namespace {

bool same_record(const Message& message, Blob a, Blob b, FieldTraits omitted) {
  if (a.ref == 0 || b.ref == 0) return a.ref == b.ref;
  const std::size_t slots = std::max(a.size(), b.size());
  return std::all_of(message.begin(), message.end(), [&](const Field& field) {
    return field.slot >= slots || field.label == Label::kIgnored || field.has(omitted) ||
           same_field(field, a, b, omitted);
  });
}

bool is_nan(Type type, Blob value) {
  return (type == Type::kFloat && std::isnan(bit_cast<float>(value.ref))) ||
         (type == Type::kDouble && std::isnan(bit_cast<double>(value.wide())));
}

}  // namespace

bool same_value(FieldType type, Blob a, Blob b, FieldTraits omitted) {
  if (a.block == b.block && a.ref == b.ref) return true;
  if (type.is_message()) return same_record(*type.message, a, b, omitted);
  if (is_nan(type.type, a)) return is_nan(type.type, b);
  if (is_reference(type.type)) return same_bytes(a.text(), b.text());
  if (type.type == Type::kEnum && (a.ref >= kSpelt || b.ref >= kSpelt)) {
    // A block from an older build may hold, as it was spelt, a name that now has a number.
    return enum_text(*type.enumeration, a) == enum_text(*type.enumeration, b);
  }
  return a.ref == b.ref;
}

bool same_field(const Field& field, Blob a, Blob b, FieldTraits omitted) {
  if (field.label == Label::kOneof && !(is_set(a, field) && is_set(b, field))) {
    return is_set(a, field) == is_set(b, field);
  }
  const Blob x = a.child(field.slot);
  const Blob y = b.child(field.slot);
  if (!field.is_list()) return same_value(field, x, y, omitted);
  if (x.size() != y.size()) return false;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (!same_value(field, x.at(x.item(i)), y.at(y.item(i)), omitted)) return false;
  }
  return true;
}

}  // namespace ophist::detail
