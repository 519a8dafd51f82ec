// What the TensorFlow errors in a log mean, and what to do about them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "ophist/dtype.hpp"
#include "ophist/result.hpp"
#include "ophist/rule.hpp"
#include "ophist/store.hpp"

namespace ophist {

/// One way out of an error.
struct Advice {
  enum class Kind {
    kUseRelease,  ///< Run the model in `release`.
    kFix,         ///< Try fix_model(), for `release` if the log shows which one failed.
    kCast,        ///< Compute in `dtype`.
    kOther,
  };

  Kind kind = Kind::kOther;
  std::string text;
  Release release = {};
  DType dtype = DType::kInvalid;
};

/// One error, however often the log repeats it. What the log does not show is empty.
struct ExplainedError {
  /// kUnknownOp, kUnknownAttr, kMissingAttr, kValue, kNoKernel or kDeprecated.
  Rule rule = Rule::kUnknownOp;
  std::string op;
  std::string attr;
  std::string value;  ///< Of `attr`. A dtype is its enum name.
  std::string node;
  std::size_t line = 0;  ///< Where it first starts, from 1.
  std::size_t count = 0;
  bool is_warning = false;  ///< TensorFlow went on after it.

  std::string message;               ///< What is wrong.
  std::vector<Release> accepted_by;  ///< Those that are known to accept it, oldest first.
  std::vector<Release> suspects;     ///< Those that would have written this message.
  std::string suspicion;             ///< Which release probably did, and why, in words.
  std::vector<Advice> advice;        ///< Best first.
};

/// How many different errors of one log are explained.
inline constexpr std::size_t kMaxExplainedErrors = 1000;

/// Its releases are views of the store that was asked.
struct Explanation {
  std::vector<ExplainedError> errors;  ///< In the order of the log. Empty if it has none.
  std::vector<Release> accepted_by;    ///< Those that accept every one of `errors`.
  std::size_t unexplained = 0;         ///< Messages past kMaxExplainedErrors.
};

/// Finds the errors in any text, and judges them by the releases of `releases`.
Result<Explanation> explain_log(std::string_view log, const Store& releases);
Result<Explanation> explain_log(std::string_view log, const Store&& releases) = delete;

/// The same for a file, or for standard input as "-".
Result<Explanation> explain_log_file(std::string_view path, const Store& releases);
Result<Explanation> explain_log_file(std::string_view path, const Store&& releases) = delete;

}  // namespace ophist
