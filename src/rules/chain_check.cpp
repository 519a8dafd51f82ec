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

// The loops over every attr of every version are on blobs, which cost less than views.
Blob attrs_of(Op op) { return Access::blob(op).child(OPHIST_SLOT(kOp, attr)); }
Blob name_of(Blob attr) { return attr.child(OPHIST_SLOT(kAttr, name)); }
Blob default_of(Blob attr) { return attr.child(OPHIST_SLOT(kAttr, default_value)); }

std::string signature_text(List<Arg> args) {
  constexpr std::size_t kMostArgs = 12;
  std::string text = "(";
  for (std::size_t i = 0; i < std::min(args.size(), kMostArgs); ++i) {
    text += (i == 0 ? "" : ", ") + std::string(args[i].name()) + ": " + summarize(args[i]);
  }
  return text + (args.size() > kMostArgs ? ", ...)" : ")");
}

// Args that are declared in the same way stand for the same tensors, whatever the attrs are.
bool are_written_alike(Blob before, Blob after) {
  const auto are_alike = [](Blob a, Blob b) OPHIST_INLINE_LAMBDA {
    const auto same_text = [&](std::size_t slot) OPHIST_INLINE_LAMBDA {
      return (a[slot] | b[slot]) == 0 || same_bytes(a.child(slot).text(), b.child(slot).text());
    };
    constexpr std::size_t kType = OPHIST_SLOT(kArg, type);
    return same_text(OPHIST_SLOT(kArg, name)) && same_text(OPHIST_SLOT(kArg, type_attr)) &&
           same_text(OPHIST_SLOT(kArg, number_attr)) &&
           same_text(OPHIST_SLOT(kArg, type_list_attr)) &&
           read_as<DTypeValue>(a.child(kType)) == read_as<DTypeValue>(b.child(kType)) &&
           a[OPHIST_SLOT(kArg, is_ref)] == b[OPHIST_SLOT(kArg, is_ref)];
  };
  if (before.size() != after.size()) return false;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (!are_alike(before.child(i), after.child(i))) return false;
  }
  return true;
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
  ChainCheck(Op current, const PartNames& names, ChainMemory& memory, Findings& findings)
      : current_(current),
        attrs_(attrs_of(current)),
        names_(names),
        memory_(memory),
        findings_(findings) {}

  void check(History history) {
    memory_.oldest_with.assign(attrs_.size(), 0);
    memory_.required.clear();
    for (std::size_t i = 0; i < attrs_.size(); ++i) {
      if (default_of(attrs_.child(i)).ref == 0) memory_.required.push_back(i);
    }
    const Op last = history.at(history.size());
    const Blob last_attrs = attrs_of(last);
    memory_.places.clear();
    for (version_ = history.size(); version_ > 0; --version_) {
      old_ = history.at(version_);
      old_index_.reset();
      check_attrs(last_attrs);
      check_required();
      check_signature(Side::kInputs);
      check_signature(Side::kOutputs);
    }
    // Real histories have steps that changed a default, so defaults are compared with the last
    // version alone.
    version_ = history.size();
    for (std::size_t i = 0; i < last_attrs.size(); ++i) {
      if (memory_.places[i] < attrs_.size()) check_default(last_attrs.child(i), memory_.places[i]);
    }
  }

 private:
  // Of the current op's attr that has the name of `attr`. Past the end if there is none.
  [[nodiscard]] std::size_t place_of(Blob attr) const { return names_.find(name_of(attr)); }

  // True the first time that a rule is broken for one name.
  bool is_new(Rule rule, std::string_view name) { return reported_.emplace(rule, name).second; }

  [[nodiscard]] std::string old_version() const { return "version " + std::to_string(version_); }

  // `attr` may be of any version.
  void report_attr(Rule rule, Blob attr, const std::string& complaint) {
    const std::string_view name = name_of(attr).text();
    if (!is_new(rule, name)) return;
    const std::string message = "attr " + in_quotes(name) + ' ' + complaint;
    if (place_of(attr) >= attrs_.size()) return findings_.add(rule, message);
    findings_.add(rule, message, Place::Part::kAttr, place_of(attr));
  }

  // Most attrs of an older version are those of the last, and have been checked with that.
  void check_attrs(Blob last_attrs) {
    const Blob attrs = attrs_of(old_);
    std::vector<std::size_t>& places = memory_.places;
    for (std::size_t i = 0; i < attrs.size(); ++i) {
      const bool is_checked = i < places.size() && attrs.item(i) == last_attrs.item(i);
      const std::size_t place = is_checked ? places[i] : check_attr(attrs.child(i));
      if (places.size() < last_attrs.size()) places.push_back(place);
      if (place < attrs_.size()) memory_.oldest_with[place] = version_;
    }
  }

  // Returns place_of(before).
  std::size_t check_attr(Blob before) {
    const std::size_t place = place_of(before);
    if (place >= attrs_.size()) {
      report_attr(Rule::kAttrRemoved, before, "of " + old_version() + " is gone");
      return place;
    }
    const Blob after = attrs_.child(place);
    // A problem that is not reported again adds nothing, so after any problem nothing is
    // remembered.
    memory_.passed.passes(before, after, [&] {
      compare_attr(Access::view<Attr>(before), Access::view<Attr>(after));
      return reported_.empty() && lost_.empty();
    });
    return place;
  }

  void compare_attr(Attr before, Attr after) {
    const Blob attr = Access::blob(before);
    if (before.type() != after.type()) {
      report_attr(Rule::kAttrRetyped, attr,
                  "is " + in_quotes(after.type()) + ", and was " + in_quotes(before.type()) +
                      " in " + old_version());
    }
    if (is_restricted(before, after)) {
      report_attr(Rule::kAttrNarrowed, attr,
                  "is restricted, and allowed anything in " + old_version());
    } else if (after.allowed_values()) {
      memory_.passed.passes(Access::blob(before.allowed_values()),
                            Access::blob(after.allowed_values()),
                            [&] { return compare_allowed(before, after); });
    }
    if (raises_minimum(before, after)) {
      report_attr(Rule::kMinimumRaised, attr,
                  "has the minimum " + std::to_string(after.minimum()) + ", and had " +
                      (before.has_minimum() ? std::to_string(before.minimum()) : "none") + " in " +
                      old_version());
    }
  }

  // Returns whether all is still allowed.
  bool compare_allowed(Attr before, Attr after) {
    const ListedValues& allowed = allowed_.try_emplace(after.name(), after).first->second;
    const std::vector<std::string> dtypes = allowed.missing_dtypes(before);
    const std::vector<std::string> strings = allowed.missing_strings(before);
    report_lost(after, dtypes);
    report_lost(after, strings);
    return dtypes.empty() && strings.empty();
  }

  void report_lost(Attr attr, const std::vector<std::string>& values) {
    const std::string_view name = attr.name();
    std::string list;
    for (const std::string& value : values) {
      if (lost_.emplace(name, value).second) list += (list.empty() ? "" : ", ") + in_quotes(value);
    }
    if (list.empty()) return;
    findings_.add(Rule::kAttrNarrowed,
                  "attr " + in_quotes(name) + " no longer allows " + list + ", which " +
                      old_version() + " did",
                  Place::Part::kAttr, place_of(Access::blob(attr)));
  }

  // Reports the attrs without a default that the old version lacks. They leave `required`, so that
  // a long chain does not look at them again.
  void check_required() {
    const auto is_missing = [&](std::size_t place) {
      // Of two attrs with one name, only the first is ever marked.
      const auto is_in_old = [&](std::size_t at) { return memory_.oldest_with[at] == version_; };
      if (is_in_old(place) || is_in_old(place_of(attrs_.child(place)))) return false;
      report_attr(Rule::kAttrWithoutDefault, attrs_.child(place),
                  "has no default, and " + old_version() + " lacks it");
      return true;
    };
    std::vector<std::size_t>& required = memory_.required;
    required.erase(std::remove_if(required.begin(), required.end(), is_missing), required.end());
  }

  void check_signature(Side side) {
    const std::size_t slot =
        side == Side::kInputs ? OPHIST_SLOT(kOp, input_arg) : OPHIST_SLOT(kOp, output_arg);
    const Blob before = Access::blob(old_).child(slot);
    const Blob after = Access::blob(current_).child(slot);
    if (!memory_.passed.passes(before, after, [&] { return are_written_alike(before, after); })) {
      compare_signature(side);
    }
  }

  void compare_signature(Side side) {
    const bool inputs = side == Side::kInputs;
    const Rule changed = inputs ? Rule::kInputsChanged : Rule::kOutputsChanged;
    if (reported_.count({changed, {}}) != 0) return;
    const List<Arg> before = args_of(old_, side);
    const List<Arg> after = args_of(current_, side);
    std::optional<ArgIndex>& args = args_[inputs ? 0 : 1];
    if (!index_) index_.emplace(current_);
    if (!args) args.emplace(after, *index_);
    if (!old_index_) old_index_.emplace(old_);
    const auto finding =
        SignatureCheck(*old_index_, *index_, side)
            .compare(before, args->args_for(old_, *old_index_), longest_attr_name(old_));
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

  void check_default(Blob attr, std::size_t place) {
    const auto before = Access::view<Attr>(attr);
    const auto after = Access::view<Attr>(attrs_.child(place));
    if (default_of(attr).ref == 0) {
      if (memory_.oldest_with[place] == 1) return;
      report_attr(Rule::kAddedAttrDefault, attr,
                  "was added after version 1, and has no default in " + old_version());
    } else if (changes_default(before, after)) {
      const Value value = after.default_value();
      report_attr(Rule::kDefaultChanged, attr,
                  (value ? "has the default " + summarize(value) : "has no default") +
                      ", and had " + summarize(before.default_value()) + " in " + old_version());
    }
  }

  Op current_;
  Blob attrs_;
  const PartNames& names_;
  ChainMemory& memory_;
  Findings& findings_;
  std::size_t version_ = 0;  // The one being compared.
  Op old_;                   // Its definition.
  // Each index is made when it is first needed, which for most ops is never.
  std::optional<AttrIndex> index_;
  std::optional<AttrIndex> old_index_;
  std::array<std::optional<ArgIndex>, 2> args_;  // By Side.
  std::map<std::string_view, ListedValues> allowed_;
  std::set<std::pair<Rule, std::string_view>> reported_;
  std::set<std::pair<std::string_view, std::string>> lost_;
};

}  // namespace

void check_against_chain(Op current, const PartNames& names, History history, ChainMemory& memory,
                         Findings& findings) {
  ChainCheck(current, names, memory, findings).check(history);
}

}  // namespace ophist::detail
