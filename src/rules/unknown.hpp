// Fields and enum values that this build does not know. Loading keeps them, because they may be
// from a newer TensorFlow, but in a new definition they are far more often mistakes.
#pragma once

#include <string>
#include <vector>

#include "message/blob.hpp"
#include "ophist/rule.hpp"

namespace ophist::detail {

struct Unknown {
  Rule rule;
  std::string complaint;  ///< Worded to follow the name of what has it, with any did-you-mean.
};

/// The unknown fields of the record itself, in the order of its text.
std::vector<Unknown> own_unknown_fields(const Message& message, Blob record);

/// All that is unknown in the record, at any depth.
std::vector<Unknown> unknowns_within(const Message& message, Blob record);

}  // namespace ophist::detail
