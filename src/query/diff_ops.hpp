#pragma once

#include <vector>

#include "ophist/diff.hpp"
#include "ops/schema.hpp"

namespace ophist::detail {

/// Empty just when the two are the same in every field of `op_schema`, which they were decoded by.
/// That is OpDef's, or one that has more fields after OpDef's, in the op, its args or its attrs.
std::vector<Change> changes_between(Op from, Op to, const Message& op_schema = schema::kOp);

}  // namespace ophist::detail
