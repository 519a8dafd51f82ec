#include "rules/chain_check.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "base/errors.hpp"
#include "ophist/print.hpp"
#include "ops/access.hpp"
#include "query/evolution.hpp"

namespace ophist::detail {
namespace {

std::string signature_text(List<Arg> args) {
  constexpr std::size_t kMostArgs = 12;
  std::string text = "(";
  for (std::size_t i = 0; i < std::min(args.size(), kMostArgs); ++i) {
    text += (i == 0 ? "" : ", ") + std::string(args[i].name()) + ": " + summarize(args[i]);
  }
  return text + (args.size() > kMostArgs ? ", ...)" : ")");
}

// Args that are declared in the same way stand for the same tensors, whatever the attrs are.
bool are_written_alike(List<Arg> before, List<Arg> after) {
  const auto are_alike = [](Arg a, Arg b) {
    return same_bytes(a.name(), b.name()) && same_bytes(a.type_attr(), b.type_attr()) &&
           a.type() == b.type() && a.number_attr() == b.number_attr() &&
           a.type_list_attr() == b.type_list_attr() && a.is_ref() == b.is_ref();
  };
  return before.size() == after.size() &&
         std::equal(before.begin(), before.end(), after.begin(), are_alike);
}

// A few attrs are searched in less time than they take to index.
bool has_attr(Op op, std::optional<AttrIndex>& index, std::string_view name) {
  constexpr std::size_t kMostSearched = 16;
  if (!index && op.attrs().size() > kMostSearched) index.emplace(op);
  return static_cast<bool>(index ? (*index)[name] : op.attr(name));
}

// The current op's args that have tensors in a graph made for an old version. A list that is empty
// by default has none unless that version has the attr that gives its length. Such lists are
// indexed by that attr, so that a long chain does not visit every one of them for every version.
class ArgIndex {
 public:
  ArgIndex(List<Arg> args, const AttrIndex& attrs) {
    for (std::size_t place = 0; place < args.size(); ++place) {
      const NewArg arg(args[place], place, attrs);
      (arg.default_length() <= 0 ? empty_by_attr_[arg.length_attr()] : others_).push_back(arg);
    }
  }

  [[nodiscard]] std::vector<NewArg> args_for(Op old, const AttrIndex& old_attrs) const {
    std::vector<NewArg> args = others_;
    for (std::size_t i = 0; i < old.attrs().size(); ++i) {
      const std::string_view name = old.attrs()[i].name();
      const auto found = empty_by_attr_.find(name);
      if (found == empty_by_attr_.end() || old_attrs.place(name) != i) continue;
      args.insert(args.end(), found->second.begin(), found->second.end());
    }
    std::sort(args.begin(), args.end(),
              [](const NewArg& a, const NewArg& b) { return a.place < b.place; });
    return args;
  }

 private:
  std::map<std::string_view, std::vector<NewArg>> empty_by_attr_;
  std::vector<NewArg> others_;
};

std::size_t longest_attr_name(Op op) {
  std::size_t longest = 0;
  for (const Attr attr : op.attrs()) longest = std::max(longest, attr.name().size());
  return longest;
}

class ChainCheck {
 public:
  ChainCheck(Op current, Passed& passed, Findings& findings)
      : current_(current), attrs_(current), passed_(passed), findings_(findings) {}

  void check(History history) {
    for (const Attr attr : current_.attrs()) {
      if (!attr.default_value()) required_.push_back(attr.name());
    }
    for (std::size_t version = history.size(); version > 0; --version) {
      old_ = history.at(version);
      old_attrs_.reset();
      for (const Attr attr : old_.attrs()) check_attr(attr);
      check_required();
      check_signature(Side::kInputs);
      check_signature(Side::kOutputs);
    }
    // Real histories have steps that changed a default, so defaults are compared with the last
    // version alone.
    const Op first = old_;
    old_ = history.at(history.size());
    for (const Attr attr : old_.attrs()) check_default(attr, first);
  }

 private:
  // True the first time that a rule is broken for one name.
  bool is_new(Rule rule, std::string_view name) { return reported_.emplace(rule, name).second; }

  [[nodiscard]] std::string old_version() const {
    return "version " + std::to_string(old_.version());
  }

  void report_attr(Rule rule, std::string_view name, const std::string& complaint) {
    if (!is_new(rule, name)) return;
    const std::string message = "attr " + in_quotes(name) + ' ' + complaint;
    if (!attrs_[name]) return findings_.add(rule, message);
    findings_.add(rule, message, Place::Part::kAttr, attrs_.place(name));
  }

  void check_attr(Attr before) {
    const Attr after = attrs_[before.name()];
    if (!after) {
      return report_attr(Rule::kAttrRemoved, before.name(), "of " + old_version() + " is gone");
    }
    // A problem that is not reported again adds nothing, so after any problem nothing is
    // remembered.
    passed_.passes(Access::blob(before), Access::blob(after), [&] {
      compare_attr(before, after);
      return reported_.empty() && lost_.empty();
    });
  }

