// Moving records from one block to another as records, with no text between.
#pragma once

#include <unordered_map>

#include "message/builder.hpp"

namespace ophist::detail {

/// A copy is interned, so it has the reference that decoding the same message would give. What a
/// block shares is copied once. The blocks that are copied from must outlive the copier, and must
/// not be the builder's own.
class RecordCopier {
 public:
  /// Fields with any of the `omitted` traits are left out.
  explicit RecordCopier(Builder& builder, FieldTraits omitted = 0)
      : builder_(builder), omitted_(omitted) {}

  /// The cell in the builder that means what the cell `value.ref` does in `value.block`.
  Cell copy(FieldType type, Blob value);

 private:
  Ref copy_record(const Message& message, Blob record);

  Builder& builder_;
  FieldTraits omitted_;
  std::unordered_map<const char*, Ref> copied_;  // By the address of the original record.
};

}  // namespace ophist::detail
