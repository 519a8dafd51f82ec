// Changes in words.
#include "ophist/diff.hpp"
#include "ophist/print.hpp"

namespace ophist {
namespace {

std::string listed_values(const Change& change, bool as_dtypes) {
  std::string text;
  for (const std::string& value : change.values) {
    if (!text.empty()) text += ", ";
    const auto dtype = parse_dtype(value);
    text += !as_dtypes ? '"' + value + '"' : dtype ? summarize(DTypeValue(*dtype)) : value;
  }
  return text;
}

// For a default or a minimum, which may be absent on either side.
std::string setting_text(const Change& change, const std::string& setting) {
  if (change.before.empty()) return change.name + " gets the " + setting + ' ' + change.after;
  if (change.after.empty()) return change.name + " loses its " + setting + ' ' + change.before;
  return change.name + "'s " + setting + " goes from " + change.before + " to " + change.after;
}

std::string deprecation_text(const Change& change) {
  if (change.after.empty()) return "no longer deprecated";
  return "deprecated from GraphDef version " + change.after +
         (change.before.empty() ? "" : ", not " + change.before);
}

}  // namespace

std::string_view to_string(Change::Part part) noexcept {
  constexpr std::string_view kNames[] = {"op", "attr", "input", "output"};
  return kNames[static_cast<std::size_t>(part)];
}

std::string_view to_string(Change::Kind kind) noexcept {
  constexpr std::string_view kNames[] = {
      "added",         "removed",     "renamed",        "retyped",      "reordered",
      "dtypes-gained", "dtypes-lost", "strings-gained", "strings-lost", "restricted",
      "unrestricted",  "default",     "minimum",        "flag",         "deprecation",
      "docs",          "other"};
  static_assert(std::size(kNames) == static_cast<std::size_t>(Change::Kind::kOther) + 1);
  return kNames[static_cast<std::size_t>(kind)];
}

std::string to_string(const Change& change) {
  using Kind = Change::Kind;
  const std::string part(to_string(change.part));
  const std::string& name = change.name;
  switch (change.kind) {
    case Kind::kAdded:
      return "new " + part + ' ' + name + ": " + change.after;
    case Kind::kRemoved:
      return part + ' ' + name + " is removed";
    case Kind::kRenamed:
      return part + ' ' + change.before + " is renamed " + name;
    case Kind::kRetyped:
      return part + ' ' + name + " goes from " + change.before + " to " + change.after;
    case Kind::kReordered:
      return name.empty() ? part + "s are reordered" : name + "'s allowed values are reordered";
    case Kind::kDTypesGained:
    case Kind::kStringsGained:
      return name + " gains " + listed_values(change, change.kind == Kind::kDTypesGained);
    case Kind::kDTypesLost:
    case Kind::kStringsLost:
      return name + " loses " + listed_values(change, change.kind == Kind::kDTypesLost);
    case Kind::kRestricted:
      return name + " is restricted to " + change.after;
    case Kind::kUnrestricted:
      return name + " now allows any value";
    case Kind::kDefault:
      return setting_text(change, "default");
    case Kind::kMinimum:
      return setting_text(change, "minimum");
    case Kind::kFlag:
      return name + (change.after == "true" ? " is set" : " is cleared");
    case Kind::kDeprecation:
      return deprecation_text(change);
    case Kind::kDocs:
      return "documentation changes";
    case Kind::kOther:
      break;
  }
  return "a change in " + (change.after.empty() ? name : part + ' ' + name + "'s " + change.after);
}

std::string to_string(const KernelChange& change) {
  const std::string kernel = change.device == Device::kCpu ? "CPU kernel" : "GPU kernel";
  std::string text = change.attr.empty() ? "" : change.attr + ' ';
  text += (change.now == HasKernel::kNo ? "loses its " : "gains a ") + kernel;
  if (!change.dtypes.empty()) text += " for " + summarize(change.dtypes);
  return change.now == HasKernel::kOnlyWithOneDnn ? text + " (only with oneDNN)" : text;
}

}  // namespace ophist
