// What one message in a log says, before any release is consulted. Any part may be missing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ophist/dtype.hpp"
#include "ophist/rule.hpp"

namespace ophist::detail {

/// Values as text. A dtype is its enum name, however the message spelt it.
struct LoggedList {
  std::vector<std::string> front;
  std::vector<std::string> back;  ///< Those after the "..." that stands for a long list's middle.
  bool is_elided = false;
  bool is_closed = false;  ///< Else it was cut short.
};

/// An attr of a node with its value, or of a kernel with the values that it takes.
struct LoggedSetting {
  std::string attr;
  std::vector<std::string> values;
};

struct LoggedAttr {
  std::string name;
  std::optional<LoggedList> allowed;
  bool has_default = false;
  bool is_whole = false;
};

/// The `Op<name=...>` of a message: the definition that the failing release has.
struct LoggedDefinition {
  std::vector<LoggedAttr> attrs;
  bool is_whole = false;
};

struct LoggedKernel {
  std::string device;
  std::vector<LoggedSetting> constraints;
};

/// What is wrong with the value in a Rule::kValue.
enum class LoggedFault { kNotAllowed, kBelowMinimum, kTooShort, kWrongKind };

struct Logged {
  Rule rule = Rule::kUnknownOp;
  std::size_t line = 0;
  std::size_t size = 0;  ///< How many bytes of the log were understood.
  bool is_warning = false;

  std::string op;
  bool is_op_cut = false;  ///< `op` may be only the start of its name.
  std::string node;
  std::string attr;                  ///< In a message from Python, this may be an input.
  std::vector<std::string> missing;  ///< The attrs of a Rule::kMissingAttr.
  std::string value;
  LoggedFault fault = LoggedFault::kNotAllowed;

  std::optional<LoggedList> allowed;
  LoggedDefinition definition;
  std::vector<LoggedSetting> settings;
  std::vector<std::string> devices;  ///< Those that the node could have been placed on.
  std::vector<LoggedKernel> kernels;
  bool has_all_kernels = false;

  std::optional<std::int64_t> consumer;  ///< The GraphDef version of the failing release.
  std::optional<std::int64_t> producer;  ///< That of the graph.
};

/// Calls `take` for each message in a clean log, in order, in time linear in the log.
void find_messages(std::string_view log, const std::function<void(Logged)>& take);

/// Empty unless `value` is the enum name of a dtype.
std::optional<DType> logged_dtype(std::string_view value);

/// Empty unless all of `text` is a number.
std::optional<std::int64_t> logged_number(std::string_view text);

}  // namespace ophist::detail
