// Records to canonical text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "message/blob.hpp"
#include "ophist/op.hpp"
#include "proto/text_out.hpp"

namespace ophist::detail {

class Printer {
 public:
  /// `op_count` is how many ops will be printed. It only sizes things.
  Printer(Docs docs, std::size_t op_count);

  void op(Op op);
  void fields(Type type, Blob record);
  std::string take() { return out_.take(); }

 private:
  // Where a record was printed before as the same field, at the same depth.
  struct Printed {
    const char* record = nullptr;
    const Field* field = nullptr;
    std::size_t offset = 0;
    std::size_t size = 0;
  };

  void value(const Field& field, Blob value);
  void shared_message(const Field& field, Blob record);
  void scalar(Type type, Blob value);

  Docs docs_;
  TextOut out_;
  std::vector<Printed> printed_;
};

}  // namespace ophist::detail