  void compare_attr(Attr before, Attr after) {
    const std::string_view name = before.name();
    if (before.type() != after.type()) {
      report_attr(Rule::kAttrRetyped, name,
                  "is " + in_quotes(after.type()) + ", and was " + in_quotes(before.type()) +
                      " in " + old_version());
    }
    if (is_restricted(before, after)) {
      report_attr(Rule::kAttrNarrowed, name,
                  "is restricted, and allowed anything in " + old_version());
    } else if (after.allowed_values() &&
               !identical(before.allowed_values(), after.allowed_values())) {
      const ListedValues& allowed = allowed_.try_emplace(name, after).first->second;
      check_lost(name, allowed.missing_dtypes(before));
      check_lost(name, allowed.missing_strings(before));
    }
    if (raises_minimum(before, after)) {
      report_attr(Rule::kMinimumRaised, name,
                  "has the minimum " + std::to_string(after.minimum()) + ", and had " +
                      (before.has_minimum() ? std::to_string(before.minimum()) : "none") + " in " +
                      old_version());
    }
  }

  void check_lost(std::string_view name, const std::vector<std::string>& values) {
    std::string list;
    for (const std::string& value : values) {
      if (lost_.emplace(name, value).second) list += (list.empty() ? "" : ", ") + in_quotes(value);
    }
    if (list.empty()) return;
    findings_.add(Rule::kAttrNarrowed,
                  "attr " + in_quotes(name) + " no longer allows " + list + ", which " +
                      old_version() + " did",
                  Place::Part::kAttr, attrs_.place(name));
  }

  // Reports the attrs without a default that the old version lacks. They leave `required_`, so that
  // a long chain does not look at them again.
  void check_required() {
    const auto is_missing = [&](std::string_view name) {
      if (has_attr(old_, old_attrs_, name)) return false;
      report_attr(Rule::kAttrWithoutDefault, name,
                  "has no default, and " + old_version() + " lacks it");
      return true;
    };
    required_.erase(std::remove_if(required_.begin(), required_.end(), is_missing),
                    required_.end());
  }

  void check_signature(Side side) {
    const bool inputs = side == Side::kInputs;
    const Rule changed = inputs ? Rule::kInputsChanged : Rule::kOutputsChanged;
    if (reported_.count({changed, {}}) != 0) return;
    const List<Arg> before = args_of(old_, side);
    const List<Arg> after = args_of(current_, side);
    const auto are_alike = [&] { return are_written_alike(before, after); };
    if (passed_.passes(Access::blob(before), Access::blob(after), are_alike)) return;

    std::optional<ArgIndex>& args = args_[inputs ? 0 : 1];
    if (!args) args.emplace(after, attrs_);
    if (!old_attrs_) old_attrs_.emplace(old_);
    const auto finding =
        SignatureCheck(*old_attrs_, attrs_, side)
            .compare(before, args->args_for(old_, *old_attrs_), longest_attr_name(old_));
    if (finding.outcome == SignatureCheck::Outcome::kSame) return;

    const Arg arg = after[finding.place];
    const auto report = [&](Rule rule, std::string_view name, const std::string& message) {
      if (!is_new(rule, name)) return;
      if (!arg) return findings_.add(rule, message);
      findings_.add(rule, message, inputs ? Place::Part::kInput : Place::Part::kOutput,
                    finding.place);
    };
    if (finding.outcome == SignatureCheck::Outcome::kDiffers) {
      report(changed, {},
             std::string(inputs ? "the inputs" : "the outputs") + " are " + signature_text(after) +
                 ", and were " + signature_text(before) + " in " + old_version());
    } else if (inputs) {
      report(Rule::kInputBecameRef, arg.name(),
             "input " + in_quotes(arg.name()) + " is a reference, and was not in " + old_version());
    } else {
      report(
          Rule::kOutputLostRef, arg.name(),
          "output " + in_quotes(arg.name()) + " is not a reference, and was in " + old_version());
    }
  }

  void check_default(Attr before, Op first) {
    const Attr after = attrs_[before.name()];
    if (!after) return;
    if (changes_default(before, after)) {
      const Value value = after.default_value();
      report_attr(Rule::kDefaultChanged, before.name(),
                  (value ? "has the default " + summarize(value) : "has no default") +
                      ", and had " + summarize(before.default_value()) + " in " + old_version());
    } else if (!before.default_value() && !has_attr(first, first_attrs_, before.name())) {
      report_attr(Rule::kAddedAttrDefault, before.name(),
                  "was added after version 1, and has no default in " + old_version());
    }
  }

  Op current_;
  AttrIndex attrs_;
  Passed& passed_;
  Findings& findings_;
  Op old_;  // The version being compared.
  // Each index is made when it is first needed, which for most ops is never.
  std::optional<AttrIndex> old_attrs_;
  std::optional<AttrIndex> first_attrs_;
  std::array<std::optional<ArgIndex>, 2> args_;  // By Side.
  std::vector<std::string_view> required_;
  std::map<std::string_view, ListedValues> allowed_;
  std::set<std::pair<Rule, std::string_view>> reported_;
  std::set<std::pair<std::string_view, std::string>> lost_;
};

}  // namespace

void check_against_chain(Op current, History history, Passed& passed, Findings& findings) {
  ChainCheck(current, passed, findings).check(history);
}

}  // namespace ophist::detail
