#include "message/record_copier.hpp"

#include "message/draft.hpp"

namespace ophist::detail {

Cell RecordCopier::copy(FieldType type, Blob value) {
  if (type.is_message()) return value.ref == 0 ? 0 : copy_record(*type.message, value);
  if (is_reference(type.type)) return builder_.bytes(value.text());
  if (type.type != Type::kEnum || value.ref < kSpelt) return value.ref;
  // This build may know a name that the one that made the block did not.
  const std::string_view name = enum_text(*type.enumeration, value);
  const Cell number = type.enumeration->number(name);
  return number != kSpelt ? number : kSpelt + builder_.bytes(name);
}

Ref RecordCopier::copy_record(const Message& message, Blob record) {
  const char* const address = record.address(record.ref);
  if (const auto found = copied_.find(address); found != copied_.end()) return found->second;
  Draft<Interpreted> draft(builder_, {&message});
  for (const Field& field : message) {
    if (field.label == Label::kIgnored || field.has(omitted_) || !is_set(record, field)) continue;
    const Blob slot = record.child(field.slot);
    const std::size_t count = field.is_list() ? slot.size() : 1;
    for (std::size_t i = 0; i < count; ++i) {
      draft.add(field, copy(field, field.is_list() ? slot.child(i) : slot));
    }
  }
  return copied_[address] = finish_record(draft);
}

}  // namespace ophist::detail
