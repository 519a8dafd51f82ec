#include "message/compare.hpp"

#include "message/compare_by_handle.hpp"

namespace ophist::detail {
namespace {

struct SameRecords {
  bool operator()(Interpreted message, Blob a, Blob b) const {
    return (a.block == b.block && a.ref == b.ref) || same_record_by(message, a, b, omitted, *this);
  }

  FieldTraits omitted;
};

}  // namespace

bool same_value(FieldType type, Blob a, Blob b, FieldTraits omitted) {
  if (!type.is_message()) return same_scalar(type, a, b);
  return SameRecords{omitted}(Interpreted{type.message}, a, b);
}

bool same_field(const Field& field, Blob a, Blob b, FieldTraits omitted) {
  return same_field_by(Interpreted::FieldHandle{&field}, a, b, SameRecords{omitted});
}

}  // namespace ophist::detail
