// TensorFlow's messages, as releases from 1.0 on word them. Each reader starts after the opening
// words that kWordings gives it, and returns false if it is not that message after all.
#include <array>
#include <utility>

#include "model/explain/details.hpp"
#include "model/explain/logged.hpp"
#include "ophist/dtype.hpp"

namespace ophist::detail {
namespace {

bool read_attr_name(LogCursor& cursor, Logged& logged) {
  const LogCursor::Word name = read_quoted_name(cursor);
  if (name.is_whole) logged.attr = name.text;
  return !name.text.empty();
}

// The definition and the node come in either order, and older releases have only the node.
void read_definition_and_node(LogCursor& cursor, Logged& logged) {
  LogCursor node = cursor;
  if (cursor.find("Op<name=", kLogReach)) read_logged_definition(cursor, logged);
  const auto reach = static_cast<std::size_t>(cursor.position() - node.position()) + kLogReach;
  if (node.find("NodeDef:", reach) || node.find("[[Node:", reach)) read_logged_node(node, logged);

  // oneDNN runs an op under another name. Eager execution adds the one that was asked for.
  LogCursor eager = cursor;
  if (eager.find("[Op:", kLogReach) && !eager.is_at("_") && logged.op.rfind("_Mkl", 0) == 0) {
    logged.definition = {};
    if (logged_dtype(logged.value)) logged.allowed.reset();
    logged.op.clear();
  }
  if (logged.op.empty() && cursor.find("[Op:", kLogReach) && !cursor.is_at("_")) {
    set_logged_op(logged, cursor.word({"]"}));
  }
}

// ---- An unknown op

// Op type not registered 'X' in binary running on ...
bool read_unregistered_op(LogCursor& cursor, Logged& logged) {
  if (!cursor.is_at("'")) return false;
  set_logged_op(logged, read_quoted_name(cursor));
  return !logged.op.empty();
}

// No op named X in defined operations.
bool read_undefined_op(LogCursor& cursor, Logged& logged) {
  set_logged_op(logged, cursor.word({"in defined"}));
  return !logged.op.empty();
}

// ---- An unknown or a missing attr

// NodeDef mentions attr 'a' not in Op<name=...
// NodeDef mentions attribute a which is not in the op definition: Op<name=...
bool read_unknown_attr(LogCursor& cursor, Logged& logged) {
  logged.is_warning = cursor.take("ibute");
  if (logged.is_warning) {
    const LogCursor::Word name = cursor.word({"which is"});
    if (name.is_whole) logged.attr = name.text;
  } else {
    read_attr_name(cursor, logged);
  }
  read_definition_and_node(cursor, logged);
  return !logged.attr.empty();
}

// NodeDef missing attrs 'a', 'b' from Op<name=...
// No attr named 'a' in NodeDef: [[Node: ...
bool read_missing_attrs(LogCursor& cursor, Logged& logged) {
  cursor.take("s");
  if (!cursor.is_at("'")) return false;
  do {
    const LogCursor::Word name = read_quoted_name(cursor);
    if (name.is_whole) logged.missing.push_back(name.text);
  } while (cursor.take(","));
  cursor.take("in NodeDef:");
  read_definition_and_node(cursor, logged);
  return !logged.missing.empty();
}

// ---- A value that is not allowed

// Value for attr 'T' of bool is not in the list of allowed values: half, float; NodeDef: ...
// Value for attr 'N' of 0 must be at least minimum 1; NodeDef: ...
bool read_refused_value(LogCursor& cursor, Logged& logged) {
  if (!read_attr_name(cursor, logged) || !cursor.take("of")) return false;
  logged.value = read_logged_value(cursor, {"is not", "must be"});
  if (cursor.take("must be")) logged.fault = LoggedFault::kBelowMinimum;
  if (cursor.take("is not in the list of allowed values:")) {
    logged.allowed = read_logged_list(cursor, ";");
  }
  read_definition_and_node(cursor, logged);
  return !logged.value.empty();
}

// Length for attr 'ksize' of 1 must be at least minimum 4; NodeDef: ...
bool read_short_list(LogCursor& cursor, Logged& logged) {
  const bool is_found = read_refused_value(cursor, logged);
  logged.fault = LoggedFault::kTooShort;
  return is_found;
}

// AttrValue has invalid DataType enum: 25 for attr 'T'; NodeDef: ...
bool read_unknown_dtype(LogCursor& cursor, Logged& logged) {
  const auto number = logged_number(cursor.word({"for attr"}).text);
  if (!number || *number != static_cast<std::int32_t>(*number)) return false;
  logged.value = DTypeValue(static_cast<DType>(*number)).name();
  if (cursor.take("for attr")) read_attr_name(cursor, logged);
  read_definition_and_node(cursor, logged);
  return true;
}

// AttrValue had value with type 'int' when 'float' expected for attr 'alpha'; NodeDef: ...
bool read_wrong_kind(LogCursor& cursor, Logged& logged) {
  logged.fault = LoggedFault::kWrongKind;
  logged.value = cursor.quoted().text;
  if (cursor.find("expected for attr", kLogReach)) read_attr_name(cursor, logged);
  read_definition_and_node(cursor, logged);
  return !logged.value.empty();
}

// Value passed to parameter 'x' has DataType bool not in list of allowed values: float16, ...
bool read_python_dtype(LogCursor& cursor, Logged& logged) {
  if (!read_attr_name(cursor, logged) || !cursor.take("has DataType")) return false;
  logged.value = read_logged_value(cursor, {"not in"});
  if (cursor.take("not in list of allowed values:")) logged.allowed = read_logged_list(cursor, ";");
  return !logged.value.empty();
}

// Attr 'padding' of 'AvgPool' Op passed string 'EXPLICIT' not in: "SAME", "VALID".
bool read_python_string(LogCursor& cursor, Logged& logged) {
  if (!read_attr_name(cursor, logged) || !cursor.take("of")) return false;
  set_logged_op(logged, read_quoted_name(cursor));
  if (!cursor.take("Op passed string")) return false;
  logged.value = cursor.quoted().text;
  if (cursor.take("not in:")) logged.allowed = read_logged_list(cursor, ".");
  return !logged.value.empty();
}

// ---- A missing kernel

// Up to 1.12, the node's attrs come last, after the kernels.
void read_kernels_and_node(LogCursor& cursor, Logged& logged, std::string_view heading) {
  constexpr std::size_t kLongestSettings = 4000;
  if (cursor.find(heading, kLongestSettings)) read_logged_kernels(cursor, logged);
  if (!cursor.find("[[", kLogReach)) return;
  if (cursor.take("Node:") || cursor.is_at("{{node")) read_logged_node(cursor, logged);
}

// No OpKernel was registered to support Op 'X' used by {{node n}} with these attrs: [T=DT_HALF]
// Registered devices: [CPU] Registered kernels: ...
bool read_unplaced_node(LogCursor& cursor, Logged& logged) {
  set_logged_op(logged, read_quoted_name(cursor));
  if (cursor.take("used by")) {
    cursor.take("node");  // Python takes the braces away.
    read_logged_node(cursor, logged);
  }
  if (cursor.find("with these attrs", kLogReach) && cursor.take(": [")) {
    read_logged_settings(cursor, logged);
  }
  if (cursor.find("Registered devices: [", kLogReach)) {
    logged.devices = read_logged_list(cursor, "]").front;
  }
  read_kernels_and_node(cursor, logged, "Registered kernels:");
  return !logged.op.empty();
}

// No registered 'X' OpKernel for 'GPU' devices compatible with node {{node n}} (OpKernel was found,
// but attributes didn't match) Requested Attributes: T=DT_HALF . Registered: ...
bool read_device_without_kernel(LogCursor& cursor, Logged& logged) {
  set_logged_op(logged, read_quoted_name(cursor));
  if (!cursor.take("OpKernel")) return false;
  if (cursor.take("for")) {
    cursor.take("'");
    const LogCursor::Word device = cursor.word({"'", "devices"});
    if (device.is_whole) logged.devices = {device.text};
  }
  if (cursor.find("compatible with node", kLogReach)) read_logged_node(cursor, logged);
  if (logged.settings.empty() && cursor.find("Requested Attributes:", kLogReach)) {
    LogCursor settings = cursor;  // Nothing closes them, so reading may go too far.
    read_logged_settings(settings, logged);
  }
  read_kernels_and_node(cursor, logged, "Registered:");
  return !logged.op.empty();
}

// Could not find device for node: {{node n}} = X[T=DT_HALF] All kernels registered for op X: ...
// Could not find valid device for node. Node:{{node n}} All kernels registered for op X : ...
bool read_eager_without_kernel(LogCursor& cursor, Logged& logged) {
  if (cursor.take(":") || cursor.take(". Node:")) read_logged_node(cursor, logged);
  if (cursor.find("All kernels registered for op", kLogReach)) {
    set_logged_op(logged, cursor.word({":"}));
    read_kernels_and_node(cursor, logged, ":");
  }
  return !logged.op.empty();
}

// ... because no supported kernel for GPU devices is available. Op: X Node attrs: T=DT_HALF
// Registered kernels: ...
bool read_pinned_without_kernel(LogCursor& cursor, Logged& logged) {
  constexpr std::size_t kLongestColocationInfo = 4000;
  logged.devices = {cursor.word({"devices"}).text};
  if (!cursor.take("devices")) return false;
  for (LogCursor next = cursor; logged.op.empty() && next.find("Op:", kLongestColocationInfo);) {
    const LogCursor::Word op = next.word({"Node attrs:"});
    if (!next.take("Node attrs:")) continue;
    set_logged_op(logged, op);
    cursor = next;
    read_logged_settings(next, logged);
  }
  read_kernels_and_node(cursor, logged, "Registered kernels:");
  return !logged.op.empty();
}

// ---- A deprecated op

// Op X is not available in GraphDef version 27. It has been removed in version 13. ...
// Op X is deprecated. It will cease to work in GraphDef version 13. ...
bool read_deprecated_op(LogCursor& cursor, Logged& logged) {
  constexpr std::string_view kRemoved = "is not available in";
  constexpr std::string_view kDoomed = "is deprecated. It";
  if (!cursor.is_at_gap()) return false;
  set_logged_op(logged, cursor.word({kRemoved, kDoomed}));
  logged.is_warning = cursor.take(kDoomed);
  if (!logged.is_warning && !cursor.take(kRemoved)) return false;
  if (cursor.take("GraphDef version")) {
    const LogCursor::Word version = cursor.word({"."});
    if (version.is_whole) logged.producer = logged_number(version.text);
  }
  return !logged.op.empty();
}

struct Wording {
  std::string_view opening;
  bool (*read)(LogCursor& cursor, Logged& logged);
  Rule rule;
  bool opens_other_text = false;  // The opening alone does not show that a message starts there.
};

constexpr Wording kWordings[] = {
    {"Op type not registered", read_unregistered_op, Rule::kUnknownOp},
    {"No op named", read_undefined_op, Rule::kUnknownOp},
    {"NodeDef mentions attr", read_unknown_attr, Rule::kUnknownAttr},
    {"NodeDef missing attr", read_missing_attrs, Rule::kMissingAttr},
    {"No attr named", read_missing_attrs, Rule::kMissingAttr},
    {"Value for attr", read_refused_value, Rule::kValue},
    {"Length for attr", read_short_list, Rule::kValue},
    {"AttrValue has invalid DataType enum:", read_unknown_dtype, Rule::kValue},
    {"AttrValue had value with type", read_wrong_kind, Rule::kValue},
    {"Value passed to parameter", read_python_dtype, Rule::kValue},
    {"Attr '", read_python_string, Rule::kValue, true},
    {"No OpKernel was registered to support Op", read_unplaced_node, Rule::kNoKernel},
    {"No registered '", read_device_without_kernel, Rule::kNoKernel},
    {"Could not find device for node", read_eager_without_kernel, Rule::kNoKernel},
    {"Could not find valid device for node", read_eager_without_kernel, Rule::kNoKernel},
    {"because no supported kernel for", read_pinned_without_kernel, Rule::kNoKernel},
    {"Op", read_deprecated_op, Rule::kDeprecated, true},
};

constexpr std::array<bool, 256> kStartsWording = [] {
  std::array<bool, 256> table{};
  for (const Wording& wording : kWordings)
    table[static_cast<unsigned char>(wording.opening[0])] = true;
  return table;
}();

// Where a message starts. It ends where the next starts, so that no text is read for two.
struct Opening {
  const Wording* wording;
  LogCursor cursor;     // After the opening words.
  const char* certain;  // What is before this is surely part of the message.
  std::size_t line;
};

constexpr std::size_t kLongestLoggedMessage = 32'000;

std::optional<Opening> opening_at(const LogCursor& start, std::size_t line) {
  for (const Wording& wording : kWordings) {
    LogCursor cursor = start;
    if (*start.position() != wording.opening[0] || !cursor.take(wording.opening)) continue;
    LogCursor trial = cursor;
    if (wording.opens_other_text) {
      Logged unused;
      if (!wording.read(trial, unused)) continue;
    }
    return Opening{&wording, cursor, trial.position(), line};
  }
  return std::nullopt;
}

void read_message(Opening opening, const char* end, const std::function<void(Logged)>& take) {
  LogCursor& cursor = opening.cursor;
  const char* const start = cursor.position();
  cursor.stop_at(end);
  LogCursor version = cursor;
  Logged logged;
  logged.rule = opening.wording->rule;
  logged.line = opening.line;
  if (!opening.wording->read(cursor, logged)) return;
  logged.size = static_cast<std::size_t>(cursor.position() - start);
  if (version.find("GraphDef was built when GraphDef version was", logged.size + kLogReach)) {
    const LogCursor::Word number = version.word({"."});
    if (number.is_whole) logged.consumer = logged_number(number.text);
    logged.size += number.text.size();
  }
  take(std::move(logged));
}

}  // namespace

void find_messages(std::string_view log, const std::function<void(Logged)>& take) {
  std::optional<Opening> open;
  std::size_t line = 1;
  std::size_t line_start = 0;
  for (std::size_t at = 0; at < log.size(); ++at) {
    if (log[at] == '\n') {
      ++line;
      line_start = at + 1;
    }
    if (!kStartsWording[static_cast<unsigned char>(log[at])]) continue;
    if (open && &log[at] < open->certain) continue;
    const std::string_view lead = log.substr(line_start, at - line_start);
    const auto next = opening_at(LogCursor(log.substr(at, kLongestLoggedMessage), lead), line);
    if (!next) continue;
    if (open) read_message(*open, &log[at], take);
    open = next;
  }
  if (open) read_message(*open, log.data() + log.size(), take);
}

}  // namespace ophist::detail
