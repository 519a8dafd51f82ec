// Would TensorFlow register these definitions?
#pragma once

#include <vector>

#include "ophist/op_list.hpp"
#include "ophist/result.hpp"
#include "ophist/rule.hpp"

namespace ophist {

struct ValidateOptions {
  /// Lets fields and dtypes pass that this build does not know, as those of a newer TensorFlow are.
  bool allow_unknown = false;
};

/// Every problem, in the order of the file. None if all are valid. A list with no ops is an error.
Result<std::vector<Problem>> validate(const OpList& ops, const ValidateOptions& options = {});

/// The same for one definition. The problems have no location.
Result<std::vector<Problem>> validate(Op op, const ValidateOptions& options = {});

}  // namespace ophist
