// Would TensorFlow register these definitions?
#pragma once

#include <vector>

#include "ophist/op_list.hpp"
#include "ophist/result.hpp"
#include "ophist/rule.hpp"

namespace ophist {

/// Every problem, in the order of the file. None if all are valid.
Result<std::vector<Problem>> validate(const OpList& ops);

/// The same for one definition. The problems have no location.
Result<std::vector<Problem>> validate(Op op);

}  // namespace ophist
