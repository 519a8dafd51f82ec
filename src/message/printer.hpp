// Records to canonical text.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "message/blob.hpp"
#include "proto/text_out.hpp"

namespace ophist::detail {

class Printer {
 public:
  /// Fields with any of the `omitted` traits are left out. `text_size` is roughly how much will be
  /// printed, and only sizes things.
  explicit Printer(FieldTraits omitted = 0, std::size_t text_size = 0);

  /// One value of a field, which is the cell `value.ref`, with the field's name.
  void value(const Field& field, Blob value);
  /// The fields of a record, with no brackets around them.
  void fields(const Message& message, Blob record);
  std::string take() { return out_.take(); }

 private:
  // Where the text of a record is. It depends on nothing but the first three.
  struct Printed {
    const char* record = nullptr;
    const Field* field = nullptr;
    std::size_t depth = 0;
    std::size_t offset = 0;
    std::size_t size = 0;
  };

  void fields(const Message& message, Blob record, bool is_map_entry);
  void cached_value(const Field& field, Blob record);
  void scalar(const Field& field, Blob value);

  FieldTraits omitted_;
  TextOut out_;
  std::vector<Printed> printed_;
};

}  // namespace ophist::detail
