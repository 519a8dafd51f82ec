// TensorFlow's rules, each with an id that scripts may rely on.
#pragma once

#include <string>
#include <string_view>

#include "ophist/error.hpp"

namespace ophist {

enum class Rule {
  // A definition on its own.
  kOpName,
  kDuplicateName,
  kAttrName,
  kAttrType,
  kAttrMinimum,
  kAllowedValues,
  kDefaultValue,
  kArgType,
  kArgAttr,
  kUnknownDType,
  kUnknownField,
  // Current ops against their history.
  kDuplicateOp,
  kOpRemoved,
  kAttrRemoved,
  kAttrRetyped,
  kAttrNarrowed,
  kMinimumRaised,
  kAttrWithoutDefault,
  kInputsChanged,
  kInputBecameRef,
  kOutputsChanged,
  kOutputLostRef,
  kDefaultChanged,
  kAddedAttrDefault,
  kFileName,
  // A model against a release.
  kGraphVersion,
  kUnknownOp,
  kUnknownAttr,
  kMissingAttr,
  kValue,
  kInputs,
  kEdgeDType,
  kDeprecated,
  kNodeName,
  kColocation,
  kCycle,
  kFunctionName,
  kDevice,
  kReturn,
  kUnknownFunction,
  kSignature,
  kNoKernel,
  kKernelLimit,
  kTextField,
};

struct RuleInfo {
  std::string_view id;      ///< Such as "attr-removed".
  std::string_view breaks;  ///< What goes wrong if the rule is broken.
  std::string_view mend;
};

/// Empty strings for a number that is not a Rule.
[[nodiscard]] RuleInfo rule_info(Rule rule) noexcept;

/// A rule that an op breaks.
struct Problem {
  Rule rule = Rule::kOpName;
  std::string op;  ///< Exactly as written.
  std::string message;
  Location location;

  /// A diagnostic with the rule's id, what it breaks and how to mend it.
  [[nodiscard]] std::string to_string() const;
};

}  // namespace ophist
