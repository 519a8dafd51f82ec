// The defaults of attrs that TensorFlow added to its ops over time. They let a model be checked
// against one old release alone, also in a program that leaves the catalog out.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

#include "message/builder.hpp"
#include "ophist/value.hpp"

namespace ophist::detail {

class AddedAttrs {
 public:
  /// Absent if it is not such an attr. The view is valid while this lives.
  Value default_of(std::string_view op, std::string_view attr);

 private:
  std::unordered_map<std::string, Value> defaults_;
  std::deque<Builder> blocks_;  // One for each value, so that none ever moves.
};

}  // namespace ophist::detail
