#pragma once

#include <string_view>

#include "message/schema.hpp"

namespace ophist::detail {

class Scanner;

/// For a client that judges text by more than its schema says. A span that the cache has seen is
/// not decoded again, so it is observed only once.
class TextObserver {
 public:
  /// The scanner is at the name of a field that `in` ignores or lacks. This must read the name and
  /// the values, but not a separator after them.
  virtual void other_field(Scanner& scanner, const Message& in) = 0;
  /// A kObserved field, whose name is at `at`, is about to be decoded.
  virtual void observed_field(const Message& in, const Field& field, const char* at) = 0;
  /// An enum value was given by `name`, which is a view of the text.
  virtual void enum_name(const Enum& enumeration, std::string_view name) = 0;
  /// The scanner is at the name of a kBulk field. This either reads that field and any that
  /// follow, and returns true, or reads nothing.
  virtual bool skip_bulk(Scanner& scanner, const Message& in) = 0;

 protected:
  ~TextObserver() = default;
};

}  // namespace ophist::detail
