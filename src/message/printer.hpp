// Records to canonical text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/assert.hpp"
#include "message/blob.hpp"
#include "message/handles.hpp"
#include "proto/text_out.hpp"

namespace ophist::detail {

class Printer {
 public:
  /// Fields with any of the `omitted` traits are left out. `text_size` is roughly how much will be
  /// printed, and only sizes things.
  explicit Printer(FieldTraits omitted = 0, std::size_t text_size = 0);

  /// The fields of a record, with no brackets around them.
  void fields(const Message& message, Blob record);

  /// One value of a field, which is the cell `value.ref`, with the field's name. `field` is a
  /// Generated or an Interpreted handle.
  template <class F>
  OPHIST_INLINE void value(F field, Blob value) {
    if (field->is_message()) return bracketed(field, value);
    out_.key(field->name);
    is_text(field->type) ? out_.padded_string(value.text()) : number(*field, value);
  }

  std::string take() { return out_.take(); }

 private:
  // Where a record was printed. Its text depends on nothing but the record, the field and the
  // depth.
  struct Printed {
    const char* record = nullptr;
    const Field* field = nullptr;
    std::size_t offset = 0;
    std::uint32_t size = 0;
    std::uint32_t depth = 0;
  };

  template <class F>
  OPHIST_NOINLINE void bracketed(F field, Blob record) {
    out_.begin(field->name);
    each_set_field(field.child(), record, field->label == Label::kMap);
    out_.end();
  }

  template <class M>
  OPHIST_INLINE void each_set_field(M message, Blob record, bool is_map_entry) {
    OPHIST_ASSERT(record.ref == 0 || record.tag() == message->tag);
    message.each_by_number([&](auto field) OPHIST_INLINE_LAMBDA {
      if (!field->is_read()) return;
      // A map entry prints its key and its value even if they are empty.
      if ((!is_set(record, *field) && !is_map_entry) || field->has(omitted_)) return;
      const Blob slot = record.child(field->slot);
      const std::size_t count = field->is_list() ? slot.size() : 1;
      for (std::size_t i = 0; i < count; ++i) {
        const Blob item = field->is_list() ? slot.at(slot.item(i)) : slot;
        field->is_message() && field->has(kOftenSame) ? cached(field, item) : value(field, item);
      }
    });
    if (record.size() > message->unknown_slot)
      out_.lines(record.child(message->unknown_slot).text());
  }

  template <class F>
  OPHIST_INLINE void cached(F field, Blob record) {
    // Records lie at least two cells apart, and those that are printed together lie close.
    Printed& printed = printed_[(record.ref / 2 + field->number) & (printed_.size() - 1)];
    const char* const address = record.address(record.ref);
    if (printed.record == address && printed.field == &*field && printed.depth == out_.depth()) {
      return out_.repeat(printed.offset, printed.size);
    }
    const std::size_t offset = out_.text().size();
    bracketed(field, record);
    remember(printed, address, *field, offset);
  }

  void remember(Printed& printed, const char* record, const Field& field, std::size_t offset);
  // Any scalar that is not a string.
  void number(const Field& field, Blob value);

  FieldTraits omitted_;
  TextOut out_;
  std::vector<Printed> printed_;
};

extern template void Printer::bracketed(Interpreted::FieldHandle field, Blob record);

}  // namespace ophist::detail
