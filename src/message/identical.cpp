#include "message/identical.hpp"

#include <algorithm>
#include <cmath>

#include "ops/access.hpp"
#include "ops/docs.hpp"

namespace ophist {
namespace detail {
namespace {

bool same_record(Type type, Blob a, Blob b, Docs docs) {
  if (a.ref == 0 || b.ref == 0) return a.ref == b.ref;
  const std::size_t slots = std::max(a.size(), b.size());
  return std::all_of(message_of(type).begin(), message_of(type).end(), [&](const Field& field) {
    return field.slot >= slots || same_field(field, a, b, docs) || is_omitted(type, field, docs);
  });
}

}  // namespace

bool same_value(Type type, Blob a, Blob b, Docs docs) {
  if (a.block == b.block && a.ref == b.ref) return true;
  if (is_message(type)) return same_record(type, a, b, docs);
  if (type == Type::kFloat && std::isnan(read_as<float>(a))) return std::isnan(read_as<float>(b));
  if (type == Type::kDouble && std::isnan(read_as<double>(a))) {
    return std::isnan(read_as<double>(b));
  }
  if (is_wide(type) || is_text(type)) return same_bytes(a.text(), b.text());
  if (is_enum(type) && a.ref >= kSpelt && b.ref >= kSpelt) {
    return enum_text(type, a.block, a.ref) == enum_text(type, b.block, b.ref);
  }
  return a.ref == b.ref;
}

bool same_field(const Field& field, Blob a, Blob b, Docs docs) {
  if (field.label == Label::kOneof && !(is_set(a, field) && is_set(b, field))) {
    return is_set(a, field) == is_set(b, field);
  }
  const Blob x = a.child(field.slot);
  const Blob y = b.child(field.slot);
  if (!field.is_list()) return same_value(field.type, x, y, docs);
  if (x.size() != y.size()) return false;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (!same_value(field.type, x.at(x.item(i)), y.at(y.item(i)), docs)) return false;
  }
  return true;
}

}  // namespace detail

using detail::Access;
using detail::Type;

bool identical(Op a, Op b, Docs docs) noexcept {
  return same_value(Type::kOp, Access::blob(a), Access::blob(b), docs);
}

bool identical(Arg a, Arg b, Docs docs) noexcept {
  return same_value(Type::kArg, Access::blob(a), Access::blob(b), docs);
}

bool identical(Attr a, Attr b, Docs docs) noexcept {
  return same_value(Type::kAttr, Access::blob(a), Access::blob(b), docs);
}

bool identical(FullType a, FullType b) noexcept {
  return same_value(Type::kFullType, Access::blob(a), Access::blob(b));
}

bool identical(Value a, Value b) noexcept {
  return same_value(Type::kValue, Access::blob(a), Access::blob(b));
}

}  // namespace ophist
